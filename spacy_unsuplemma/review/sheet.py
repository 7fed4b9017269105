"""Writing the sheet that a person answers, without losing anything that it holds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from ..errors import UnsupLemmaError
from ..formats.delimited import (
    CELL_SEPARATORS,
    EXCEL_ENCODING,
    Row,
    escape_formula,
)
from ..formats.label_sheet import GUESS, Entry, Header, find_header, read_entries
from ..formats.sheets import get_output_separator, is_workbook, read_sheet
from ..formats.skipped import SkippedRows
from ..formats.xlsx import write_workbook
from ..io.reading import COMPRESSED_SUFFIXES, read_lines
from ..io.writing import write_bytes

COLUMNS = ("form", "label", GUESS, "confidence", "same label")
SENTENCE = "sentence"
# A spreadsheet may split at any separator, and what follows one in a sentence may be a formula.
_needs_quotes = re.compile(f'[{CELL_SEPARATORS}"]').search

# A row's cells, by the names of their columns.
Question = Mapping[str, str | int]


@dataclass(frozen=True)
class Sheet:
    """The content of a file at the time that it was read."""

    path: Path
    content: bytes = b""
    separator: str = ""
    header: Header = field(default_factory=Header)
    rows: Sequence[Row] = ()  # with the header, the title and the comments
    entries: Sequence[Entry] = ()

    @classmethod
    def read(cls, path: Path) -> Sheet:
        if path.suffix.lower() in COMPRESSED_SUFFIXES:
            raise UnsupLemmaError(f"A spreadsheet cannot open {path}. Use .csv, .tsv or .xlsx.")
        if not (content := read_content(path)):
            return cls(path)
        skipped = SkippedRows(path)  # not reported: every row is kept
        try:
            separator, found = read_sheet(path)
            rows = list(found)
            header, entry_rows = find_header(path, rows, skipped)
            entries = list(read_entries(path, entry_rows, header, skipped))
        except UnsupLemmaError as error:
            raise make_unchanged_error(
                path, "is not a sheet of labels", f"Fix it. {error}"
            ) from None
        return cls(path, content, separator, header, rows, entries)

    def check_can_grow(self) -> None:
        if is_workbook(self.path) or self.separator not in CELL_SEPARATORS:
            raise make_unchanged_error(
                self.path,
                "holds work, in a format that rows cannot safely be added to",
                "`train` takes any number of sheets as --examples.",
            )

    def is_exactly(self, questions: Sequence[Question], columns: Sequence[str]) -> bool:
        """Compare the bytes, because colours and comments in a workbook are someone's work too."""
        return self.content == self._serialize(questions, columns)

    def replace(self, questions: Sequence[Question], columns: Sequence[str]) -> None:
        self._write(self._serialize(questions, columns))

    def add(self, questions: Sequence[Question], columns: Sequence[str]) -> None:
        """New rows go below the header, and columns that the sheet lacks after its own."""
        self._check_unchanged()
        lines = [line for _, line in read_lines(self.path, newline="")]
        newline = lines[0][len(lines[0].rstrip("\r\n")) :] or "\n"
        header, header_line = self.header, self.header.line
        if not header_line:
            lines.insert(0, self.separator.join(COLUMNS[:2]))
            header, header_line = Header(1, COLUMNS[:2]), 1
        header_text = lines[header_line - 1].rstrip("\r\n")
        if header_text.count('"') % 2:
            raise make_unchanged_error(
                self.path, "has a line break in its header", "Take that out."
            )
        names = list(header.names)
        names[header.form_index], names[header.label_index] = COLUMNS[:2]
        if missing := [name for name in columns if name not in names]:
            names += missing
            header_text = self.separator.join([header_text.rstrip(self.separator + " "), *missing])
        rows = ([row.get(name, "") for name in names] for row in questions)
        lines[header_line - 1] = (
            header_text + newline + format_sheet_rows(rows, self.separator, newline)
        )
        self._write("".join(lines).encode(EXCEL_ENCODING))

    def _serialize(self, questions: Sequence[Question], columns: Sequence[str]) -> bytes:
        rows = [columns, *([row.get(name, "") for name in columns] for row in questions)]
        if not is_workbook(self.path):
            return format_sheet_rows(rows, get_output_separator(self.path), "\n").encode(
                EXCEL_ENCODING
            )
        file = BytesIO()
        write_workbook(file, rows)
        return file.getvalue()

    def _write(self, content: bytes) -> None:
        self._check_unchanged()
        write_bytes(self.path, content)

    def _check_unchanged(self) -> None:
        if read_content(self.path) != self.content:
            raise make_unchanged_error(
                self.path, "was saved while this command ran", "Run it again."
            )


def make_unchanged_error(path: Path, cause: str, remedy: str) -> UnsupLemmaError:
    return UnsupLemmaError(
        f"{path} {cause}, so it was left as it is. You can choose another --output. {remedy}"
    )


def read_content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def format_sheet_rows(rows: Iterable[Sequence[str | int]], separator: str, newline: str) -> str:
    def quote_cell(cell: str) -> str:
        return '"{}"'.format(cell.replace('"', '""')) if _needs_quotes(cell) else cell

    return "".join(
        separator.join(quote_cell(escape_formula(str(c))) for c in row) + newline for row in rows
    )
