"""What the first scores of the other pairs say about a pair."""

import numpy as np
from scipy import sparse

from ...sources.vocabulary import Array
from ..arrays import (
    find,
    group_max,
    group_sum,
    log1p,
    log_odds,
    number,
    others_mean,
    others_sum,
    row_dots,
    spans,
    unit_rows,
)
from ..letters import Letters
from ..pairs import Features, Pairs, sided

# Only pairs that score this high make forms neighbours.
MIN_NEIGHBOUR_SCORE = 0.12
# An affix is described by how it alternates with this many of the commonest.
PROFILE_AFFIXES = 64
# What a rule is taken to score before its pairs are seen.
USUAL_SCORE = 0.15


def neighbour_features(size: int, pairs: Pairs, scores: Array) -> Features:
    rows = pairs.rows
    best, degree = group_max(rows, scores, size), group_sum(rows, scores, size)
    likely = scores > MIN_NEIGHBOUR_SCORE
    graph = sparse.csr_array((scores[likely], tuple(rows[:, likely])), (size, size))
    graph += graph.T
    common = graph @ graph
    common.sort_indices()
    shared = np.asarray(common[rows[0], rows[1]]).ravel()
    norm = common.diagonal() + 1
    overlap = (shared + 2 * scores) / np.sqrt(norm[rows[0]] * norm[rows[1]])
    return {
        # The pair's first score, as log odds.
        "odds": log_odds(scores),
        # The share of their neighbours that the two forms have in common, and its mean by rule.
        "overlap": overlap,
        "rule_overlap": others_mean(pairs.rule, overlap, pairs.weight),
        # The form's best score with any form, and the sum of its scores.
        **sided("best", best[rows]),
        **sided("degree", log1p(degree)[rows]),
        # The share of that sum that goes to the other form and its neighbours.
        **sided("claim", np.sqrt((shared + scores) / (degree[rows] + 0.1))),
    }


def part_features(letters: Letters, pairs: Pairs, scores: Array) -> Features:
    """Each is over the other pairs, so that a rule that is seen once is judged by its parts."""
    weight = pairs.weight
    simple = weight * ((pairs.other == 0) & (pairs.inner == 0))
    size = int(max(pairs.main.max(), pairs.other.max())) + 1
    by_affixes = group_sum(pairs.main, scores * simple, size) + USUAL_SCORE
    by_affixes /= group_sum(pairs.main, simple, size) + 1
    affixes, _ = number(pairs.affixes)
    both_scores, both_weights = np.stack([scores, scores]), np.stack([weight, weight])
    return {
        # The mean score of the pairs with the same rule, and the sum.
        "rule_score": others_mean(pairs.rule, scores, weight, USUAL_SCORE),
        "rule_total": log1p(others_sum(pairs.rule, scores).clip(0)),
        # The mean for the same affixes at the other end, and for the same inner change.
        "other_score": np.where(pairs.other > 0, by_affixes[pairs.other], np.nan),
        "inner_score": np.where(
            pairs.inner > 0, others_mean(pairs.inner, scores, weight, USUAL_SCORE), np.nan
        ),
        # The mean and the sum for the pairs in which this form's affix stands against any other.
        **sided("affix_score", others_mean(affixes, both_scores, both_weights, USUAL_SCORE)),
        **sided("affix_total", log1p(others_sum(affixes, both_scores).clip(0))),
        # Whether the two affixes alternate with the same other affixes.
        "affix_likeness": _affix_likeness(affixes, scores * weight),
        # How well the affix splits into two that are known: the sum of the weaker one.
        **sided("chain", _chains(letters, pairs, affixes, scores)),
    }


def _affix_likeness(affixes: Array, scores: Array) -> Array:
    use = group_sum(affixes, scores)
    column = np.argsort(np.argsort(-use, kind="stable")).clip(max=PROFILE_AFFIXES)
    cells = affixes * (PROFILE_AFFIXES + 1) + column[affixes[::-1]]
    profiles = group_sum(cells, scores, len(use) * (PROFILE_AFFIXES + 1)).reshape(len(use), -1)
    profiles = unit_rows(np.sqrt(profiles[:, :PROFILE_AFFIXES]))
    return row_dots(profiles, affixes[0], profiles, affixes[1])


def _chains(letters: Letters, pairs: Pairs, affixes: Array, scores: Array) -> Array:
    low, high = pairs.affix_spans(letters)
    total = np.append(log1p(group_sum(affixes, scores * pairs.weight)), [0.0])
    start, end, at_start = np.zeros((3, len(total) - 1), np.int32)
    start[affixes], end[affixes], at_start[affixes] = low, high, pairs.at_start
    known = letters.hash(start, end) + at_start.astype(np.uint64)
    affix, place = spans((end - start - 1).clip(0))
    middle, kind = start[affix] + place + 1, at_start[affix].astype(np.uint64)
    halves = letters.hash(start[affix], middle), letters.hash(middle, end[affix])
    weaker = np.minimum(*(total[find(known, half + kind)] for half in halves))
    return group_max(affix, weaker, len(start))[affixes]
