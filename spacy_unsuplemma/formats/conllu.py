"""CoNLL-U, and CoNLL-U Plus, whose `global.columns` comment names its columns."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..io.reading import Encoding, Lines, make_line_error, read_lines
from ..text.normalize import HANGUL, has_number
from .records import Record

EXTENSIONS = (".conllu", ".conllup", ".cupt")
SIGNATURE = r"# *((sent_id|text|global\.columns) *=|newdoc|newpar)|(#.*\n)*1(-\d+)?(\t.*?){9}"
STANDARD_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
COLUMNS_COMMENT = re.compile(r"# *global\.columns *=(.*)")
SENTENCE_ID = re.compile(r"# *(?:sent_id|ref) *=(.*)")
MISSING = "_"
# How a dictionary distinguishes homonyms: volo#1, stát-2, bank¹, bank (2).
HOMONYM_NUMBER = re.compile(r"(?<=[^\d\s#_(-])(?:[ #_-]?[\d¹²³⁴-⁹]{1,2}| ?\(\d{1,2}\))\Z")
ARABIC_LETTER = re.compile("[\u0620-\u06d3]")


class Row(NamedTuple):
    line_number: int
    text: str  # with its line ending
    cells: list[str]  # empty for a comment or a blank line
    columns: dict[str, int]
    # False also for a range such as 3-4, an empty node such as 7.1, and an empty form.
    is_word: bool

    def get_cell(self, name: str) -> str:
        return self.cells[self.columns[name]] if name in self.columns else MISSING

    def format_with(self, name: str, value: str) -> str:
        """Return the line with `value` in the column `name`."""
        cells = self.cells.copy()
        cells[self.columns[name]] = value
        return "\t".join(cells) + self.text[len(self.text.rstrip("\r\n")) :]


def read_rows(path: Path, encoding: Encoding, required: tuple[str, ...] = ()) -> Iterator[Row]:
    return parse_rows(path, read_lines(path, encoding, newline=""), required)


def parse_rows(path: Path, lines: Lines, required: tuple[str, ...] = ()) -> Iterator[Row]:
    """Yield a row for each line. The file must have FORM and the columns in `required`."""
    columns = _parse_columns(path, 1, STANDARD_COLUMNS, required)
    for line_number, line in lines:
        # Without an ID column, a row may begin with the form `#`.
        if line.startswith("#" if "ID" in columns else "# "):
            if match := COLUMNS_COMMENT.match(line):
                columns = _parse_columns(path, line_number, match[1], required)
            yield Row(line_number, line, [], columns, False)
        elif line.isspace() or not line:
            yield Row(line_number, line, [], columns, False)
        else:
            cells = line.rstrip("\r\n").split("\t")
            if len(cells) != len(columns):
                raise make_line_error(
                    path,
                    line_number,
                    f"expected {len(columns)} columns with tabs between them, found {len(cells)}. "
                    "Check that the file is CoNLL-U, and whole.",
                )
            is_word = "ID" not in columns or cells[columns["ID"]].strip().isdigit()
            yield Row(line_number, line, cells, columns, is_word and cells[columns["FORM"]] != "")


def _parse_columns(
    path: Path, line_number: int, declaration: str, required: tuple[str, ...]
) -> dict[str, int]:
    names = declaration.upper().split()
    for name in ("FORM", *required, *names):
        if names.count(name) != 1:
            problem = f"global.columns must name {name} once. Correct it, or add that column."
            raise make_line_error(path, line_number, problem)
    return {name: index for index, name in enumerate(names)}


def read_sentence_rows(path: Path, encoding: Encoding) -> Iterator[tuple[list[Row], str]]:
    """Yield the rows of each sentence's words, and its `sent_id` or a later `ref`."""
    words, reference = list[Row](), ""
    for row in read_rows(path, encoding):
        if row.is_word:
            words.append(row)
        elif match := SENTENCE_ID.match(row.text):
            reference = match[1].strip()
        elif words and row.text.isspace():
            yield words, reference
            words, reference = [], ""
    if words:
        yield words, reference


def read_sentences(path: Path, encoding: Encoding) -> Lines:
    """Yield the line number of each sentence's first word, and its forms as a line of text."""
    for words, _ in read_sentence_rows(path, encoding):
        yield words[0].line_number, " ".join([row.get_cell("FORM") for row in words]) + "\n"


def read_forms(path: Path, encoding: Encoding) -> Iterator[Record]:
    """Yield each word, with its sentence's `sent_id` or a later `ref` as the reference."""
    reference = ""
    for row in read_rows(path, encoding):
        if row.is_word:
            yield Record(row.line_number, row.get_cell("FORM"), reference)
        elif match := SENTENCE_ID.match(row.text):
            reference = match[1].strip()
        elif row.text.isspace():
            reference = ""


def get_citation_form(form: str, lemma: str) -> str | None:
    """Return `lemma` without its segmentation and homonym number, or None if it is missing."""
    if lemma.isalpha():
        return lemma
    if not lemma or (lemma == MISSING and form != MISSING):
        return None
    if not has_number(form):
        lemma = HOMONYM_NUMBER.sub("", lemma)
    # A Korean lemma lists the form's morphemes, and that of a Persian verb its two stems.
    for mark, script in ("+", HANGUL), ("#", ARABIC_LETTER):
        if mark not in form and script.search(lemma):
            lemma = lemma.split(mark)[0] or lemma
    for mark in "+#_=":  # between the parts of a compound in Hungarian, Finnish and Estonian
        if mark not in form:
            lemma = lemma.replace(mark, "") or lemma
    return lemma


def is_unclear_lemma(form: str, lemma: str) -> bool:
    """Whether `lemma` is a tagger's list of alternatives, or its placeholder for an OOV word."""
    is_placeholder = lemma.strip("<>") == "unknown" or lemma.lower() == "<unk>"
    return ("|" in lemma and "|" not in form) or (is_placeholder and "unk" not in form.lower())
