"""Sheets with a column of forms and a column of labels: examples, overrides and review sheets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ..io.reading import make_line_error
from ..text.normalize import MAX_WORD_LENGTH
from .delimited import FORM_HEADERS, LABEL_HEADERS, SAMPLE_LINES, SEPARATORS, Row, get_cell
from .label_checks import CONFIRM, LabelChecker, has_same_prefix
from .skipped import SkippedRows, SkipReason
from .unimorph import is_unimorph

GUESS = "guess"
# The column of a review sheet that shows whether the guess is still the one that `review` wrote.
CHECKSUM = "checksum"


@dataclass(frozen=True)
class Header:
    """The defaults describe a sheet without a header."""

    line: int = 0
    names: tuple[str, ...] = ()  # in lowercase
    form_index: int = 0
    label_index: int = 1

    @property
    def holds_answers(self) -> bool:
        """Whether a person typed the labels, so that each is a decision and not a count."""
        return GUESS in self.names or "label" in self.names[self.label_index :][:1]


class Entry(NamedTuple):
    line: int
    form: str
    label: str  # empty if there is no answer
    row: list[str]
    header: Header

    def get_cell(self, name: str) -> str:
        """Return the cell in the column `name`, or "" if there is no such column."""
        names = self.header.names
        return get_cell(self.row, names.index(name)) if name in names else ""


def compute_checksum(guess: str) -> str:
    """Return four consonants, which no spreadsheet converts to a number or a date."""
    digits = f"{crc32(guess.lower().encode()) & 0xFFFF:04x}"
    return digits.translate(str.maketrans("0123456789ae", "ghjkmnpqrstv"))


def find_header(
    path: Path, rows: Iterable[Row], skipped: SkippedRows
) -> tuple[Header, Iterator[Row]]:
    """Return the header, and the rows below it that are not comments."""
    remaining = skipped.drop_comments(rows, "# ")
    sample = list(islice(remaining, SAMPLE_LINES))
    for index, (line_number, row) in enumerate(sample):
        if header := _parse_header(path, line_number, row):
            _check_titles(path, sample[:index], header, skipped)
            return header, chain(sample[index + 1 :], remaining)
    if not is_unimorph(sample):
        _check_no_partial_header(path, sample)
    return Header(), chain(sample, remaining)


def read_entries(
    path: Path,
    rows: Iterable[Row],
    header: Header,
    skipped: SkippedRows,
    are_overrides: bool = False,
) -> Iterator[Entry]:
    """Yield each row that has a form. A row without a label is also added to `skipped`."""
    checker = LabelChecker(path)
    for line_number, row in rows:
        # Concatenated sheets repeat the header, perhaps with other columns.
        if _is_repeated_header(row, header):
            if not header.names:
                raise make_line_error(
                    path, line_number, "this header stands below rows. Move it to the top."
                )
            header = _parse_header(path, line_number, row) or header
            skipped.add(SkipReason.HEADING, line_number)
            continue
        form, label = get_cell(row, header.form_index), get_cell(row, header.label_index)
        entry = Entry(line_number, form, label, row, header)
        _check_cells(path, entry)
        if not form:
            skipped.add(SkipReason.NO_FORM, line_number)
            continue
        if GUESS in header.names and (entry.get_cell(GUESS) or label == CONFIRM):
            entry = entry._replace(label=_resolve_answer(path, entry, checker))
        elif label:
            checker.check_label(line_number, form, label, are_overrides or header.holds_answers)
        if not entry.label:
            reason = SkipReason.UNANSWERED if header.holds_answers else SkipReason.NO_LEMMA
            skipped.add(reason, line_number)
        yield entry
    checker.check_totals()


def _is_repeated_header(row: list[str], header: Header) -> bool:
    names = _get_names(row)
    return names == header.names or ("form" in names and "label" in names)


def _check_cells(path: Path, entry: Entry) -> None:
    line_number, form, label, row, header = entry
    # A row of one cell may be an unanswered form whose empty cells an editor trimmed. If it
    # contains a separator, as `a b` in a CSV does, the row has the wrong separator instead.
    is_unsplit = len(row) == 1 and (not header.names or not set(form).isdisjoint(SEPARATORS))
    if is_unsplit or (label and not form):
        problem = f"expected a form and its label, found {row}. Fill in or delete the row."
    elif not header.names and any(row[2:]):
        problem = (
            f"expected a form and its label, found {row}. For more columns, add a header that "
            "names them, such as 'form,lemma,note'."
        )
    elif header.names and any(row[len(header.names) :]):
        problem = (
            f"{row} has more cells than the {len(header.names)} that the header names. Delete the "
            "extra cell, or give its column a header."
        )
    elif max(len(form), len(label)) > MAX_WORD_LENGTH:
        problem = f"a word has over {MAX_WORD_LENGTH} characters. Shorten it."
    else:
        return
    raise make_line_error(path, line_number, problem)


def _resolve_answer(path: Path, entry: Entry, checker: LabelChecker) -> str:
    """Return the lemma that a person typed or confirmed, in `label` or over `guess`."""
    guess, checksum = entry.get_cell(GUESS), entry.get_cell(CHECKSUM)
    is_edited = bool(checksum) and checksum.lower() != compute_checksum(guess)
    if entry.label == CONFIRM and not guess:
        raise make_line_error(path, entry.line, "there is no guess to confirm. Type the lemma.")
    answer = guess if entry.label == CONFIRM or (is_edited and not entry.label) else entry.label
    if answer:
        checker.check_answer(entry.line, entry.form, answer, answer == guess and not is_edited)
    return answer


def _get_names(row: list[str]) -> tuple[str, ...]:
    """Return the cells in lowercase, less any empty ones at the end."""
    end = len(row)
    while not row[end - 1]:
        end -= 1
    return tuple(map(str.lower, row[:end]))


def _parse_header(path: Path, line_number: int, row: list[str]) -> Header | None:
    """A header names a column of forms and a column of labels."""
    names = _get_names(row)
    form_names = [name for name in FORM_HEADERS if name in names]
    label_names = [name for name in LABEL_HEADERS if name in names]
    if not form_names or not label_names:
        return None
    if GUESS in names and "lemma" in names and "label" in names:
        problem = "both 'label' and 'lemma' may hold the answers"
    elif repeated := [name for name in (form_names[0], label_names[0]) if names.count(name) > 1]:
        problem = f"several columns are headed {repeated[0]!r}"
    else:
        return Header(line_number, names, names.index(form_names[0]), names.index(label_names[0]))
    raise make_line_error(path, line_number, f"{problem}. Rename one of them.")


def _check_titles(path: Path, rows: Sequence[Row], header: Header, skipped: SkippedRows) -> None:
    for line_number, row in rows:
        if get_cell(row, header.form_index) and get_cell(row, header.label_index):
            raise make_line_error(
                path,
                line_number,
                f"{row} stands above the header on line {header.line}. Move the header to the "
                "top, or begin a title with '# '.",
            )
        skipped.add(SkipReason.HEADING, line_number)


def _check_no_partial_header(path: Path, rows: Sequence[Row]) -> None:
    """Refuse a first row that names only one of the two columns. `forms,form` is an example."""
    for line_number, row in rows:
        names = [cell.lower() for cell in row if cell]
        if len(names) < 2:
            continue
        if not has_same_prefix(names[0], names[1]):
            for present, missing in (LABEL_HEADERS, "form"), (FORM_HEADERS, "lemma"):
                if not set(names).isdisjoint(present):
                    raise make_line_error(
                        path,
                        line_number,
                        f"no column of {row} is headed {missing!r}. Head the forms 'form' and "
                        "their lemmas 'lemma'.",
                    )
        return
