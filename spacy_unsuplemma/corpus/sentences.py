"""Any document as sentences of tokens, for the formats that have a token on each line."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..formats import conllu
from ..formats.documents import Document
from ..formats.records import Record
from ..formats.segmentation import Segmenter
from ..text.normalize import pattern

# A sentence is cut after this many chunks, so that memory is bounded.
MAX_CHUNKS = 1000
# A chunk that may end a sentence. An initial such as `J.` does not.
SENTENCE_END = r"(?!\p{Lu}\.\Z).*[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}\"']*\Z"
_search_alphanumeric = re.compile(r"[^\W_]").search


class Sentence(NamedTuple):
    chunks: list[str]  # the stretches between white space, or the tokens of a tokenized file
    reference: str
    lemmas: list[str] | None = None  # those of a tokenized file


def read_sentences(document: Document, segment: Segmenter) -> Iterator[Sentence]:
    if document.is_tokenized:
        for words, reference in conllu.read_sentence_rows(document.path, document.encoding):
            forms = [row.get_cell("FORM") for row in words]
            yield Sentence(forms, reference, [row.get_cell("LEMMA") for row in words])
    elif document.is_prose or document.has_records:
        for text in document.read_texts():
            yield from _split_sentences(document, text, segment)
    else:
        for block in document.read_blocks():
            yield from _split_sentences(document, [block], segment)


def _split_sentences(
    document: Document, passages: Iterable[Record], segment: Segmenter
) -> Iterator[Sentence]:
    """Split at an empty line, and at a stop or a line's end unless a lowercase letter follows."""
    ends_sentence, chunks, reference, line_breaks = pattern(SENTENCE_END).match, list[str](), "", 0
    for line_number, text, reference in passages:
        for index, line in enumerate(segment(document, line_number, text).split("\n")):
            line_breaks += index > 0
            for chunk in line.split():
                if chunks and (
                    line_breaks or not chunks[-1][-1].isalpha() or len(chunks) >= MAX_CHUNKS
                ):
                    start = _search_alphanumeric(chunk)
                    may_begin = start is not None and not start[0].islower()
                    is_after_end = line_breaks or ends_sentence(chunks[-1])
                    if (may_begin and is_after_end) or line_breaks > 1 or len(chunks) >= MAX_CHUNKS:
                        yield Sentence(chunks, reference)
                        chunks = []
                chunks.append(chunk)
                line_breaks = 0
    if chunks:
        yield Sentence(chunks, reference)
