"""A frequency list as a source."""

from pathlib import Path

import numpy as np

from ..errors import UnsupLemmaError
from ..formats.frequency_columns import RANK_SAMPLE
from ..formats.frequency_list import read_frequency_list
from ..formats.skipped import SkippedRows, SkipReason
from ..io.reading import Encoding, format_path
from ..model.table import MIN_PUBLIC_USES, UNKNOWN_LICENCE
from ..text.normalize import Normalizer, is_table_word
from .vocabulary import Array, Source, zipf_counts

# A model may be published, so it does not name the user's file.
NAME = "a frequency list"


def read_counts(path: Path, normalize: Normalizer, encoding: Encoding) -> Source:
    skipped = SkippedRows(path)
    line_numbers, words, numbers, holds_ranks = read_frequency_list(path, encoding, skipped)
    counts = np.fromiter(numbers, float)
    if not np.isfinite(counts.sum()):
        raise UnsupLemmaError(
            f"{format_path(path)} has a count too large to be real. Fix or delete its line."
        )
    if holds_ranks or (holds_ranks is None and _are_shuffled_ranks(counts)):
        counts = min_uses = zipf_counts(len(counts))[np.searchsorted(np.sort(counts), counts)]
    else:
        if len(words) > 2 and counts[-1] == counts[:-1].sum():
            if len(words) > 20 or words[-1].lower() in ("total", "sum"):  # a spreadsheet's last row
                words, counts = words[:-1], counts[:-1]
                skipped.add(SkipReason.TOTAL, line_numbers[-1])
        min_uses = _estimate_min_uses(counts)
        if (counts % 1).any():
            counts = counts / counts[counts > 0].min()
    for line_number, word, count in zip(line_numbers, words, counts.tolist(), strict=False):
        if not count:
            skipped.add(SkipReason.ZERO_COUNT, line_number)
        elif not word.isalpha() and not is_table_word(normalize(word)):
            skipped.add(SkipReason.SYMBOL, line_number)
    skipped.report()
    return Source("counts", NAME, UNKNOWN_LICENCE, words, counts, min_uses=min_uses)


def _are_shuffled_ranks(numbers: Array) -> bool:
    """Each number from 1 up occurs once, and they do not descend as a sorted list's counts do."""
    if len(numbers) < RANK_SAMPLE or (np.diff(numbers) < 0).all():
        return False
    return np.array_equal(np.sort(numbers), np.arange(len(numbers)) + 1)


def _estimate_min_uses(counts: Array) -> Array:
    """Return how few occurrences each count may represent, since it may be a rate per million.

    The lowest values of raw counts are close together, even in a truncated list. Those of rates are
    multiples of the rate for one occurrence.
    """
    values = np.unique(counts[counts > 0])
    if not len(values):
        return counts
    lowest, second, third = np.pad(values[:3], (0, 2), "edge")[:3]
    if not (values % 1).any() and (second < 1.5 * lowest or third - lowest == 2):
        return counts
    uses = counts / lowest
    # Rounding may put the rate for two occurrences at up to three times that for one.
    return np.where((counts == second) & (uses <= 3), np.minimum(uses, MIN_PUBLIC_USES - 1), uses)
