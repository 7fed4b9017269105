"""Labelling files as a stream."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ..errors import UnsupLemmaError
from ..formats import jsonl
from ..formats.delimited import format_rows
from ..formats.documents import Document
from ..formats.segmentation import Segmenter
from ..io.reading import format_path
from ..lemmatizer import Lemmatizer
from ..model.memo import Memo
from . import annotation
from .workers import batch_by_length, start_workers

FORMATS = "text", "tsv", "jsonl"
# A command may use more memory than a long-running service: about 200 MB when full.
CACHED_CHUNKS = 1_000_000
# The characters that a worker gets at a time.
BATCH_LENGTH = 1 << 19


class Piece(NamedTuple):
    """A part of a document that can be labelled independently."""

    document: Document
    format_name: str  # of the output
    line_number: int
    text: str
    record: Any = None  # the parsed line of JSON Lines


def label_documents(
    lemmatizer: Lemmatizer,
    documents: Sequence[Document],
    format_name: str | None,
    worker_count: int,
    overwrite: bool = False,
) -> Iterator[str]:
    """Yield the output in parts. `format_name` defaults to each input's, or else to text."""
    if format_name not in (None, *FORMATS, *annotation.FORMATS):
        names = ", ".join([*FORMATS, *annotation.FORMATS])
        raise UnsupLemmaError(f"There is no format {format_name!r}. Use {names}.")
    annotator = annotation.Annotator(lemmatizer, overwrite)
    if format_name in annotation.FORMATS:
        yield from annotator.annotate(documents, format_name)
        return
    for is_tokenized, group in groupby(documents, lambda document: document.is_tokenized):
        if is_tokenized and format_name is None:
            yield from annotator.annotate(list(group), "conllu")
        else:
            pieces = (piece for document in group for piece in _read_pieces(document, format_name))
            yield from _label_pieces(lemmatizer, pieces, worker_count)


def _label_pieces(
    lemmatizer: Lemmatizer, pieces: Iterable[Piece], worker_count: int
) -> Iterator[str]:
    if worker_count == 1:
        yield from map(PieceLabeler(lemmatizer).label_piece, pieces)
        return
    with start_workers(worker_count, PieceLabeler, lemmatizer) as map_batches:
        batches = batch_by_length(pieces, lambda piece: len(piece.text), BATCH_LENGTH)
        yield from map_batches(PieceLabeler.label_batch, batches)


def _read_pieces(document: Document, format_name: str | None) -> Iterator[Piece]:
    path, encoding = document.path, document.encoding
    format_name = format_name or (document.format if document.format in FORMATS else "text")
    if document.is_tokenized:
        raise UnsupLemmaError(
            f"{format_path(path)} is CoNLL-U, which is written as CoNLL-U or VRT. Drop --format."
        )
    elif format_name == document.format == "jsonl":
        for line_number, line, record in jsonl.read_records(path, encoding, document.text_field):
            yield Piece(document, format_name, line_number, line, record)
    elif format_name == "jsonl":
        for line_number, line in document.read_lines():
            yield Piece(document, format_name, line_number, line.rstrip("\n"))
    else:
        line_number, text = 1, "\n"
        # A pipe is read by the line, so that each line's output is not delayed.
        for line_number, text in document.read_passages(by_line=not path.is_file()):
            if document.has_records:  # one line for each record
                text = " ".join(text[:-1].splitlines()) + "\n"
            yield Piece(document, format_name, line_number, text)
        if not text.endswith("\n"):
            yield Piece(document, format_name, line_number, "\n")


class PieceLabeler:
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer, self._tokenizer = lemmatizer, lemmatizer.tokenizer
        self._segment = Segmenter(lemmatizer.lang, lemmatizer.table.forms)
        self._text = Memo(self._format_text_chunk, CACHED_CHUNKS)
        self._tsv = Memo(self._format_tsv_chunk, CACHED_CHUNKS)
        self._tokens = Memo(self._tokenizer.split)

    def label_batch(self, pieces: Iterable[Piece]) -> str:
        return "".join(map(self.label_piece, pieces))

    def label_piece(self, piece: Piece) -> str:
        document, format_name, line_number, text, _ = piece
        if format_name == "jsonl":
            return self._format_record(piece)
        # A line break is made a chunk of its own, so that the words beside it are cached.
        chunks = self._segment(document, line_number, text).replace("\n", " \n ").split(" ")
        if format_name == "tsv":
            return "".join(map(self._tsv.__getitem__, chunks))
        return " ".join(map(self._text.__getitem__, chunks)).replace(" \n ", "\n")

    def _format_text_chunk(self, chunk: str) -> str:
        if chunk.isalpha():
            return self._lemmatizer.label(chunk)
        if core := self._tokenizer.get_bare_word(chunk):
            return chunk.replace(core, self._text[core])
        parts = re.split(r"(\s+)", chunk) if not chunk.isprintable() else [chunk]
        tokens = (t for p in parts if p for t in ([p] if p.isspace() else self._tokenizer.split(p)))
        return "".join(self._lemmatizer.stemWords(tokens))

    def _format_tsv_chunk(self, chunk: str) -> str:
        if chunk == "\n":
            return chunk
        if chunk.isalpha():
            return f"{chunk}\t{self._lemmatizer.label(chunk)}\n"
        tokens = (token for part in chunk.split() for token in self._tokenizer.split(part))
        return format_rows(((token, self._lemmatizer(token)) for token in tokens), "\t")

    def _format_record(self, piece: Piece) -> str:
        document, _, line_number, line, record = piece
        if document.format == "jsonl" and record is None:
            return "\n"
        text = record[document.text_field] if record else line
        chunks = self._segment(document, line_number, text).split()
        tokens = [token for chunk in chunks for token in self._tokens[chunk]]
        # Named so as not to replace a record's own `tokens` or `labels`.
        fields = {"lemma_tokens": tokens, "lemma_clusters": self._lemmatizer.stemWords(tokens)}
        if record:
            return jsonl.set_fields(line, record, fields)
        return jsonl.format_record({"text": line, **fields})
