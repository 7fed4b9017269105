"""Reading and writing a sheet, which is delimited text or an Excel workbook."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import IO

from ..io.reading import UTF8_ONLY, Encoding, read_lines
from ..io.writing import replace_atomically
from ..text.terminal import visible
from .delimited import EXCEL_ENCODING, MAX_LINE_LENGTH, Row, format_rows, split_rows
from .xlsx import read_workbook, write_workbook

ROWS_PER_WRITE = 1000

Rows = Iterable[Sequence[str | int]]


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def get_output_separator(path: Path) -> str:
    return "\t" if path.suffix.lower() == ".tsv" else ","


def read_sheet(
    path: Path, encoding: Encoding = UTF8_ONLY, multiline: bool = True
) -> tuple[str, Iterator[Row]]:
    """Return the separator and the rows, as `split_rows` does."""
    if is_workbook(path):
        return "\t", read_workbook(path)
    return split_rows(path, read_lines(path, encoding, limit=MAX_LINE_LENGTH), multiline)


def write_rows(rows: Rows, path: Path | None) -> None:
    """Write in the format of the extension, or else CSV. Without a `path`, print TSV.

    The output is opened before the first row is requested, so that a wrong path wastes no work.
    """
    rows = ([visible(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    if path is None:
        return _write_delimited(rows, sys.stdout, "\t")
    with replace_atomically(path) as temporary_path:
        if is_workbook(path):
            return write_workbook(temporary_path, rows)
        with open(temporary_path, "w", encoding=EXCEL_ENCODING, newline="") as file:
            _write_delimited(rows, file, get_output_separator(path))


def _write_delimited(rows: Rows, file: IO[str], separator: str) -> None:
    for batch in batched(rows, ROWS_PER_WRITE):
        file.write(format_rows(batch, separator))
