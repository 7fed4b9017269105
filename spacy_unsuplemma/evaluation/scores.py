"""One model on one treebank."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc

from ..lemmatizer import Lemmatizer
from ..model.table import COMPONENT, Given, Table
from ..store.pipeline import make_pipeline
from ..text.languages import is_same_language
from ..text.marks import make_mark_filter
from .baselines import paper_baselines, peer_labels
from .metrics import compute_entropy, compute_error, compute_lemma_accuracy, score_clustering
from .published import PUBLISHED
from .treebank import Treebank, treebank_language

CONTENT_TAGS = {"NOUN", "VERB", "ADJ"}
COSTLIEST = 15
# The published figure is shown only where our baseline matches the paper's: the data is the same.
SAME_DATA = 0.025
# A treebank whose lemmas list morphemes this often is also scored against their first.
SEGMENTED_SHARE = 0.25


def score(lemmatizer: Lemmatizer, treebank: Treebank, peers: bool = True) -> dict[str, Any]:
    """Run the real component on the gold tokens. Every figure is in percent."""
    table, fingerprint = lemmatizer.table, treebank.fingerprint()
    gold = [lemma.lower() for lemma in treebank.lemmas]
    treebank = _match_table_spelling(treebank, table)
    nlp = make_pipeline(table, "xx", level=lemmatizer.level, set_lemma=False)
    labels = nlp.get_pipe(COMPONENT)(Doc(nlp.vocab, treebank.forms))._.lemma_clusters
    forms = [form.lower() for form in treebank.forms]
    citations = treebank.citation_forms()
    content = [i for i, tag in enumerate(treebank.tags) if tag in CONTENT_TAGS]

    def measure(found: Sequence[Any]) -> dict[str, Any]:
        on_content = compute_error([gold[i] for i in content], [found[i] for i in content])
        return {
            **score_clustering(gold, found),
            "content_error": on_content if content else None,
            "lemma_accuracy": compute_lemma_accuracy(found, citations, table.lang),
        }

    errors = {
        name: compute_error(gold, found) for name, found in paper_baselines(forms, gold).items()
    }
    kind = min(("form", "form5"), key=errors.__getitem__)
    baseline, oracle, ours = errors[kind], errors["oracle"], measure(labels)
    published = PUBLISHED.get(treebank.name.split("/")[-1])
    same_data = published and abs(published.baseline - baseline) < SAME_DATA
    words = [form for form in map(lemmatizer.normalizer, treebank.forms) if form]
    seen = {treebank_language(f"{name}-ud-") for name in table.meta.get("scorer_treebanks", [])}
    result = {
        "treebank": treebank.name,
        "method": table.meta["method"],
        "fingerprint": table.fingerprint,
        "model_labelled_sample": treebank.is_sample,
        "scorer_saw_language": any(is_same_language(str(lang), table.lang) for lang in seen),
        "taught": _describe_supervision(table, fingerprint, words),
        "tokens": len(forms),
        "baseline": baseline,
        "baseline_kind": kind,
        **ours,
        "oracle": oracle,
        "error_reduction": 100 * (baseline - ours["error"]) / (baseline - oracle)
        if baseline - oracle > 1e-9
        else None,
        "published": published.error if published and same_data else None,
        "unknown_rate": 100 * sum(form not in table.rows for form in words) / max(len(words), 1),
        "form": measure(forms),
        **{
            name: measure(found)
            for name, found in (peer_labels(treebank.forms, table.lang) if peers else {}).items()
        },
        "wrong_merges": _costliest(labels, gold),
        "wrong_splits": _costliest(gold, labels),
    }
    if sum("+" in lemma for lemma in gold) > SEGMENTED_SHARE * len(gold):
        result["first_morpheme"] = {
            "error": compute_error(citations, labels),
            "form": compute_error(citations, forms),
        }
    return result


def _match_table_spelling(treebank: Treebank, table: Table) -> Treebank:
    """Remove the marks that training would remove. The forms of running text stay as they are."""
    words = {*treebank.lemmas, *([] if treebank.is_running_text else treebank.forms)}
    counts = {form: table.count(row) for row, form in enumerate(table.forms)}
    filter_marks = make_mark_filter(words, counts, table.normalizer)
    if not treebank.is_running_text:
        treebank = replace(treebank, forms=list(map(filter_marks, treebank.forms)))
    written = set(treebank.forms)
    lemmas = [lemma if lemma in written else filter_marks(lemma) for lemma in treebank.lemmas]
    return replace(treebank, lemmas=lemmas)


def _describe_supervision(
    table: Table, fingerprint: str, words: Sequence[str]
) -> dict[str, Any] | None:
    if not table.lessons:
        return None
    examples = {
        f for f, given in zip(table.forms, table.given, strict=True) if given & Given.EXAMPLE
    }
    return {
        "by": table.taught_by,
        "by_this_file": fingerprint in [file["fingerprint"] for file in table.lessons],
        "example_rate": 100 * sum(word in examples for word in words) / max(len(words), 1),
    }


def _costliest(groups: Sequence[str], members: Sequence[str]) -> list[dict[str, Any]]:
    """The groups with the most mixed members, and what each adds to the error."""
    mixed: dict[str, list[Hashable]] = {}
    for group, member in zip(groups, members, strict=True):
        mixed.setdefault(group, []).append(member)
    scale = 100 / len(groups) / max(compute_entropy(groups) + compute_entropy(members), 1e-9)
    costs = {group: scale * len(found) * compute_entropy(found) for group, found in mixed.items()}
    return [
        {"name": group, "cost": costs[group], "members": Counter(mixed[group]).most_common(6)}
        for group in sorted(costs, key=lambda group: -costs[group])[:COSTLIEST]
        if costs[group] > 0
    ]
