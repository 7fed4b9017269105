"""A corpus in CSV or TSV, with a record on each row and its text in one column."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ..io.reading import MAX_RECORD_LENGTH, Encoding, Lines, make_line_error, read_lines
from .delimited import CELL_SEPARATORS, Row, get_cell, split_at_separator, split_line
from .records import REFERENCE_FIELDS, Record

# The header may stand below a title.
MAX_HEADER_LINE = 5


def read_csv_text(path: Path, encoding: Encoding, field: str) -> Iterator[Record]:
    lines = read_lines(path, encoding)
    separator, names = _read_header(path, lines, field)
    index = names.index(field.lower())
    reference_index = next((names.index(x) for x in REFERENCE_FIELDS if x in names), len(names))
    if separator == "\t":
        stripped = ((line_number, line.rstrip("\n")) for line_number, line in lines)
        rows = split_at_separator(path, stripped, separator, multiline=True)
    else:
        rows = _parse_csv(path, lines, separator)
    for line_number, row in rows:
        if len(row) <= index or any(row[len(names) :]):
            raise make_line_error(
                path,
                line_number,
                f"expected the {len(names)} cells that the header names, found {len(row)}. Put "
                "quotation marks around a cell that contains the separator or a line break.",
            )
        yield Record(line_number, row[index], get_cell(row, reference_index))


def _read_header(path: Path, lines: Lines, field: str) -> tuple[str, list[str]]:
    """Consume `lines` up to the header, and return its separator and lowercase names."""
    first_line = ""
    for _, line in islice(lines, MAX_HEADER_LINE):
        first_line = first_line or line.strip()
        for separator in sorted(CELL_SEPARATORS, key=lambda s: s not in line):
            if field.lower() in (names := split_line(line.lower(), separator)):
                return separator, names
    raise make_line_error(
        path,
        1,
        f"no column of {first_line[:100]!r} is headed {field!r}. Name the column of running "
        "text with --field, or add --input-format text to read every cell as prose.",
    )


def _parse_csv(path: Path, lines: Lines, separator: str) -> Iterator[Row]:
    """Unlike in a sheet of labels, a quoted cell here may hold any number of lines."""
    line_numbers: list[int] = []

    def record_lines() -> Iterator[str]:
        for line_number, line in lines:
            line_numbers.append(line_number)
            yield line

    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_LENGTH))
    try:
        for row in csv.reader(record_lines(), delimiter=separator, strict=True):
            if any(map(str.strip, row)):
                yield line_numbers[0], row
            line_numbers.clear()
    except csv.Error as error:
        problem = f"not readable as CSV ({error}). Check the quotation marks of this record."
        raise make_line_error(path, line_numbers[0], problem) from None
