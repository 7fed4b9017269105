"""Pairs of forms that are one stem with two affixes, where other stems have both affixes too."""

from dataclasses import dataclass

import numpy as np

from ..sources.vocabulary import Array
from .arrays import best_few, group_sum, mix, number, sort_by_group, spans, with_first_few
from .letters import Letters

MAX_AFFIX = 8
# A stem is too short if chance alone gives it to this many commoner forms.
MAX_CHANCE_FORMS = 16
# The commonest affixes at each end are tried.
AFFIXES = 4000
# A form is paired with this many of its stem's commonest forms.
STEM_FORMS = 24
# Of those, it keeps this many partners: the ones whose pair of affixes most stems share.
PARTNERS = 10
MIN_STEMS = 1.5
MAX_RULES = 12_000
# Both ends are cut at once from this many forms, with this many affixes at each.
BOTH_ENDS_FORMS = 30_000
BOTH_ENDS_AFFIXES = 30


@dataclass(frozen=True)
class Cuts:
    """Ways to cut forms into a stem and what surrounds it."""

    row: Array
    start: Array
    end: Array
    stem: Array
    affix: Array


@dataclass(frozen=True)
class Links:
    rows: Array  # 2 × pairs, the commoner form first
    affixes: Array  # 2 × pairs
    support: Array  # how many stems have both affixes, each counted by `stem_weight`
    weight: Array


def stem_weight(letters: Letters, start: Array, end: Array) -> Array:
    """From 0 for letters that many forms share by chance, to 1 for a stem that none would."""
    return 1 / (1 + len(letters) * np.exp(-letters.surprisal(start, end)) / 4)


def affix_pairs(letters: Letters) -> Links:
    row, cut = letters.cut_row, letters.cuts
    start, end = letters.start[row], letters.end[row]
    beginning, ending = letters.beginnings.at[cut], letters.endings.at[cut]
    suffixed = _link(letters, Cuts(row, start, cut, beginning, ending), ends=1)
    prefixed = _link(letters, Cuts(row, cut, end, ending, beginning), ends=1)

    def cuts_at_best(links: Links, pieces: Array) -> Array:
        use = group_sum(links.affixes, links.support * links.weight, pieces.max() + 1)
        best = np.argsort(-use, kind="stable")[:BOTH_ENDS_AFFIXES]
        return np.flatnonzero(np.isin(pieces, best[use[best] > 0]) & (row < BOTH_ENDS_FORMS))

    left, right = cuts_at_best(prefixed, beginning), cuts_at_best(suffixed, ending)
    per_row = np.bincount(row[right], minlength=len(letters))
    which, place = spans(per_row[row[left]])
    left = left[which]
    right = right[(np.cumsum(per_row) - per_row)[row[left]] + place]
    stem = number(letters.hash(cut[left], cut[right]))[0]
    affix = number(mix(beginning[left], ending[right]))[0]
    both = _link(letters, Cuts(row[left], cut[left], cut[right], stem, affix), ends=2)
    columns = zip(*(vars(links).values() for links in (suffixed, prefixed, both)), strict=True)
    return Links(*(np.concatenate(column, axis=-1) for column in columns))


def _link(letters: Letters, cuts: Cuts, ends: int) -> Links:
    """Pair the cuts of each stem whose letters beside the stem differ at so many ends."""
    usable = (
        (letters.lengths[cuts.row] - (cuts.end - cuts.start) <= ends * MAX_AFFIX)
        & (letters.surprisal(cuts.start, cuts.end) > np.log((cuts.row + 20) / MAX_CHANCE_FORMS))
        & (np.bincount(cuts.stem)[cuts.stem] > 1)
    )
    use = group_sum(cuts.affix, usable)
    common = np.argsort(-use, kind="stable")[:AFFIXES]
    affix_rank = np.full(len(use), -1, np.int32)
    affix_rank[common] = np.arange(len(common))
    kept = np.flatnonzero(usable & (use[cuts.affix] > 1) & (affix_rank[cuts.affix] >= 0))
    order, place = sort_by_group(cuts.stem[kept], cuts.row[kept])
    kept = kept[order]
    row, affix = cuts.row[kept], affix_rank[cuts.affix[kept]]
    before, after = letters.codes[cuts.start[kept] - 1], letters.codes[cuts.end[kept]]

    first, second = with_first_few(place, STEM_FORMS)
    differing = (before[first] != before[second]).view(np.uint8) + (after[first] != after[second])
    found = np.flatnonzero(differing == ends)
    pairs = np.stack([first[found], second[found]])

    affixes = affix[pairs]
    rule, _ = number(np.minimum(*affixes) * AFFIXES + np.maximum(*affixes))
    weight = stem_weight(letters, cuts.start[kept], cuts.end[kept])[pairs[1]]
    stems = group_sum(rule, weight)
    least = np.sort(np.append(stems, [MIN_STEMS]))[-MAX_RULES // ends**3 :][0]
    found = np.flatnonzero(stems[rule] > max(least, MIN_STEMS))
    support = stems[rule[found]]
    best = best_few(row[pairs[1, found]], support * weight[found], PARTNERS)
    pairs = pairs[:, found[best]]
    return Links(row[pairs], cuts.affix[kept[pairs]], support[best], weight[found[best]])
