"""V-measure and lemma accuracy."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from math import log

lazy from sklearn.metrics import homogeneity_completeness_v_measure

from ..text.normalize import normalizer_for


def compute_entropy(labels: Sequence[Hashable]) -> float:
    return -sum(n * log(n / len(labels)) for n in Counter(labels).values()) / max(len(labels), 1)


def score_clustering(gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> dict[str, float]:
    """Return homogeneity, completeness and the error 100 · (1 − V-measure), all in percent."""
    scores = homogeneity_completeness_v_measure(_encode(gold), _encode(predicted))
    homogeneity, completeness, v_measure = (100 * float(score) for score in scores)
    return {
        "error": max(0.0, 100 - v_measure),
        "homogeneity": homogeneity,
        "completeness": completeness,
    }


def compute_error(gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> float:
    return score_clustering(gold, predicted)["error"]


def compute_lemma_accuracy(labels: Iterable[str], lemmas: Iterable[str | None], lang: str) -> float:
    """Return the percentage of equal pairs, ignoring case, optional marks and missing lemmas."""
    normalize = cache(lambda word: normalizer_for(lang).plain(word) or word.lower())
    pairs = zip(labels, lemmas, strict=True)
    matches = [normalize(label) == normalize(lemma) for label, lemma in pairs if lemma]
    return 100 * sum(matches) / max(len(matches), 1)


def _encode(labels: Sequence[Hashable]) -> list[int]:
    ids: dict[Hashable, int] = {}
    return [ids.setdefault(label, len(ids)) for label in labels]
