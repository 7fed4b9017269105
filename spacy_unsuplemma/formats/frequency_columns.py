"""Which column of a frequency list holds the words, and which their counts or ranks."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..errors import UnsupLemmaError
from ..io.reading import format_path, make_line_error
from .delimited import FORM_HEADERS, Row

# A title and a header may stand above the first entry.
MAX_HEADING_ROWS = 5
# This many rising numbers tell ranks from counts.
RANK_SAMPLE = 20
GROUPED_NUMBER = re.compile(r"[1-9]\d{0,2}([,.' \xa0\u202f’])\d{3}(\1\d{3})*([.,]0{1,2})?")
DECIMAL_NUMBER = re.compile(r"(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
COLUMN_NAME = re.compile(r"(?!(nan|inf|infinity|n/?a|null)$)(#|[^\W\d]\D*\d*\D*)", re.IGNORECASE)

# These match a whole header, in lowercase and with spaces between its words.
RANK_HEADER = re.compile(r"(.* )?(freq\w*|word)?(rank|ranking|position)( .*)?")
# Numbers that depend on the count, but are not in proportion to it.
DERIVED_HEADER = re.compile(r"(.* )?(log|lg|ln\b|zipf|cum|band|class|percentile|idf).*")
_ALL = r"((word|term|token|raw|abs|absolute|total|freq|frequency) ?)?"
# The best name for the column of counts comes first. A count of documents comes last.
COUNT_HEADERS = (
    re.compile(rf"{_ALL}(counts?|occurrences)"),
    re.compile(rf"{_ALL}freq(uency|uencies|s)?"),
    re.compile(r"(?!.*(doc|text|file)).*(count(?!r)|freq|occurrences).*"),
)
DOCUMENTS_HEADER = re.compile(r"df|.*doc.*")


class Columns(NamedTuple):
    start: int  # the first row of entries
    word_index: int
    number_index: int
    holds_ranks: bool | None  # None where neither the header nor the first rows tell


def is_number(cell: str) -> bool:
    return bool(DECIMAL_NUMBER.fullmatch(cell) or GROUPED_NUMBER.fullmatch(cell))


def make_row_error(path: Path, line_number: int, row: list[str]) -> UnsupLemmaError:
    problem = f"expected a word and its count, found {row}. Fix or delete the line."
    return make_line_error(path, line_number, problem)


def find_columns(path: Path, sample: list[Row]) -> Columns:
    """Decide by the header, then by the values, and otherwise raise an error."""
    shapes = [tuple(is_number(cell) if cell else None for cell in row) for _, row in sample]
    entries = [shape for shape in shapes if True in shape and False in shape]
    shape = max(reversed(entries), key=entries.count, default=())
    start = shapes.index(shape) if shape else 0
    while start and len(shapes[start - 1]) >= len(shape) and shapes[start - 1][shape.index(True)]:
        start -= 1  # an odd first entry, such as a number that is counted as a word
    if not shape or sum(row[0][:1] != "#" for _, row in sample[:start]) > MAX_HEADING_ROWS:
        raise UnsupLemmaError(
            f"{format_path(path)} is not a frequency list. Give a word and its count on each line, "
            "with a tab, space, comma or semicolon between them. For running text, use --text."
        )
    above = _find_row_above(path, sample[:start])
    start = next(i for i in range(start, len(sample)) if len(shapes[i]) == len(shape))
    rows = [row for _, row in sample[start:] if len(row) == len(shape)]
    table = _Sample(path, _align_header(above[1], shape), rows)
    word_index = table.find_word_column(
        [index for index, kind in enumerate(shape) if kind is False]
    )
    number_index, holds_ranks = table.find_number_column(
        [index for index, kind in enumerate(shape) if kind]
    )
    if len(above[1]) == len(shape) and not above[1][0].startswith("#"):
        # The row above the entries is a header, or else the first entry with a broken count.
        if not holds_ranks and not COLUMN_NAME.fullmatch(above[1][number_index]):
            raise make_row_error(path, *above)
    return Columns(start, word_index, number_index, holds_ranks)


def _find_row_above(path: Path, heading: list[Row]) -> Row:
    """Find the row that may be the header. Below an explicit header, a row is a broken entry."""
    explicit = [index for index, (_, row) in enumerate(heading) if _is_explicit_header(row)]
    if not explicit:
        return heading[-1] if heading else (0, [])
    for line_number, row in heading[explicit[-1] + 1 :]:
        if not row[0].startswith("#"):
            raise make_row_error(path, line_number, row)
    return heading[explicit[-1]]


def _is_explicit_header(row: list[str]) -> bool:
    names = list(map(_normalize_name, row))
    numbers = (RANK_HEADER, *COUNT_HEADERS)
    return any(name in FORM_HEADERS for name in names) and any(
        pattern.fullmatch(name) for pattern in numbers for name in names
    )


def _normalize_name(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


def _align_header(row: list[str], shape: tuple[bool | None, ...]) -> list[str]:
    """Return a name for each column, which may be empty."""
    if len(row) == len(shape) + 1 and row[0] == "#":
        row = row[1:]
    elif len(row) == len(shape) - 1 > 1 and shape[0]:  # R leaves its row numbers unnamed
        row = ["", *row]
    if len(row) < len(shape) or any(row[len(shape) :]):
        return [""] * len(shape)
    return row


class _Sample:
    """The header and first entries of a list."""

    def __init__(self, path: Path, header: list[str], rows: list[list[str]]) -> None:
        self._path, self._align_header = path, header
        self._names = list(map(_normalize_name, header))
        self._cells = list(zip(*rows, strict=True))

    def find_word_column(self, columns: list[int]) -> int:
        for name in FORM_HEADERS:
            if named := [index for index in columns if self._names[index] in (name, name + "s")]:
                columns = named
                break
        # A language code or a tag repeats, and the words do not.
        varied = [
            index for index in columns if len(set(self._cells[index])) > len(self._cells[index]) / 2
        ]
        # Older lists of Leipzig's have each word twice.
        distinct = {self._cells[index]: index for index in reversed(varied or columns)}
        return self._require_one(sorted(distinct.values()), "words", "word")

    def find_number_column(self, columns: list[int]) -> tuple[int, bool | None]:
        """Return the column of counts, or else of ranks, and whether it is the latter."""
        ranks = self._match_names(RANK_HEADER, columns)
        derived = self._match_names(DERIVED_HEADER, columns)
        others = [index for index in columns if index not in ranks + derived]
        for pattern in COUNT_HEADERS:
            if named := self._match_names(pattern, others):
                return self._require_one(named, "counts", "count"), False
        rising = [index for index in others if _look_like_ranks(self._cells[index][:RANK_SAMPLE])]
        # Leipzig's lists begin with an id, which has gaps.
        if len(others) > 1 and others[0] == 0 and _is_increasing(self._cells[0]):
            others.pop(0)
        if others := [index for index in others if index not in rising]:
            documents = self._match_names(DOCUMENTS_HEADER, others)
            others = [index for index in others if index not in documents] or others
            return self._require_one(others, "counts", "count"), None
        if ranks or rising:
            return self._require_one(ranks or rising, "ranks", "rank"), True
        raise UnsupLemmaError(
            f"{format_path(self._path)} has no counts, only {self._describe_columns(derived)}. "
            "Add a column headed 'count' or 'rank'."
        )

    def _match_names(self, pattern: re.Pattern[str], columns: list[int]) -> list[int]:
        return [index for index in columns if pattern.fullmatch(self._names[index])]

    def _require_one(self, columns: list[int], content: str, name: str) -> int:
        if len(columns) > 1:
            raise UnsupLemmaError(
                f"{format_path(self._path)} has several columns that may hold the {content}: "
                f"{self._describe_columns(columns)}. Head the right one, and no other, {name!r}."
            )
        return columns[0]

    def _describe_columns(self, columns: list[int]) -> str:
        names = (
            f"column {index + 1} ({self._align_header[index] or self._cells[index][0]!r})"
            for index in columns
        )
        return " and ".join(names)


def _is_increasing(cells: tuple[str, ...]) -> bool:
    are_ids = len(cells) > 2 and all(re.fullmatch(r"\d{1,12}", cell) for cell in cells)
    return are_ids and all(int(a) < int(b) for a, b in pairwise(cells))


def _look_like_ranks(cells: tuple[str, ...]) -> bool:
    """1, 2, 3 and so on. A longer run may have ties, and gaps where rows were deleted."""
    if len(cells) < 2 or not all(re.fullmatch(r"\d{1,9}(\.0*)?", cell) for cell in cells):
        return False
    values = [int(float(cell)) for cell in cells]
    if len(values) < RANK_SAMPLE / 2:
        return values[0] <= 1 and all(b == a + 1 for a, b in pairwise(values))
    is_rising = values == sorted(values) and len(set(values)) > len(values) / 2
    return is_rising and values[-1] <= 3 * len(values)
