"""What two forms share and where they differ.

The core is their longest shared run of letters, extended over short gaps. `gemacht` and `machen`
are `ge|mach|t` and `|mach|en`. `Häuser` and `Haus` are `|häus|er` and `|haus|`, with the inner
change `ä`/`a`. A letter that doubles is an inner change too, the same one whatever the letter, so
`running` and `run` are `|runn|ing` and `|run|`.
"""

from dataclasses import dataclass

import numpy as np

from ..sources.vocabulary import Array
from .arrays import mix
from .letters import Letters

# Letters to skip in each form, the likeliest first.
GAPS = (1, 1), (0, 1), (1, 0), (1, 2), (2, 1), (0, 2), (2, 0), (2, 2)
# One shared letter beyond a gap is chance, unless it begins both forms, as in `Mütter` and
# `Mutter`, or the core has no more letters than this.
SHORT_CORE = 2
# Pairs at a time, so that their letters stay in the processor's cache.
BATCH_PAIRS = 8192
# Inner changes that repeat part of the core.
DOUBLED_LETTER, REPEATED_SYLLABLE, REPEATED_CORE = 1, 2, 3


@dataclass(frozen=True)
class Alignment:
    """Each array but `shared` is 2 × pairs, with a row for each form."""

    start: Array  # of the core, as a position in `Letters`
    end: Array
    shared: Array  # how many letters of the two cores match
    inner: Array  # a hash of what this form's core has and the other's lacks, or 0
    inner_vowels: Array  # how many of those letters are vowels
    repeats: Array  # whether they repeat part of the core


def align(letters: Letters, rows: Array) -> Alignment:
    start, shared = _longest_runs(letters, rows)
    found = Alignment(
        start,
        start + shared,
        shared,
        np.zeros(rows.shape, np.uint64),
        np.zeros(rows.shape, np.int8),
        np.zeros(rows.shape, bool),
    )
    for step in (1, -1):
        among = np.flatnonzero(shared)
        for _ in range(2):
            among = _cross_gap(letters, found, among, step)
    _mark_repeats(letters, rows, found)
    return found


def _longest_runs(letters: Letters, rows: Array) -> tuple[Array, Array]:
    """Where each pair's longest shared run starts, and its length. The earliest wins a tie."""
    start, length = letters.start[rows], np.zeros(rows.shape[1], np.int32)
    widths = np.maximum(*letters.lengths[rows]).astype(np.uint8)
    order = np.argsort(widths, kind="stable")
    for batch in np.array_split(order, 1 + len(order) // BATCH_PAIRS):
        places = np.arange(widths[batch].max(initial=1), dtype=np.int16)[:, None]
        first, second = (letters.codes[side + places] for side in start[:, batch])
        inside = places < letters.lengths[rows[:, batch]][:, None]
        first *= inside[0]
        second = np.where(inside[1], second, letters.alphabet_size)
        runs = np.zeros((len(places) + 1, len(batch)), np.int16)
        best = np.zeros((3, len(batch)), np.int16)  # the length, and the run's end in each form
        for place, letter in enumerate(first):
            runs[1:] = (runs[:-1] + 1) * (second == letter)
            longest = (runs[1:] << 6 | (63 - places)).max(axis=0)
            better = longest >> 6 > best[0]
            np.copyto(best[0], longest >> 6, where=better)
            np.copyto(best[1], place + 1, where=better)
            np.copyto(best[2], 64 - (longest & 63), where=better)
        length[batch] = best[0]
        start[:, batch] += best[1:] - best[0]
    return start, length


def _cross_gap(letters: Letters, found: Alignment, among: Array, step: int) -> Array:
    """Extend cores over one gap, to the right (step 1) or left (-1). Gives the pairs extended."""
    codes, edge = letters.codes, found.end if step > 0 else found.start
    ahead = edge[:, among] - (step < 0)
    goes_on = (codes[ahead[0]] > 0) & (codes[ahead[1]] > 0)
    among, ahead = among[goes_on], ahead[:, goes_on]
    letter_after = [codes[ahead + step * gap] for gap in range(3)]
    least = np.where(found.shared[among] > SHORT_CORE, 2, 1)
    runs, gaps = np.zeros(len(among), np.int32), np.zeros((2, len(among)), np.int32)
    for gap in GAPS:
        ours, theirs = letter_after[gap[0]][0], letter_after[gap[1]][1]
        live = tried = np.flatnonzero((ours == theirs) & (ours > 0))
        run = np.zeros(len(among), np.int32)
        while len(live):
            run[live] += 1
            ours, theirs = (codes[ahead[i, live] + step * (gap[i] + run[live])] for i in (0, 1))
            live = live[(ours == theirs) & (ours > 0)]
        beyond = codes[ahead[:, tried] + step * (np.array(gap)[:, None] + run[tried])]
        enough = np.where((step < 0) & ~beyond.any(axis=0), 1, least[tried]) + (sum(gap) > 3)
        better = tried[run[tried] >= np.maximum(runs[tried] + 1, enough)]
        runs[better], gaps[:, better] = run[better], np.array(gap)[:, None]
    among, gaps, runs = among[runs > 0], gaps[:, runs > 0], runs[runs > 0]
    near = edge[:, among]
    low, high = (near, near + gaps) if step > 0 else (near - gaps, near)
    found.inner[:, among] = mix(found.inner[:, among]) + letters.hash(low, high)
    found.inner_vowels[:, among] += letters.vowels(low, high).astype(np.int8)
    edge[:, among] += step * (gaps + runs)
    found.shared[among] += runs
    return among


def _mark_repeats(letters: Letters, rows: Array, found: Alignment) -> None:
    """Move into the core the letters beside it that only repeat it."""
    codes = letters.codes
    for side in (0, 1):
        start, end = found.start[side], found.end[side]
        usable = (found.shared > 1) & (found.inner[side] == 0)
        doubled = usable & (codes[end] == codes[end - 1])
        syllable = (
            usable & (codes[start - 2] == codes[start]) & (codes[start - 1] == codes[start + 1])
        )
        # As in `anak-anak`: one mark, and then the core again.
        whole = np.flatnonzero(usable & (letters.end[rows[side]] - end > found.shared))
        whole = whole[codes[end[whole] + 1] == codes[start[whole]]]
        again = end[whole] + 1, end[whole] + 1 + found.shared[whole]
        whole = whole[letters.hash(*again) == letters.hash(start[whole], end[whole])]
        doubled[whole] = False
        end += doubled
        start -= 2 * syllable
        end[whole] += 1 + found.shared[whole]
        for kind, among in (
            (DOUBLED_LETTER, doubled),
            (REPEATED_SYLLABLE, syllable),
            (REPEATED_CORE, whole),
        ):
            found.inner[side, among], found.repeats[side, among] = kind, True
