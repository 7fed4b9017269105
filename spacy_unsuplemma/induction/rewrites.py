"""What each ending usually becomes in a citation form, learnt from the clusters that have one."""

from dataclasses import dataclass

import numpy as np

from ..sources.vocabulary import Array
from .arrays import best_few, group_sum, mix, number, spans
from .letters import Letters

# Forms are compared by their last so many letters.
ENDINGS = 1, 2, 3, 5
MIN_STEM = 2
# Each ending keeps this many rewrites, if they have this share of its forms.
REWRITES = 3
MIN_SHARE = 0.08


@dataclass(frozen=True)
class Votes:
    """Each says that a form, cut at `cut` and given a tail, is that form's citation form."""

    row: Array
    cut: Array
    tail_start: Array
    tail_end: Array
    ending: Array  # the place in `ENDINGS` of the length that it goes by
    share: Array  # of the other forms that end so


def vote(letters: Letters, names: Array, weights: Array) -> tuple[Votes, Array]:
    """`names` gives each form's likeliest citation form, and `weights` how likely that is.

    Also gives, for each length of ending and each form, the weight of the other forms that end so.
    """
    shared = _shared_beginnings(letters, names)
    dropped = letters.lengths - shared
    tail_start, tail_end = letters.start[names] + shared, letters.end[names]
    rewrite, _ = number(mix(dropped, letters.hash(tail_start, tail_end)))
    found, evidence = [], np.zeros((len(ENDINGS), len(letters)), np.float32)
    for place, length in enumerate(ENDINGS):
        rows = np.flatnonzero(letters.lengths >= length + MIN_STEM)
        ending = letters.endings.at[letters.end[rows] - length]
        evidence[place, rows] = (group_sum(ending, weights[rows])[ending] - weights[rows]).clip(0)
        fits = np.flatnonzero((dropped[rows] <= length) & (evidence[place, rows] > 0))
        choice, counts = number(ending[fits].astype(np.int64) * len(letters) + rewrite[rows[fits]])
        support = group_sum(choice, weights[rows[fits]])
        example = np.zeros(len(counts), int)
        example[choice] = fits
        kept = best_few(ending[example], support, REWRITES)
        per_ending = np.bincount(ending[example[kept]], minlength=len(letters.endings.forms))
        voter, nth = spans(per_ending[ending])
        chosen = kept[(np.cumsum(per_ending) - per_ending)[ending[voter]] + nth]
        row, model = rows[voter], rows[example[chosen]]
        own = weights[row] * (rewrite[row] == rewrite[model])
        share = (support[chosen] - own) / (evidence[place, row] + 1)
        row, model, share = (x[share > MIN_SHARE] for x in (row, model, share))
        cut = letters.end[row] - dropped[model]
        found.append(
            (row, cut, tail_start[model], tail_end[model], np.full(len(row), place), share)
        )
    return Votes(*map(np.concatenate, zip(*found, strict=True))), evidence


def _shared_beginnings(letters: Letters, others: Array) -> Array:
    shared, live = np.zeros(len(letters), np.int32), np.arange(len(letters))
    while len(live):
        ours, theirs = (
            letters.codes[letters.start[r] + shared[live]] for r in (live, others[live])
        )
        live = live[(ours == theirs) & (ours > 0)]
        shared[live] += 1
    return shared
