"""CSV, TSV and other delimited text, as people and spreadsheets save it."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from pathlib import Path

from ..io.reading import Lines, make_line_error

# In order of precedence: a comma or a space may be part of a cell between tabs or semicolons.
SEPARATORS = "\t;, :"
# Those that spreadsheets support, and between which a cell can be empty.
CELL_SEPARATORS = SEPARATORS[:3]
# As in "word: 12", where a colon inside a word is no separator.
COLON = ": "
SAMPLE_LINES = 200
MAX_LINE_LENGTH = 100_000
FORMULA = re.compile(r"'*[=+\-@]")
# Column names, in lowercase and in order of precedence.
FORM_HEADERS = ("form", "wordform", "word form", "word", "token")
LABEL_HEADERS = ("lemma", "label", "stem")
# UniMorph's tags, such as V;PST, after a comma or a space.
TRAILING_TAGS = re.compile(r"[, ][A-Z][A-Z.]*(?:;[A-Z\d.+]+)+\Z")
# Excel decodes a file as UTF-8 only if it has a byte order mark.
EXCEL_ENCODING = "utf-8-sig"
# The content of a quoted cell, in which a quotation mark is doubled.
QUOTED_TEXT = '(?:[^"]|"")*+'
_match_quoted = re.compile(f'"({QUOTED_TEXT})"').fullmatch
_match_quoted_text = re.compile(QUOTED_TEXT).match

# A line number, and the cells of the row that begins on that line.
Row = tuple[int, list[str]]


def split_rows(path: Path, lines: Lines, multiline: bool) -> tuple[str, Iterator[Row]]:
    """Return the separator, and the non-empty rows with their cells trimmed.

    With `multiline`, a quoted cell may span lines. A list of tokens must be read without it,
    because a token may be a quotation mark.
    """
    lines = ((number, line.rstrip("\n")) for number, line in lines if line.strip())
    sample = list(islice(lines, SAMPLE_LINES))
    if sample and re.fullmatch(f"sep=[{SEPARATORS}]", sample[0][1]):  # Excel's declaration
        separator = sample.pop(0)[1][-1]
    else:
        separator = _find_separator([line for _, line in sample])
    return separator, split_at_separator(path, chain(sample, lines), separator, multiline)


def split_at_separator(path: Path, lines: Lines, separator: str, multiline: bool) -> Iterator[Row]:
    for line_number, line in _join_multiline_cells(path, lines, separator) if multiline else lines:
        if any(cells := split_line(line, separator)):
            yield line_number, cells


def _join_multiline_cells(path: Path, lines: Lines, separator: str) -> Lines:
    """Join the lines of each quoted cell, unless that would consume what may be further rows.

    In that case the quotation mark is ordinary text in a TSV, and an error in any other file.
    """
    gap = re.escape(separator)
    cell = f'(?:"{QUOTED_TEXT}"|(?!")[^{gap}]*+)'
    # A list of one column is read as TSV, where a first cell that spanned lines would hide rows.
    repeat = "*" if separator in ",;" else "+"
    match_unclosed = re.compile(f'(?:{cell}{gap}){repeat} *"({QUOTED_TEXT})').fullmatch
    lookahead: deque[tuple[int, str]] = deque()

    def join_next_lines(line: str, separator_limit: int) -> str | None:
        consumed, length = [], len(line)
        while length < MAX_LINE_LENGTH and (item := pop_line()):
            consumed.append(item)
            length += len(text := item[1])
            end = _match_quoted_text(text).end()  # type: ignore[union-attr]
            if text.count(separator, 0, end) >= separator_limit:
                break
            if end < len(text):
                if text[end + 1 :].strip(" ")[:1] not in separator:
                    break
                return " ".join([line, *(text for _, text in consumed)])
        lookahead.extendleft(reversed(consumed))
        return None

    def pop_line() -> tuple[int, str] | None:
        return lookahead.popleft() if lookahead else next(lines, None)

    for line_number, line in iter(pop_line, None):
        while '"' in line and (match := match_unclosed(line)):
            # A TSV cell contains no tab. In other files, a row has at least this many separators.
            limit = 1 if separator == "\t" else max(1, len(split_line(f'{line}"', separator)) - 1)
            if joined := join_next_lines(line, limit):
                line = joined
            elif separator == "\t":
                break
            else:
                raise make_line_error(
                    path,
                    line_number,
                    f"the quotation mark before {match[1][:30]!r} is not closed in its row. Close "
                    "or delete it, and remove any line breaks from the cell.",
                )
        yield line_number, line


def split_line(line: str, separator: str) -> list[str]:
    if separator == COLON:
        line = line.replace(":\t", COLON)
    cells = [cell.strip() for cell in line.split(None if separator == " " else separator)]
    if '"' not in line:
        return cells
    if separator == "\t":  # which always separates cells
        return [m[1].replace('""', '"').strip() if (m := _match_quoted(c)) else c for c in cells]
    try:
        reader = csv.reader([line], delimiter=separator[0], skipinitialspace=True, strict=True)
        return [cell.strip() for cell in next(reader)]
    except csv.Error:  # the quotation mark is a token
        return cells


def _find_separator(lines: list[str]) -> str:
    """Return a header's separator, or else the first that splits half as many lines as any does."""
    lines = [line for line in lines if not line.startswith("#")]
    for line, separator in product(lines, CELL_SEPARATORS):
        names = set(split_line(line.lower(), separator))
        if names.intersection(FORM_HEADERS) and names.intersection(LABEL_HEADERS):
            return separator
    if 2 * sum(bool(TRAILING_TAGS.search(line)) for line in lines) > len(lines):
        lines = [line.replace(";", "") for line in lines]
    if sum(bool(re.match(r"[^\t;,]*[^\s;,]:[ \t]", line)) for line in lines) > 0.8 * len(lines):
        return COLON
    split_counts = {
        separator: sum(sum(map(bool, split_line(line, separator))) > 1 for line in lines)
        for separator in SEPARATORS
    }
    if split_counts[" "] and all(re.fullmatch(r"[^,]+ \d+(,\d+)*|\D*", x) for x in lines[1:]):
        # In "word 1,234" the comma belongs to the number.
        if any(re.search(r" \d+,\d", line) for line in lines):
            split_counts[","] = 0
    return next(s for s, count in split_counts.items() if count >= max(split_counts.values()) / 2)


def escape_formula(cell: str) -> str:
    """Prevent a spreadsheet from evaluating `cell` as a formula."""
    return "'" + cell if FORMULA.match(cell) else cell


def get_cell(row: list[str], index: int) -> str:
    """Return a cell as it was before `escape_formula`, or "" past the end of `row`."""
    cell = row[index] if index < len(row) else ""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def format_rows(rows: Iterable[Sequence[object]], separator: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([escape_formula(str(cell)) for cell in row] for row in rows)
    return text.getvalue()
