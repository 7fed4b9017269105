"""Average linkage over a sparse graph."""

import numpy as np

from ..sources.vocabulary import Array
from .arrays import group_best, number
from .known import Groups
from .pairs import Pairs

# Two forms that are no candidate pair are weaker evidence against a merge than a score of 0.
MISSING = 0.15


def rank_weights(size: int) -> Array:
    """Frequent forms are the best attested, and decide where a cluster goes."""
    return 1 / (np.arange(size) + 20)


def cluster(known: Groups, pairs: Pairs, scores: Array, threshold: float) -> Array:
    """For each form, the most frequent form of its cluster."""
    return average_linkage(known.heads, known.fixed, pairs.rows, scores, 1 - threshold, MISSING)


def _mutual_best(first: Array, second: Array, scores: Array) -> Array:
    """The edges that are the best of both their ends. No two of them share an end."""
    # Interleaved, so that both ends break a tie for the same edge.
    best = group_best(np.stack([first, second], axis=1).ravel(), np.repeat(scores, 2)) >> 1
    return np.flatnonzero(np.bincount(best, minlength=len(first)) == 2)


def average_linkage(
    heads: Array,
    fixed: Array,
    rows: Array,
    scores: Array,
    minimum: float,
    missing: float,
) -> Array:
    """Merge the clusters that `heads` gives while their average score exceeds `minimum`.

    Two clusters that each hold a `fixed` node never merge.
    A cluster goes by its lowest node. A pair of nodes without an edge counts as a score of 0,
    with its weight times `missing`. A merge never raises an average, so merging all mutual best
    pairs at once gives the same clusters as merging the single best pair each time.
    """
    size, (first, second) = len(heads), rows
    weights = rank_weights(size)
    covered = weights[first] * weights[second]
    totals = scores * covered
    while True:
        a, b = heads[first], heads[second]
        closed = np.bincount(heads[fixed], minlength=size) > 0
        between = np.flatnonzero((a != b) & ~(closed[a] & closed[b]))
        codes = (np.minimum(a, b).astype(np.int64) * size + np.maximum(a, b))[between]
        edge, counts = number(codes)
        distinct = np.empty(len(counts), np.int64)
        distinct[edge] = codes
        first, second = np.divmod(distinct, size)
        totals, covered = (np.bincount(edge, x[between], len(first)) for x in (totals, covered))

        mass = np.bincount(heads, weights, size)
        average = totals / (missing * mass[first] * mass[second] + (1 - missing) * covered)
        close = np.flatnonzero(average > minimum)
        if not len(close):
            return heads
        chosen = close[_mutual_best(first[close], second[close], average[close])]
        target = np.arange(size)
        target[second[chosen]] = first[chosen]
        heads = target[heads]

        # A cluster with no close neighbour now will never have one.
        active = np.zeros(size, bool)
        active[first[close]] = active[second[close]] = True
        alive = active[first] & active[second]
        first, second, totals, covered = first[alive], second[alive], totals[alive], covered[alive]
