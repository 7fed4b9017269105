"""An Excel workbook of one sheet.

Unlike CSV, it says which cells are text and where each ends. So Excel does not take `true` or
`mar-1` for a value, and finds the columns whatever the separator of the user's region is.
"""

import re
import tempfile
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import IO, Any
lazy from zipfile import ZipFile

lazy from openpyxl import load_workbook
lazy from openpyxl.utils import range_boundaries
lazy from openpyxl.utils.escape import unescape
lazy from xlsxwriter import Workbook
lazy from xlsxwriter.exceptions import FileCreateError

from ..errors import UnsupLemmaError
from ..text.terminal import visible
from .delimited import Row

MAX_ROWS = 1 << 20  # Excel's limit
# The limit on the uncompressed XML of a workbook that is read.
MAX_BYTES = 1 << 28
COLUMN_WIDTH = 20
# A constant creation date, so that the same rows give the same bytes.
CREATED = datetime(1980, 1, 1)
MERGED_RANGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


def write_workbook(file: Path | IO[bytes], rows: Iterable[Sequence[str | int]]) -> None:
    try:
        with (
            tempfile.TemporaryDirectory() as temporary_directory,
            Workbook(file, {"constant_memory": True, "tmpdir": temporary_directory}) as book,
        ):
            book.set_properties({"created": CREATED})
            sheet, number_format = book.add_worksheet(), book.add_format({"num_format": "0"})
            # What a person types stays text too, so that the lemma `-ake` is no formula.
            sheet.set_column("A:Z", COLUMN_WIDTH, book.add_format({"num_format": "@"}))
            for row_index, row in enumerate(rows):
                if row_index >= MAX_ROWS:
                    raise UnsupLemmaError(
                        f"There are more rows than the {MAX_ROWS:,} that Excel holds. Give an "
                        "--output that ends in .csv or .tsv."
                    )
                for index, cell in enumerate(row):
                    if isinstance(cell, int):
                        sheet.write_number(row_index, index, cell, number_format)
                    elif cell:
                        # XlsxWriter takes a string from <r> to </r> for XML of its own.
                        sheet.write_string(row_index, index, cell + " " * cell.endswith("</r>"))
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError


def read_workbook(path: Path) -> Iterator[Row]:
    """Return the non-empty rows of the only visible sheet that has any."""
    try:
        with open(path, "rb") as file:
            size = sum(part.file_size for part in ZipFile(file).infolist())
            sheets = _read_visible_sheets(file) if size <= MAX_BYTES else None
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        if cause := getattr(error, "strerror", None):
            raise UnsupLemmaError(f"Cannot read {path}: {cause}. Check the path.") from None
        raise UnsupLemmaError(
            f"{path} is not a readable Excel workbook ({error}). Save it again, without a password."
        ) from None
    if sheets is None:
        raise UnsupLemmaError(
            f"{path} unpacks to over the limit of {MAX_BYTES >> 20} MB. Save it as CSV."
        )
    if len(sheets) > 1:
        raise UnsupLemmaError(
            f"{path} has more than one sheet with rows. Hide the others, or save each in its own "
            "file."
        )
    return iter(sheets[0] if sheets else [])


def _read_visible_sheets(file: IO[bytes]) -> list[list[Row]]:
    """Return the rows of each visible sheet that has any."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about features that saving would lose
        sheets = load_workbook(file, read_only=True, data_only=True).worksheets
        found = (_read_rows(sheet) for sheet in sheets if sheet.sheet_state == "visible")
        return list(filter(None, found))


def _read_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size
    cells = (list(map(_format_cell, values)) for values in sheet.iter_rows(values_only=True))
    rows = [(number, _trim_row(row)) for number, row in enumerate(cells, 1) if any(row)]
    # openpyxl's read-only mode, which needs a fraction of the memory, does not parse merged cells.
    with sheet._get_source() as source:
        merged_ranges = MERGED_RANGE.findall(source.read())
    row_numbers = [number for number, _ in rows]
    for merged_range in merged_ranges:
        column, top, _, bottom = range_boundaries(merged_range.decode())
        merged = rows[bisect_left(row_numbers, top) : bisect_right(row_numbers, bottom)]
        # The value applies downwards only: a title that spans columns is still one cell.
        if merged and merged[0][0] == top and column <= len(merged[0][1]):
            for _, row in merged[1:]:
                row += [""] * (column - len(row))
                row[column - 1] = merged[0][1][column - 1]
    return rows


def _format_cell(value: object) -> str:
    if isinstance(value, bool):  # what a spreadsheet makes of the words `true` and `false`
        return str(value).lower()
    return "" if value is None else visible(" ".join(unescape(str(value)).split()))


def _trim_row(row: list[str]) -> list[str]:
    """Drop trailing empty cells, but keep two cells: a form and its empty label."""
    while not row[-1]:
        row.pop()
    return row + [""] * (2 - len(row))
