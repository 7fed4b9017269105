"""Forms whose lemmas are given. They keep them, and show how the other forms behave."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..sources.vocabulary import Array, Known, Vocabulary
from .arrays import group_sum
from .pairs import Pairs

# The log odds of an answer that is given.
CERTAIN = 6
# The ridge: the higher, the more answers a group needs before it moves.
PRIOR = 6
MAX_STEP = 1.5
SWEEPS = 2


@dataclass(frozen=True)
class Groups:
    """The known forms by their lemma, or by their family."""

    heads: Array  # for each form the commonest of its group, or the form itself
    fixed: Array  # whether the form is in a group
    names: dict[int, str]  # by head

    @classmethod
    def of(cls, size: int, names: dict[int, str]) -> Groups:
        heads, fixed, first = np.arange(size), np.zeros(size, bool), dict[str, int]()
        for row, name in sorted(names.items()):
            heads[row], fixed[row] = first.setdefault(name, row), True
        return cls(heads, fixed, {row: name for name, row in first.items()})


def _known(vocabulary: Vocabulary) -> dict[int, Known]:
    """A given lemma is a form of itself."""
    rows = vocabulary.rows
    return {
        rows[k.lemma]: k for k in vocabulary.known.values() if k.lemma in rows
    } | vocabulary.known


def known_lemmas(vocabulary: Vocabulary) -> Groups:
    return Groups.of(len(vocabulary), {row: k.lemma for row, k in _known(vocabulary).items()})


def known_families(vocabulary: Vocabulary) -> Groups:
    return Groups.of(len(vocabulary), {row: k.family for row, k in _known(vocabulary).items()})


def corrected(
    odds: Array, known: Array, answers: Array, weights: Array, groupings: Sequence[Array]
) -> Array:
    """Log odds, moved in each group towards the answers that are known for some of its rows.

    This is a few of Newton's steps for a logistic regression with one coefficient for each group.
    """
    if not len(known):
        return odds
    for groups in [*groupings] * SWEEPS:
        chances, size = expit(odds[known]), int(groups.max()) + 1
        slope = group_sum(groups[known], weights * (answers - chances), size)
        curve = group_sum(groups[known], weights * chances * (1 - chances), size)
        odds = odds + (slope / (curve + PRIOR)).clip(-MAX_STEP, MAX_STEP)[groups]
    odds[known] = np.where(answers, CERTAIN, -CERTAIN)
    return odds


def pair_scores(odds: Array, pairs: Pairs, lemmas: Groups) -> Array:
    """What the known pairs show of a rule, or of its parts, holds for the other pairs too."""
    known = np.flatnonzero(lemmas.fixed[pairs.rows].all(axis=0))
    same = np.equal(*lemmas.heads[pairs.rows[:, known]])
    return expit(corrected(odds, known, same, pairs.weight[known], [pairs.rule, pairs.main]))
