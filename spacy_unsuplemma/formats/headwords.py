"""A dictionary's headwords: a Hunspell .dic, a field lexicon, a word list or a sheet's column."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from ..errors import UnsupLemmaError
from ..io.reading import Lines, format_path, get_extension, make_line_error, open_bytes, read_lines
from . import lexicons
from .delimited import MAX_LINE_LENGTH, SAMPLE_LINES, Row, get_cell, split_rows
from .hunspell import get_affix_path, read_dictionary
from .sheets import is_workbook
from .skipped import SkippedRows, SkipReason
from .toolbox import is_toolbox, parse_lexicon
from .xlsx import read_workbook

# Column names, in lowercase and in order of precedence.
HEADERS = ("headword", "lemma", "word", "headwords", "lemmas", "words")


def is_spelling_dictionary(path: Path) -> bool:
    """Toolbox lexicons are often named .dic too."""
    if get_extension(path) != ".dic":
        return False
    with open_bytes(path) as file:
        return not is_toolbox(file.read(4096).decode("utf-8-sig", "replace"))


def list_headword_files(path: Path) -> list[Path]:
    """List the files that reading `path` may open."""
    return [path, get_affix_path(path)] if get_extension(path) == ".dic" else [path]


def read_headwords(path: Path, skipped: SkippedRows) -> Lines:
    """Yield each entry's line number and text. Not every entry is a word."""
    if get_extension(path) == ".aff":
        raise UnsupLemmaError(f"{path} holds affixes, not words. Give the .dic file beside it.")
    if is_spelling_dictionary(path):
        return read_dictionary(path, skipped)
    if get_extension(path) in lexicons.EXTENSIONS:
        return (entry[:2] for entry in lexicons.read_xml_lexicon(path))
    if is_workbook(path):
        return _parse_sheet(path, "\t", read_workbook(path), skipped)
    lines = read_lines(path, limit=MAX_LINE_LENGTH)
    sample = list(islice(lines, SAMPLE_LINES))
    lines = chain(sample, lines)
    if is_toolbox("".join(line for _, line in sample)):
        return (entry[:2] for entry in parse_lexicon(lines))
    return _parse_sheet(path, *split_rows(path, lines, multiline=True), skipped)


def _parse_sheet(path: Path, separator: str, rows: Iterator[Row], skipped: SkippedRows) -> Lines:
    rows = skipped.drop_comments(rows, "#")
    sample = list(islice(rows, SAMPLE_LINES))
    if sample and sample[0][1][0].isdigit() and any("/" in row[0] for _, row in sample):
        raise UnsupLemmaError(
            f"{format_path(path)} looks like a Hunspell dictionary. Give it a name that ends in "
            ".dic."
        )
    start, column = _find_header(sample) or (0, _find_column(path, sample))
    for line_number, _ in sample[: max(0, start - 1)]:
        skipped.add(SkipReason.HEADING, line_number)
    for line_number, row in chain(sample[start:], rows):
        # In a plain list, a space is part of a phrase, and a comma or a tab comes before a note.
        is_phrase = column is None and separator == " "
        yield line_number, " ".join(row) if is_phrase else get_cell(row, column or 0)


def _is_table(sample: Sequence[Row]) -> bool:
    return 2 * sum(any(row[1:]) for _, row in sample) > len(sample)


def _find_header(sample: Sequence[Row]) -> tuple[int, int | None] | None:
    """Return the index of the first row below the header, and the column if there are several."""
    is_table = _is_table(sample)
    for index, (_, row) in enumerate(sample):
        if not is_table or sum(map(bool, row)) > 1:  # a table's header may stand below a title
            names = [cell.lower() for cell in row]
            columns = [names.index(name) for name in HEADERS if name in names]
            return (index + 1, columns[0] if is_table else None) if columns else None
    return None


def _find_column(path: Path, sample: Sequence[Row]) -> int | None:
    """Without a header, it is the first column with letters. Any other must hold uppercase tags."""
    if not _is_table(sample):
        return None
    column = None
    for line_number, row in sample:
        indices = [index for index, cell in enumerate(row) if any(map(str.isalpha, cell))]
        if not indices:
            continue
        column = indices[0] if column is None else column
        if not all(
            index == column or (index > column and row[index].isupper()) for index in indices
        ):
            raise make_line_error(
                path,
                line_number,
                f"it is not clear which of {row} is the headword. Keep one word on each line, or "
                "add a header that calls its column 'headword'. Give forms and lemmas as "
                "--examples.",
            )
    return column
