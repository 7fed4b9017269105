"""The sheet that the page writes each decision to. Any other line in it is preserved."""

from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from ..errors import UnsupLemmaError
from ..formats.delimited import CELL_SEPARATORS, EXCEL_ENCODING, get_cell, split_rows
from ..formats.label_checks import check_similarity
from ..formats.label_sheet import GUESS, Entry, find_header, read_entries
from ..formats.sheets import get_output_separator, is_workbook
from ..formats.skipped import SkippedRows
from ..io.writing import write_bytes
from ..review.sheet import Sheet, format_sheet_rows, read_content
from ..text.normalize import Normalizer

COLUMNS = "form", "label", GUESS
# Maps each word to the text of its `label` cell, or to None to delete its row.
type Changes = Mapping[str, str | None]


class AnswerSheet:
    def __init__(self, path: Path, normalizer: Normalizer) -> None:
        self.path, self._normalizer = path, normalizer
        self._content: bytes | None = None
        if is_workbook(path):
            raise UnsupLemmaError(
                f"--answers must be a .csv or .tsv file. Give {path} as --examples instead."
            )
        self.reload()

    def reload(self) -> None:
        """Read the file again if another program has changed it."""
        if self._content != read_content(self.path):
            self._parse(Sheet.read(self.path).content)

    def _parse(self, content: bytes) -> None:
        """Raise, and keep the earlier state, unless `train --examples` would accept `content`."""
        path, skipped = self.path, SkippedRows(self.path)
        if not (text := content.decode(EXCEL_ENCODING)).strip():
            text = get_output_separator(path).join(COLUMNS) + "\n"
        lines = list(StringIO(text, newline=""))
        numbered = enumerate((line.rstrip("\r\n") for line in lines), 1)
        separator, found = split_rows(path, numbered, multiline=True)
        header, entry_rows = find_header(path, rows := list(found), skipped)
        if not header.holds_answers or separator not in CELL_SEPARATORS:
            raise UnsupLemmaError(
                f"{path} has no header with 'form' and 'label', so it was left as it is. Choose "
                "another file for --answers, and give this one as --examples."
            )
        entries = list(read_entries(path, entry_rows, header, skipped))
        check_similarity(path, {(entry.form, entry.label) for entry in entries if entry.label})
        self._content, self._lines, self._separator = content, lines, separator
        self._header = entries[-1].header if entries else header
        starts = [line_number for line_number, _ in rows]
        self._row_ends = dict(zip(starts, [*starts[1:], len(lines) + 1], strict=True))
        self._entries: dict[str, list[Entry]] = {}
        for entry in entries:
            self._entries.setdefault(self._normalizer.key(entry.form), []).append(entry)
        # The lemma of each answered form, as typed.
        self.labels = {self._normalizer.key(e.form): e.label for e in entries if e.label}

    def apply_changes(self, changes: Changes, guess: str = "") -> Changes:
        """Write `changes` atomically, and return the changes that would undo them."""
        self.reload()
        lines, inverse = list(self._lines), dict[str, str | None]()
        newline = "\r\n" if lines[0].endswith("\r\n") else "\n"
        lines[-1] = lines[-1].rstrip("\r\n") + newline
        for word, label in changes.items():
            entries = self._entries.get(self._normalizer.key(word), [])
            inverse[word] = None
            for line_number, _, _, row, header in entries:
                cells = [get_cell(row, index) for index in range(len(header.names))]
                inverse[word] = inverse[word] or cells[header.label_index]
                cells[header.label_index] = label or ""
                end = self._row_ends[line_number]
                lines[line_number - 1 : end - 1] = [""] * (end - line_number)
                if label is not None:
                    lines[line_number - 1] = format_sheet_rows([cells], self._separator, newline)
            if label and not entries:
                cells = [guess if name == GUESS else "" for name in self._header.names]
                cells[self._header.form_index], cells[self._header.label_index] = word, label
                lines.append(format_sheet_rows([cells], self._separator, newline))
        self._parse(content := "".join(lines).encode(EXCEL_ENCODING))
        try:
            write_bytes(self.path, content)
        finally:
            self.reload()
        return inverse
