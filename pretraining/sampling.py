"""Supervision taken from a treebank, as a user might supply it."""

import random
from collections import Counter
from collections.abc import Callable

from spacy_unsuplemma.evaluation.treebank import Treebank


def slice_treebank(treebank: Treebank, start: int, end: int | None) -> Treebank:
    span = slice(start, end)
    return Treebank(treebank.name, treebank.forms[span], treebank.lemmas[span], treebank.tags[span])


def split_treebank(treebank: Treebank) -> tuple[Treebank, Treebank]:
    middle = len(treebank.forms) // 2
    return slice_treebank(treebank, 0, middle), slice_treebank(treebank, middle, None)


def count_examples(treebank: Treebank) -> Counter[tuple[str, str]]:
    tokens = zip(treebank.forms, treebank.citation_forms(), strict=True)
    return Counter((form, lemma) for form, lemma in tokens if lemma)


def get_commonest_lemmas(treebank: Treebank, normalize: Callable[[str], str]) -> dict[str, str]:
    return {
        normalize(form): lemma for (form, lemma), _ in count_examples(treebank).most_common()[::-1]
    }


def sample_headwords(treebank: Treebank, missing: float = 0.25, seed: int = 0) -> list[str]:
    """Return the lemmas, less proper nouns and the share `missing` of those with under 3 uses."""
    tokens = zip(treebank.citation_forms(), treebank.tags, strict=True)
    counts = Counter(lemma for lemma, tag in tokens if lemma and tag != "PROPN")
    rng = random.Random(seed)
    return [lemma for lemma, count in counts.items() if count > 2 or rng.random() >= missing]
