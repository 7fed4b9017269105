"""Forms with their lemmas: annotated text, inflection tables, a lexicon, or a sheet."""

import re
from collections.abc import Iterator
from enum import Enum
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..io.reading import UTF8_ONLY, Encoding, Lines, get_extension, make_line_error, read_lines
from . import conllu, lexicons, toolbox
from .delimited import MAX_LINE_LENGTH, SAMPLE_LINES, Row, split_rows
from .flextext import read_glossed_words
from .label_checks import check_column_order, check_similarity
from .label_sheet import Entry, Header, find_header, read_entries
from .records import LexiconEntry
from .sheets import is_workbook
from .skipped import SkippedRows
from .unimorph import is_unimorph, read_inflections
from .xlsx import read_workbook

COUNT_HEADERS = ("count", "frequency")


class ExampleFormat(Enum):
    CONLLU = "CoNLL-U"
    UNIMORPH = "UniMorph's lemmas, forms and tags"
    ROWS = "rows of form and lemma"  # without a header
    COLUMNS = "columns of forms and lemmas"
    REVIEWED = "a reviewed sheet"
    FLEXTEXT = "glossed FLEx text"
    LEXICON = "a lexicon's inflected forms"

    @property
    def is_running_text(self) -> bool:
        return self in (ExampleFormat.CONLLU, ExampleFormat.FLEXTEXT)


class Example(NamedTuple):
    """As the file has it: the form may be a non-word, and a lemma of CoNLL-U may be missing."""

    line: int
    form: str
    lemma: str
    uses: int = 1
    tag: str = conllu.MISSING
    is_typo: bool = False


class ExampleFile(NamedTuple):
    format: ExampleFormat
    examples: Iterator[Example]
    first_line: str = ""


class Fingerprint:
    """A hash of forms and lemmas in order. Comments, compression and line ends do not change it."""

    def __init__(self) -> None:
        self._digest = sha256()

    def add(self, form: str, lemma: str) -> None:
        self._digest.update(f"{form}\t{lemma}\n".encode())

    def __str__(self) -> str:
        return self._digest.hexdigest()[:16]


def read_examples(path: Path, skipped: SkippedRows, encoding: Encoding = UTF8_ONLY) -> ExampleFile:
    """The file is opened only once, because it may be a pipe."""
    if is_workbook(path):
        return _parse_sheet(path, read_workbook(path), skipped)
    if get_extension(path) == ".flextext":
        return ExampleFile(ExampleFormat.FLEXTEXT, (Example(*x) for x in read_glossed_words(path)))
    if get_extension(path) in lexicons.EXTENSIONS:
        return ExampleFile(
            ExampleFormat.LEXICON, _parse_lexicon(path, lexicons.read_xml_lexicon(path))
        )
    lines = read_lines(path, encoding, limit=MAX_LINE_LENGTH)
    sample = list(islice(lines, SAMPLE_LINES))
    start = "".join(line for _, line in sample).lstrip()
    lines = chain(sample, lines)
    if get_extension(path) in conllu.EXTENSIONS or re.match(conllu.SIGNATURE, start):
        first_line = start.partition("\n")[0]
        return ExampleFile(ExampleFormat.CONLLU, _parse_conllu(path, lines), first_line)
    if toolbox.is_toolbox(start):
        return ExampleFile(
            ExampleFormat.LEXICON, _parse_lexicon(path, toolbox.parse_lexicon(lines))
        )
    return _parse_sheet(path, split_rows(path, lines, multiline=True)[1], skipped)


def _parse_conllu(path: Path, lines: Lines) -> Iterator[Example]:
    """A multiword token has no lemma, so its words are the examples."""
    for row in conllu.parse_rows(path, lines, required=("LEMMA",)):
        if row.is_word:
            form, lemma, tag, features = map(row.get_cell, ("FORM", "LEMMA", "UPOS", "FEATS"))
            yield Example(row.line_number, form, lemma, 1, tag, "Typo=Yes" in features)


def _parse_lexicon(path: Path, entries: Iterator[LexiconEntry]) -> Iterator[Example]:
    """A form with a hyphen at either end is only an affix."""
    pairs: dict[tuple[str, str], None] = {}
    for line_number, headword, inflections in entries:
        lemma = headword.strip("-")
        for form in inflections:
            if form and form == form.strip("-~"):
                pairs[form, lemma] = None
                yield Example(line_number, form, lemma)
    check_similarity(path, pairs)


def _parse_sheet(path: Path, rows: Iterator[Row], skipped: SkippedRows) -> ExampleFile:
    header, rows = find_header(path, rows, skipped)
    sample = list(islice(rows, SAMPLE_LINES))
    rows = chain(sample, rows)
    if not header.names and is_unimorph(sample):
        inflections = read_inflections(path, rows, skipped)
        return ExampleFile(ExampleFormat.UNIMORPH, (Example(*fields) for fields in inflections))
    examples = _parse_entries(path, read_entries(path, rows, header, skipped), header)
    if header.holds_answers:
        return ExampleFile(ExampleFormat.REVIEWED, examples)
    return ExampleFile(ExampleFormat.COLUMNS if header.names else ExampleFormat.ROWS, examples)


def _parse_entries(path: Path, entries: Iterator[Entry], header: Header) -> Iterator[Example]:
    pairs: dict[tuple[str, str], None] = {}
    for entry in entries:
        if entry.label:
            pairs[entry.form, entry.label] = None
            yield Example(entry.line, entry.form, entry.label, _parse_count(path, entry))
    if not header.names:
        check_column_order(path, pairs)
    check_similarity(path, pairs)


def _parse_count(path: Path, entry: Entry) -> int:
    cell = next(filter(None, map(entry.get_cell, COUNT_HEADERS)), "1")
    # pandas writes 3 as 3.0 in a column that has an empty cell.
    if not (match := re.fullmatch(r"([1-9]\d{0,14})(\.0)?", cell)):
        problem = f"{cell!r} is not a count. Give a whole number from 1, in digits only."
        raise make_line_error(path, entry.line, problem)
    return int(match[1])
