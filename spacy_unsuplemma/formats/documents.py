"""Running text, whatever the format of the file that holds it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path

from ..errors import UnsupLemmaError
from ..io.paths import drop_repeated_files, expand_paths
from ..io.reading import (
    Encoding,
    Lines,
    format_path,
    get_extension,
    make_line_error,
    read_chunks,
    read_lines,
)
from . import conllu
from .jsonl import get_reference, read_records
from .records import Record
lazy from .csv_text import read_csv_text
lazy from .elan import read_elan
lazy from .flextext import read_flextext
lazy from .html import read_html
lazy from .toolbox import read_toolbox_text
lazy from .xml import read_xml

EXTENSIONS = {
    "text": (),
    "jsonl": (".jsonl", ".ndjson", ".json"),
    "csv": (".csv", ".tsv"),
    "conllu": conllu.EXTENSIONS,
    "xml": (".xml", ".tei"),
    "html": (".html", ".htm", ".xhtml"),
    "flextext": (".flextext",),
    "eaf": (".eaf",),
    "toolbox": (".tbt",),
}
RECORD_FORMATS = "jsonl", "csv", "flextext", "eaf", "toolbox"
# The extension gives way to these: a CSV without a header is prose, and field formats are XML.
REFINEMENTS = {"csv": ("text",), "xml": ("flextext", "eaf")}
FORMAT_BY_EXTENSION = {suffix: name for name in EXTENSIONS for suffix in EXTENSIONS[name]}
# How the other formats begin, and prose does not. A lone `<unk>` before a sentence is prose.
SIGNATURES = {
    "jsonl": r'(\[\s*)?\{\s*"[^"\n]*"\s*:|[\[{]\s*\Z',
    "conllu": conllu.SIGNATURE,
    "flextext": r"<(?s:.{0,1000})<interlinear-text",
    "eaf": r"(<\?(?s:.{0,1000}))?<ANNOTATION_DOCUMENT",
    "toolbox": r"\\(_sh|ref) |\\id .*\s+(\\.*\s+){0,20}\\ref ",
    "html": r"(?i:<!doctype html|<(html|head|body|div|p|h\d)[\s>])",
    "xml": r"<(\?xml|!--|!DOCTYPE|[^\W\d][\w:.-]*(\s+[\w:-]+=|/?>\s*(\n|\Z)|>(?s:.*)</\w))",
    "csv": r'(?i:("?\w*"?[,;\t])+"?text"?([,;\t]"?\w+"?)*\n|"?text"?([,;\t]"?\w+"?)+\n)',
}
_search_letter = re.compile(r"[^\W\d_]").search

# A line number, and text that begins on that line and ends between words.
Passage = tuple[int, str]


@dataclass(frozen=True)
class Document:
    path: Path
    format: str | None  # None for prose, unless it has the signature of another format
    encoding: Encoding
    field: str | None = None  # the tier, field or column to read

    @property
    def is_prose(self) -> bool:
        return self.format in (None, "text")

    @property
    def is_tokenized(self) -> bool:
        return self.format == "conllu"

    @property
    def has_records(self) -> bool:
        return self.format in RECORD_FORMATS

    @property
    def text_field(self) -> str:
        """The field of JSON Lines or CSV that holds the text."""
        return self.field or "text"

    def read_passages(self, by_line: bool = False) -> Lines:
        """Yield prose in chunks of bounded size, or else each record, sentence or block."""
        if self.is_prose:
            return self._check_signature(read_chunks(self.path, self.encoding, by_line))
        if self.has_records:
            return ((record.line, record.text + "\n") for record in self._read_records())
        if self.format == "conllu":
            return conllu.read_sentences(self.path, self.encoding)
        return (block[:2] for block in self.read_blocks())

    def read_lines(self) -> Lines:
        """As `read_passages`, but yield prose in whole lines."""
        if self.is_prose:
            return self._check_signature(read_lines(self.path, self.encoding))
        return self.read_passages()

    def read_texts(self) -> Iterator[Iterable[Record]]:
        """Yield the passages of each continuous text: a record, or else the whole file.

        Within a passage, a newline stands only where the file has one, so each word's line can be
        counted. If the file is tokenized, each passage is one token.
        """
        if self.has_records:
            for line, text, reference in self._read_records():
                yield [Record(line, text.replace("\n", " "), reference)]
        elif self.is_tokenized:
            yield conllu.read_forms(self.path, self.encoding)
        elif self.is_prose:
            yield starmap(Record, self.read_passages())
        else:
            yield self.read_blocks(by_line=True)

    def _read_records(self) -> Iterator[Record]:
        path, encoding, field = self.path, self.encoding, self.text_field
        if self.format == "jsonl":
            return (
                Record(line, record[field], get_reference(record)) if record else Record(line, "")
                for line, _, record in read_records(path, encoding, field)
            )
        if self.format == "csv":
            return read_csv_text(path, encoding, field)
        if self.format == "flextext":
            return read_flextext(path, encoding, self.field)
        return (read_elan if self.format == "eaf" else read_toolbox_text)(
            path, encoding, self.field
        )

    def read_blocks(self, by_line: bool = False) -> Iterator[Record]:
        """Yield the blocks of XML or HTML."""
        return (read_xml if self.format == "xml" else read_html)(self.path, self.encoding, by_line)

    def _check_signature(self, passages: Lines) -> Lines:
        """Yield `passages`, unless the first text has the signature of another format."""
        for line_number, text in passages:
            start = text.lstrip()
            for name, signature in SIGNATURES.items() if start and self.format is None else ():
                if re.match(signature, start[:10_000]):
                    raise make_line_error(
                        self.path,
                        line_number + text.count("\n", 0, len(text) - len(start)),
                        f"this looks like {name}, not prose. Add --input-format {name}, or "
                        "--input-format text to read it as it stands.",
                    )
            yield line_number, text
            if start:
                yield from passages


def find_documents(
    paths: Iterable[Path],
    input_format: str | None,
    encoding: Encoding,
    field: str | None,
    seen: set[object] | None = None,
) -> list[Document]:
    """List the files under `paths`. Given a set `seen`, list each file only once."""
    if input_format is not None and input_format not in EXTENSIONS:
        raise UnsupLemmaError(
            f"There is no --input-format {input_format!r}. Use {', '.join(EXTENSIONS)}."
        )
    files = expand_paths(paths)
    files = files if seen is None else drop_repeated_files(files, seen)
    documents = [Document(file, _get_format(file, input_format), encoding, field) for file in files]
    if field is not None and documents and not any(document.has_records for document in documents):
        raise UnsupLemmaError(
            f"--field needs one of the formats {', '.join(RECORD_FORMATS)}. Drop it, or give the "
            f"format of {format_documents(documents)} with --input-format."
        )
    return documents


def _get_format(path: Path, input_format: str | None) -> str | None:
    name = FORMAT_BY_EXTENSION.get(get_extension(path), input_format)
    return input_format if input_format in REFINEMENTS.get(name or "", ()) else name


def read_corpus(
    paths: Iterable[Path], input_format: str | None, encoding: Encoding, field: str | None
) -> Iterator[tuple[Document, Passage]]:
    """Yield the passages of each distinct file. Each of `paths` must contain a word."""
    seen: set[object] = set()
    # Listed first, so that a misspelt path is found before the long work.
    groups = [(path, find_documents([path], input_format, encoding, field, seen)) for path in paths]
    for path, documents in groups:
        has_words = not documents
        for document in documents:
            line_number, text = 1, "\n"
            for line_number, text in document.read_passages():
                has_words = has_words or bool(_search_letter(text))
                yield document, (line_number, text)
            if not text.endswith("\n"):
                yield document, (line_number, "\n")
        if not has_words:
            raise make_no_words_error(format_path(path))


def format_documents(documents: Sequence[Document]) -> str:
    if len(documents) == 1:
        return format_path(documents[0].path)
    return f"the {len(documents):,} files"


def make_no_words_error(name: str) -> UnsupLemmaError:
    return UnsupLemmaError(
        f"There are no words in {name}. Check the path, or the command that wrote it."
    )
