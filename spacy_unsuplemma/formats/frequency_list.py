"""Frequency lists: a word and its count or rank on each row."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..errors import UnsupLemmaError
from ..io.reading import Encoding, format_path
from .delimited import SAMPLE_LINES
from .frequency_columns import GROUPED_NUMBER, find_columns, is_number, make_row_error
from .sheets import read_sheet
from .skipped import SkippedRows, SkipReason

MAX_ROWS = 50_000_000


class FrequencyList(NamedTuple):
    line_numbers: Sequence[int]
    words: list[str]
    numbers: Iterator[float]
    holds_ranks: bool | None  # None where neither the header nor the first rows show it


def read_frequency_list(path: Path, encoding: Encoding, skipped: SkippedRows) -> FrequencyList:
    separator, rows = read_sheet(path, encoding, multiline=False)
    sample = list(islice(rows, SAMPLE_LINES))
    start, word_index, number_index, holds_ranks = find_columns(path, sample)
    header, width = sample[max(0, start - 1)][1], len(sample[start][1])
    for line_number, _ in sample[: max(0, start - 1)]:
        skipped.add(SkipReason.HEADING, line_number)
    line_numbers, words, cells = array("Q"), [], []
    for line_number, row in chain(sample[start:], rows):
        if len(row) > width and not any(row[width:]):
            row = row[:width]
        elif len(row) > width and not is_number(row[word_index + 1]):
            # An entry that contains the separator, such as "New York 120".
            end = word_index + len(row) - width + 1
            row = [*row[:word_index], separator.join(row[word_index:end]), *row[end:]]
        if len(row) == width and is_number(row[number_index]):
            line_numbers.append(line_number)
            words.append(row[word_index])
            cells.append(row[number_index])
        elif row[0].startswith("#") or row == header:
            skipped.add(SkipReason.HEADING, line_number)
        else:
            raise make_row_error(path, line_number, row)
        if len(words) > MAX_ROWS:
            raise UnsupLemmaError(
                f"{format_path(path)} has over {MAX_ROWS:,} rows. Keep the commonest words."
            )
    return FrequencyList(line_numbers, words, _parse_numbers(cells), holds_ranks)


def _parse_numbers(cells: list[str]) -> Iterator[float]:
    """Read 1,234 and 1.234 as thousands unless another cell shows that the mark is decimal."""
    decimal_marks = {
        mark
        for cell in cells
        if not cell.isdigit() and not GROUPED_NUMBER.fullmatch(cell)
        for mark in ".,"
        if mark in cell
    }
    for cell in cells:
        grouped = None if cell.isdigit() else GROUPED_NUMBER.fullmatch(cell)
        if grouped and grouped[1] not in decimal_marks:
            cell = cell.replace(grouped[1], "")
        yield float(cell.replace(",", "."))
