"""Pairs of forms that may share a lemma, each described by what differs between them."""

from dataclasses import dataclass, fields

import numpy as np

from ..sources.vocabulary import Array
from .alignment import Alignment
from .arrays import mix, number
from .candidates import stem_weight
from .letters import Letters

Features = dict[str, Array]


@dataclass(frozen=True)
class Pairs:
    """An array has a column for each pair, and two rows where each form has a value of its own.

    Equal differences have equal numbers, whichever of the two forms is the commoner.
    """

    rows: Array  # of the vocabulary, the commoner form first
    start: Array  # of each form's core, as a position in `Letters`
    end: Array
    weight: Array  # from 0 to 1: how unlikely it is that they share the core by chance
    at_start: Array  # whether they differ more at the start than at the end: the main end
    affixes: Array  # each form's affix at the main end
    main: Array  # the number of that pair of affixes
    other: Array  # of the pair of affixes at the other end, in the same numbering, or 0 for none
    inner: Array  # of the inner change, or 0 for none
    rule: Array  # of the three together
    direction: Array  # 1 or -1: which of the forms has which side of the rule

    def __len__(self) -> int:
        return len(self.rule)

    @property
    def sides(self) -> Array:
        """For each form, a number for the rule together with the side of it that the form has."""
        return 2 * self.rule + (self.direction * np.array([[1], [-1]]) > 0)

    def affix_spans(self, letters: Letters) -> tuple[Array, Array]:
        """Where each form's main affix starts and ends."""
        return (
            np.where(self.at_start, letters.start[self.rows], self.end),
            np.where(self.at_start, self.start, letters.end[self.rows]),
        )

    def take(self, kept: Array) -> Pairs:
        return Pairs(*(getattr(self, field.name)[..., kept] for field in fields(self)))


def sided(name: str, values: Array) -> Features:
    """A feature for each form of a pair."""
    return {f"first_{name}": values[0], f"second_{name}": values[1]}


def compact(features: Features) -> Features:
    """In half the memory: three digits are all that a feature needs."""
    return {
        name: x if x.dtype == bool else x.astype(np.float16, copy=False)
        for name, x in features.items()
    }


def describe(letters: Letters, rows: Array, alignment: Alignment) -> Pairs:
    start, end = alignment.start, alignment.end
    suffixes = letters.endings.at[end]
    prefixes = letters.beginnings.at[start] + len(letters.endings.forms)
    at_start = (start - letters.start[rows]).sum(axis=0) > (letters.end[rows] - end).sum(axis=0)
    affixes, others = np.where(at_start, prefixes, suffixes), np.where(at_start, suffixes, prefixes)
    main, other = _differences(np.stack([affixes, others], axis=1))
    sides = mix(prefixes, alignment.inner, suffixes)
    return Pairs(
        rows,
        start,
        end,
        stem_weight(letters, start[0], start[0] + alignment.shared),
        at_start,
        affixes,
        main,
        other,
        _differences(alignment.inner),
        _differences(sides),
        np.where(sides[0] < sides[1], 1, -1).astype(np.int8),
    )


def _differences(sides: Array) -> Array:
    """Number the unordered pairs of values from 1, and give 0 where the two are equal."""
    differ = sides[0] != sides[1]
    ids = np.zeros(differ.shape, np.int32)
    first, second = sides[0][differ], sides[1][differ]
    ids[differ] = 1 + number(mix(np.minimum(first, second), np.maximum(first, second)))[0]
    return ids
