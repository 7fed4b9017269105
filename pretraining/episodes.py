"""Examples and headwords of the kinds that users bring, drawn from a treebank."""

import random
from collections import Counter
from dataclasses import replace

from rapidfuzz.distance import Prefix

from spacy_unsuplemma.evaluation.treebank import Treebank
from spacy_unsuplemma.induction.clusters import Clusters
from spacy_unsuplemma.sources.supervision import Supervision
from spacy_unsuplemma.sources.vocabulary import Vocabulary

from .sampling import count_examples, get_commonest_lemmas, sample_headwords, slice_treebank

Examples = Counter[tuple[str, str]]

KINDS = "tokens answers headwords few checker tokens tables both headwords tokens checker".split()
# The share of episodes with label noise, and the share of their examples that are wrong.
NOISY_SHARE, NOISE_RATE = 0.25, 0.05
# Forms up to this rank are often homonyms of a headword.
COMMON_FORM_COUNT = 150
# The number of endings that a synthetic convention splits from their lemmas. Real treebanks seldom
# split a high-probability cluster, so with fewer, only some runs learn that examples can split one.
SPLIT_ENDING_RANGE = 4, 16


def add_label_noise(examples: Examples, share: float, rng: random.Random) -> Examples:
    """A wrong answer is the form itself, a form of the same lemma, or another form's lemma."""
    pairs, found = list(examples), Examples()
    for form, lemma in examples.elements():
        if rng.random() < share:
            related = [other.lower() for other, same in pairs if same == lemma]
            wrong = [form.lower(), rng.choice(related), rng.choice(pairs)[1]]
            lemma = rng.choice([word for word in wrong if word != lemma] or wrong)
        found[form, lemma] += 1
    return found


def perturb_conventions(treebank: Treebank, seed: int) -> Treebank:
    """Apply a synthetic lemma convention, so that the network learns to follow its examples."""
    rng, lemmas = random.Random(seed), treebank.citation_forms()
    pairs = sorted({(f.lower(), x) for f, x in zip(treebank.forms, lemmas, strict=True) if x})
    inflected = [pair for pair in pairs if pair[0] != pair[1] and pair[1][:4].isalpha()]
    # Forms with these endings become words of their own.
    split_pairs = rng.choices(inflected, k=rng.randint(*SPLIT_ENDING_RANGE))
    split_endings = tuple(form[-rng.randint(2, 3) :] for form, _ in split_pairs)
    # Lemmas with this ending are cited with another affix, and a few by an unrelated word.
    (_, model), (donor, _) = rng.choices(inflected, k=2)
    ending, affix = model[len(model) - rng.randrange(3) :], donor[-rng.randint(1, 3) :]
    at_start, drop, irregular = rng.random() < 0.35, rng.randrange(2), rng.uniform(0, 0.15)

    def perturb_lemma(lemma: str) -> str:
        if rng.random() < irregular:
            return rng.choice(inflected)[1][:4][::-1]
        if len(lemma) > 3 and lemma.endswith(ending):
            return affix + lemma if at_start else lemma[: len(lemma) - drop] + affix
        return lemma

    cited = {lemma: perturb_lemma(lemma) for lemma in sorted({lemma for _, lemma in inflected})}
    changed = [
        form
        if len(form) > 4 and form.endswith(split_endings)
        else cited.get(lemma or "", lemma) or "_"
        for form, lemma in zip(treebank.forms, lemmas, strict=True)
    ]
    return replace(treebank, lemmas=changed)


