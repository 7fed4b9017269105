"""The scorer for `spacy train` and `spacy evaluate`."""

from collections.abc import Iterable
from typing import Any

lazy from spacy.training import Example

from .metrics import score_clustering

# A token that is not aligned, has no lemma, or has CoNLL-U's mark for none.
NO_LEMMA = (None, "", "_")


def score_clusters(
    examples: Iterable[Example], *, extension: str = "lemma_cluster", **kwargs: Any
) -> dict[str, Any]:
    """V-measure and its parts, from 0 to 1, over the aligned tokens that have a gold lemma."""
    gold, found = [], []
    for example in examples:
        lemmas = example.get_aligned("LEMMA", as_string=True)
        for lemma, token in zip(lemmas, example.predicted, strict=True):
            if lemma not in NO_LEMMA:
                gold.append(lemma.lower())
                found.append(token._.get(extension))
    scores = score_clustering(gold, found)
    scores["v"] = 100 - scores.pop("error")
    return {f"{extension}_{name}": x / 100 if gold else None for name, x in scores.items()}
