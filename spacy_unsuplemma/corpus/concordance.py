"""Concordance: each occurrence of any form of a word, in context."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from itertools import accumulate, batched
from operator import itemgetter
from random import Random
from typing import NamedTuple

from ..errors import UnsupLemmaError
from ..formats.delimited import FORMULA
from ..formats.documents import Document
from ..formats.records import Record
from ..formats.segmentation import Segmenter
from ..io.external_sort import sort_batches
from ..io.reading import format_path
from ..lemmatizer import Lemmatizer
from ..model.memo import Memo
from ..progress import logger
from ..text.terminal import columns, first_columns, last_columns, visible
from ..text.tokens import EDGES
from .lemmatize import CACHED_CHUNKS

# Marks take no column of their own, so a column of context may need this many characters.
CHARACTERS_PER_COLUMN = 4
# The widths reserved for a line number and a reference. A longer one narrows the context.
LINE_DIGITS, REFERENCE_WIDTH = 6, 16
# Context has single spaces only, so two spaces delimit the word.
GAP = "  "
FORMS_SHOWN = 5
HEADER = "file", "line", "reference", "left", "form", "right"
# How many hits are sorted in memory. The rest are spilled to disk.
SORT_BATCH_SIZE = 50_000

# Where a token begins and ends in a string.
Span = tuple[int, int]


class Hit(NamedTuple):
    file: str
    line: int
    reference: str
    before: str
    form: str
    after: str


def _list_words(context: str) -> list[str]:
    words = (chunk.strip(EDGES) for chunk in context.casefold().split())
    return list(filter(None, words))


SORT_KEYS = {
    "left": lambda hit: _list_words(hit.before)[::-1],
    "right": lambda hit: _list_words(hit.after),
}


def sort_hits(hits: Iterable[Hit], side: str) -> Iterator[Hit]:
    """Sort by the nearest word on `side`, then by the next, ignoring case and punctuation."""
    return sort_batches(batched(hits, SORT_BATCH_SIZE), SORT_KEYS[side])


def sample_hits(hits: Iterable[Hit], count: int) -> list[Hit]:
    """Return a uniform sample in text order. It is the same in every run, so it can be cited."""
    rng = Random(0)
    drawn = nsmallest(count, ((rng.random(), index, hit) for index, hit in enumerate(hits)))
    return [hit for _, _, hit in sorted(drawn, key=itemgetter(1))]


class Concordance:
    def __init__(self, lemmatizer: Lemmatizer, word: str, width: int, is_label: bool) -> None:
        self._lemmatizer, self._tokenizer = lemmatizer, lemmatizer.tokenizer
        self._word = word.strip()
        self.label = self._find_label(is_label)
        self._is_word = any(map(str.isalpha, self.label))
        self._width = width
        self._segment = Segmenter(lemmatizer.lang, lemmatizer.table.forms)
        self._spans = Memo(self._find_in_chunk, CACHED_CHUNKS)
        self.hit_count = 0

    def _find_label(self, is_label: bool) -> str:
        """With examples or overrides, a word may be a label and yet have another label."""
        lemmatizer, table = self._lemmatizer, self._lemmatizer.table
        label, row = lemmatizer(self._word), table.rows.get(table.normalizer.key(self._word))
        if row is None or table.spellings[row] == label:
            return label
        is_also_label = row in table.heads(lemmatizer.level)
        if is_label and not is_also_label:
            raise UnsupLemmaError(
                f"No word has the label {self._word!r}: it is a form of {label!r}. Search for that "
                "label, or drop --lemma."
            )
        if is_also_label and not is_label:
            logger.warning(
                f"Searching for the label {label!r}, which the form {self._word!r} has. For the "
                f"other words that have the label {self._word!r}, add --lemma."
            )
        return table.spellings[row] if is_label else label

    def find_hits(self, documents: Sequence[Document]) -> Iterator[Hit]:
        """Yield the hits in text order."""
        self._check_word(documents)
        for document in documents:
            for text in document.read_texts():
                for hit in self._find_hits(document, text):
                    self.hit_count += 1
                    yield hit

    def format_lines(self, hits: Iterable[Hit], documents: Sequence[Document]) -> Iterator[str]:
        """Yield a line for each hit, with the word aligned in one column."""
        names = {format_path(document.path): _format_name(document) for document in documents}
        indent = max(map(columns, names.values())) + len(":") + LINE_DIGITS + len(GAP) + self._width
        if not all(document.is_prose for document in documents):
            indent += REFERENCE_WIDTH
        for hit in hits:
            location = " ".join([f"{names[hit.file]}:{hit.line}", *visible(hit.reference).split()])
            yield self._format_hit(location + GAP, hit, indent)

    def make_rows(self, hits: Iterable[Hit]) -> Iterator[Sequence[str | int]]:
        yield HEADER
        for hit in hits:
            before = last_columns(visible(hit.before).rstrip(), self._width)
            yield (
                *hit[:3],
                before,
                hit.form,
                first_columns(visible(hit.after).lstrip(), self._width),
            )

    def describe_no_hits(self, location: str) -> str:
        table, label = self._lemmatizer.table, self.label
        heads = zip(table.spellings, table.heads(self._lemmatizer.level), strict=True)
        forms = [form for form, head in heads if table.spellings[head] == label] or [self._word]
        return visible(
            f"No form of {self._word!r} occurs in {location}. Its forms are the words with the "
            f"label {label!r}, such as {', '.join(forms[:FORMS_SHOWN])}."
        )

    def _check_word(self, documents: Sequence[Document]) -> None:
        tokens = [token for chunk in self._word.split() for token in self._tokenizer.split(chunk)]
        # A token of CoNLL-U may hold a space or a stop.
        if not tokens or (len(tokens) > 1 and not any(d.is_tokenized for d in documents)):
            raise UnsupLemmaError(
                f"WORD must be one word, but {self._word!r} is {len(tokens)} tokens. Give one "
                "word, and then the files."
            )

    def _format_hit(self, location: str, hit: Hit, indent: int) -> str:
        available_width = max(0, indent - columns(location))
        before = last_columns(visible(hit.before).rstrip(), min(available_width, self._width))
        after = first_columns(visible(hit.after).lstrip(), self._width)
        padding = " " * (available_width - columns(before))
        return f"{location}{padding}{before}{GAP}{visible(hit.form)}{GAP}{after}".rstrip() + "\n"

    def _find_hits(self, document: Document, text: Iterable[Record]) -> Iterator[Hit]:
        context_length = CHARACTERS_PER_COLUMN * (self._width + 1)
        find = self._find_in_token if document.is_tokenized else self._spans.__getitem__
        buffer = ""  # the latest text, with one space after each chunk
        # The line, the span in `buffer` and the reference of each hit that lacks right context.
        pending: deque[tuple[int, int, int, str]] = deque()

        def pop_hit() -> Hit:
            line, start, end, reference = pending.popleft()
            before = buffer[max(0, start - context_length) : start]
            form, after = buffer[start:end], buffer[end : end + context_length]
            return Hit(format_path(document.path), line, reference, before, form, after)

        for line, chunks, reference in self._split_lines(document, text):
            if any(map(find, chunks)):
                offset = len(buffer)
                for chunk in chunks:
                    for start, end in find(chunk):
                        pending.append((line, offset + start, offset + end, reference))
                    offset += len(chunk) + 1
            buffer += " ".join(chunks) + " "
            while pending and pending[0][2] + context_length <= len(buffer):
                yield pop_hit()
            if not pending:
                buffer = buffer[-context_length:]
            elif (cut := pending[0][1] - context_length) > context_length:
                buffer = buffer[cut:]
                pending = deque((n, start - cut, end - cut, ref) for n, start, end, ref in pending)
        while pending:
            yield pop_hit()

    def _split_lines(
        self, document: Document, text: Iterable[Record]
    ) -> Iterator[tuple[int, list[str], str]]:
        for number, passage, reference in text:
            if document.is_tokenized:
                yield number, [passage], reference
                continue
            lines = self._segment(document, number, passage).split("\n")
            for line, chunks in enumerate(map(str.split, lines), number):
                if chunks:
                    yield line, chunks, reference

    def _find_in_token(self, token: str) -> tuple[Span, ...]:
        return ((0, len(token)),) if self._lemmatizer(token) == self.label else ()

    def _find_in_chunk(self, chunk: str) -> tuple[Span, ...]:
        if chunk.isalpha():  # the chunks are cached, so the labels need not be
            return ((0, len(chunk)),) if self._lemmatizer.label(chunk) == self.label else ()
        if (
            self._is_word
            and (word := self._tokenizer.get_bare_word(chunk))
            and not self._spans[word]
        ):
            return ()  # the rest of the chunk is punctuation
        tokens = self._tokenizer.split(chunk)
        return tuple(
            (end - len(token), end)
            for token, end in zip(tokens, accumulate(map(len, tokens)), strict=True)
            if self._lemmatizer(token) == self.label
        )


def _format_name(document: Document) -> str:
    """The file's name begins the line, where a spreadsheet would run `=a.txt` as a formula."""
    name = visible(format_path(document.path))
    return f"./{name}" if FORMULA.match(name) else name
