"""The measures of docs/accuracy.md. Each is in percent, but for the error ratio."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.evaluation.metrics import compute_error, compute_lemma_accuracy
from spacy_unsuplemma.evaluation.scores import CONTENT_TAGS
from spacy_unsuplemma.evaluation.treebank import Treebank
from spacy_unsuplemma.sources.wordlists import read_wordfreq
from spacy_unsuplemma.text.normalize import normalizer_for

Label = Callable[[str], str]

# An everyday word ranks this high in wordfreq, and has one lemma in this share of its tokens.
EVERYDAY_RANKS = 10_000
ONE_LEMMA = 0.9


def _plain(lang: str) -> Label:
    """In lowercase, and without optional vowel marks."""
    return cache(lambda word: normalizer_for(lang).plain(word) or word.lower())


def _share(answers: Iterable[bool]) -> float:
    counts = Counter(answers)
    return 100 * counts[True] / max(counts.total(), 1)


def accuracy(labels: Iterable[str], treebank: Treebank, lang: str) -> float:
    """`labels` has one for each token."""
    return compute_lemma_accuracy(labels, treebank.citation_forms(), lang)


def on_tokens(label: Label, treebank: Treebank, lang: str, only_known: bool) -> dict[str, float]:
    """With `only_known`, the error too leaves out the tokens that have no lemma."""
    columns = zip(treebank.forms, treebank.lemmas, treebank.citation_forms(), strict=True)
    tokens = [token for token in columns if token[2] or not only_known]
    gold = [lemma.lower() for _, lemma, _ in tokens]
    ours, words = (
        compute_error(gold, [name(form) for form, *_ in tokens]) for name in (label, str.lower)
    )
    return {
        "error": ours,
        "word_error": words,
        "ratio": ours / words,
        "accuracy": accuracy(map(label, treebank.forms), treebank, lang),
        "word_accuracy": accuracy(map(str.lower, treebank.forms), treebank, lang),
    }


def measure_oov_accuracy(lemmatizer: Lemmatizer, treebank: Treebank) -> float:
    """Return the lemma accuracy on the tokens whose letters make a word that the table lacks."""
    normalize, rows = lemmatizer.normalizer, lemmatizer.table.rows
    tokens = zip(treebank.forms, treebank.citation_forms(), strict=True)
    oov = [(w, lemma) for w, lemma in tokens if normalize(w).isalpha() and normalize(w) not in rows]
    labels = (lemmatizer(word) for word, _ in oov)
    return compute_lemma_accuracy(labels, (lemma for _, lemma in oov), lemmatizer.lang)


def on_everyday_words(label: Label, treebank: Treebank, lang: str) -> dict[str, float]:
    normalize, plain = normalizer_for(lang), _plain(lang)
    common = set(map(normalize, read_wordfreq(lang, EVERYDAY_RANKS).words[:EVERYDAY_RANKS]))
    seen: defaultdict[str, Counter] = defaultdict(Counter)
    for form, lemma, tag in zip(
        treebank.forms, treebank.citation_forms(), treebank.tags, strict=True
    ):
        if lemma and normalize(form) and normalize(form) in common:
            seen[plain(form)][tag in CONTENT_TAGS and plain(lemma)] += 1
    lemmas = {
        form: lemma
        for form, counts in seen.items()
        for lemma, count in counts.most_common(1)
        if lemma and count >= ONE_LEMMA * counts.total()
    }
    served = defaultdict(set)
    for form, lemma in lemmas.items():
        served[label(form)].add(lemma)
    return {
        "joined": _share(
            label(form) == label(lemma) for form, lemma in lemmas.items() if form != lemma
        ),
        "mixed": _share(len(served[label(form)]) > 1 for form in lemmas),
        "named": _share(plain(label(form)) == lemma for form, lemma in lemmas.items()),
    }


def on_pairs(label: Label, tables: Treebank, lang: str, known: set[str]) -> dict[str, float]:
    """Over the pairs of known forms in inflection tables. A pair is right if it shares a table."""
    normalize, members = normalizer_for(lang), defaultdict(set)
    for form, lemma in zip(tables.forms, tables.lemmas, strict=True):
        if normalize(form) in known:
            members[lemma].add(normalize(form))
    right = {(a, b) for forms in members.values() for a in forms for b in forms if a < b}
    labels = {form: label(form) for forms in members.values() for form in forms}
    found = sum(size * (size - 1) // 2 for size in Counter(labels.values()).values())
    hits = sum(labels[a] == labels[b] for a, b in right)
    return {
        "forms": len(labels),
        "precision": 100 * hits / max(found, 1),
        "recall": 100 * hits / len(right),
    }