def sample_supervision(
    kind: str, treebank: Treebank, vocabulary: Vocabulary, unsupervised: Clusters, seed: int
) -> Supervision:
    rng, length = random.Random(seed), len(treebank.forms)
    everything = count_examples(treebank)

    def sample_log_uniform(low: float, high: float) -> int:
        return int(low * (high / low) ** rng.random())

    def sample_passage(tokens: int) -> Treebank:
        start = rng.randrange(length - min(tokens, length // 2))
        return slice_treebank(treebank, start, start + min(tokens, length // 2))

    examples, headwords = Examples(), list[str]()
    if kind in ("tokens", "both"):
        examples = count_examples(sample_passage(sample_log_uniform(200, 12_000)))
    elif kind == "few":
        examples = count_examples(sample_passage(sample_log_uniform(3, 300)))
    elif kind == "answers":
        count = sample_log_uniform(30, 400)
        ranked = [pair for pair, _ in everything.most_common() if pair[0].isalpha()]
        chosen = ranked[: count * 2 // 3] + rng.sample(ranked[:2000], min(count // 3, len(ranked)))
        examples = Counter(dict.fromkeys(chosen, 1))
    elif kind == "tables":
        tokens = zip(treebank.citation_forms(), treebank.tags, strict=True)
        tags = rng.choice([{"VERB"}, {"NOUN"}, {"VERB", "NOUN", "ADJ"}])
        lemmas = sorted({lemma for lemma, tag in tokens if lemma and tag in tags})
        sampled = set(rng.sample(lemmas, min(sample_log_uniform(10, 500), len(lemmas) // 2)))
        examples = Counter(pair for pair in everything if pair[1] in sampled)
    if kind == "headwords" or (kind == "both" and rng.random() < 0.5):
        source = (
            treebank if rng.random() < 0.6 else sample_passage(sample_log_uniform(1000, 30_000))
        )
        headwords = sample_headwords(source, rng.uniform(0.1, 0.5), rng.getrandbits(32))
        # A common inflected form is often another word too, such as Italian `la`.
        homonyms = rng.uniform(0, 0.5) ** 2
        headwords += [
            form for form in vocabulary.forms[:COMMON_FORM_COUNT] if rng.random() < homonyms
        ]
    elif kind in ("checker", "both"):
        headwords = _sample_spelling_dictionary(treebank, vocabulary, unsupervised, rng)
    if rng.random() < NOISY_SHARE:
        examples = add_label_noise(examples, NOISE_RATE, rng)
    return Supervision(dict(examples), headwords)


def _sample_spelling_dictionary(
    treebank: Treebank, vocabulary: Vocabulary, unsupervised: Clusters, rng: random.Random
) -> list[str]:
    """Imitate a .dic: many words outside the treebank, and inflected forms that its rules miss."""
    normalize = vocabulary.normalizer
    lemmas = {
        form: normalize(lemma) for form, lemma in get_commonest_lemmas(treebank, normalize).items()
    }
    names = [*vocabulary.forms, *(name.form for name in unsupervised.made_up)]
    labels = {
        form: names[label] for form, label in zip(names, unsupervised.lemmas.tolist(), strict=True)
    }
    covered = {labels[form] for form in lemmas if form in labels}
    # For a form that the treebank lacks, its label substitutes for the lemma.
    lemmas = {f: label for f, label in labels.items() if label not in covered} | lemmas
    missing = rng.uniform(0.02, 0.3)
    words = [lemma for lemma in dict.fromkeys(lemmas.values()) if lemma and rng.random() > missing]
    # Words that no source has, each from one lemma's stem and another's ending.
    for _ in range(int(len(words) * rng.uniform(0, 2) ** 2)):
        stem, other = rng.choice(words), rng.choice(words)
        word = stem[: len(stem) - rng.randrange(3)] + other[-rng.randint(2, 4) :]
        if word not in labels:
            words.append(word)

    def get_edit_rule(form: str) -> tuple[str, str]:
        shared = Prefix.similarity(form, lemmas[form])
        return form[shared:], lemmas[form][shared:]

    uses = Counter(map(get_edit_rule, lemmas))
    # It lists most forms whose rewrite has fewer uses than `regular`, about the `common` commonest,
    # and the share `whole` of the other rewrites' forms.
    regular, common = rng.uniform(1, 5) ** 2, rng.uniform(0, 8) ** 3
    whole = rng.uniform(0, 0.95) ** 3
    listed = {key for key, n in uses.items() if rng.random() < (0.85 if n < regular else whole)}
    for rank, form in enumerate(vocabulary.forms):
        by_rank = common / (common + rank + 1) + whole / 3
        if (form in lemmas and get_edit_rule(form) in listed) or rng.random() < by_rank:
            words.append(form)
    return words
