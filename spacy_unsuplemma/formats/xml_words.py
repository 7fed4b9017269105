"""The same XML document with each word in `<w lemma="...">`. All other bytes are copied."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from ..io.reading import Encoding, read_chunks
from ..text.tokens import Tokenizer
from .blocks import HYPHENS, MAX_BLOCK_LENGTH
from .charset import parse_declaration
from .xml import TOKEN_ELEMENTS, TextParser

TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")
ATTRIBUTE = re.compile(rb"""\s([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
DECLARED_ENCODING = re.compile(r"""\A(<\?xml[^>]*encoding\s*=\s*["'])(?!(?i:utf-8)["'])[^"']*""")


@dataclass(eq=False)
class _Node:
    """An element, with the byte offsets at which its start tag and its end tag begin and end."""

    parent: Any
    prefix: str
    opening: tuple[int, int]
    closing: tuple[int, int] = (-1, -1)
    depth: int = 0
    token: _Node | None = None  # the token element that it is, or lies in
    parts: list[str] = field(default_factory=list)  # of a token element's text


class _Run(NamedTuple):
    """Text from `start` to `end`. An entity is not literal, and no tag can go inside it."""

    text: str
    start: int
    end: int
    is_literal: bool
    node: _Node


class _RunCollector:
    """Takes the place of a `BlockBuilder`, and keeps the offsets of a block's text."""

    def __init__(self, parser: _WordParser) -> None:
        self._parser, self._runs = parser, list[_Run]()
        self._is_joining, self._length = False, 0

    def add_text(self, text: str, line_number: int) -> None:
        if (run := self._parser.make_run(text)) is None:
            return
        if self._is_joining:
            stripped = text.lstrip()
            skipped = len(text.encode()) - len(stripped.encode())
            run, self._is_joining = (
                run._replace(text=stripped, start=run.start + skipped),
                not stripped,
            )
        self._runs.append(run)
        self._length += len(text)
        if self._length > MAX_BLOCK_LENGTH and text[-1].isspace():
            self.end_block()

    def add_space(self) -> None:
        if self._runs and not self._is_joining:
            self._runs.append(self._runs[-1]._replace(text=" "))

    def join_word(self) -> None:
        while self._runs:
            run = self._runs.pop()
            if kept := run.text.rstrip().rstrip(HYPHENS).rstrip():
                self._runs.append(run._replace(text=kept))
                break
        self._is_joining = True

    def end_block(self) -> None:
        if runs := [run for run in self._runs if run.text]:
            self._parser.wrap_words(runs)
        self._runs, self._length = [], 0

    def pop_blocks(self) -> list[Any]:
        return []

    def set_reference(self, reference: str) -> None:
        pass


class _WordParser(TextParser):
    def __init__(
        self, path: Path, tokenizer: Tokenizer, get_lemma: Callable[[str], str], overwrite: bool
    ) -> None:
        super().__init__(path, lambda: _RunCollector(self))
        self._tokenizer, self._get_lemma, self._overwrite = tokenizer, get_lemma, overwrite
        self._node = _Node(None, "", (0, 0))
        # The bytes from `_offset` on, their edits, and the offset up to which those are final.
        self._raw, self._offset, self._final_offset = bytearray(), 0, 0
        self._edits: list[tuple[int, int, str]] = []
        self._is_in_cdata = False
        self._parser.StartCdataSectionHandler = lambda: setattr(self, "_is_in_cdata", True)
        self._parser.EndCdataSectionHandler = lambda: setattr(self, "_is_in_cdata", False)

    def rewrite(self, chunk: str) -> str:
        """Parse `chunk`, and return the output that is complete. An empty one ends the document."""
        self._raw += chunk.encode()
        self.feed(chunk)
        limit = self._final_offset if chunk else self._offset + len(self._raw)
        # At one offset, an end tag comes before a start tag.
        self._edits.sort(key=lambda edit: (edit[0], not edit[2].startswith("</")))
        parts, position = list[str](), 0
        while (count := len(parts) // 2) < len(self._edits) and self._edits[count][1] <= limit:
            start, end, text = self._edits[count]
            parts += [self._raw[position : start - self._offset].decode(), text]
            position = end - self._offset
        del self._edits[:count]
        parts.append(self._raw[position : limit - self._offset].decode())
        del self._raw[: limit - self._offset]
        self._offset = limit
        return "".join(parts)

    def _find_tag(self) -> tuple[int, int]:
        """Return the span of the current tag, which is empty if an entity gave the tag."""
        start = self._parser.CurrentByteIndex
        match = TAG.match(self._raw, start - self._offset)
        return start, match.end() + self._offset if match else start

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        super()._start_element(tag, attributes)
        parent, (prefix, colon, name) = self._node, tag.rpartition(":")
        self._node = _Node(parent, prefix + colon, self._find_tag(), depth=parent.depth + 1)
        is_token = name.lower() in TOKEN_ELEMENTS and not (name == "pc" and parent.token)
        self._node.token = self._node if is_token else parent.token

    def _end_element(self, tag: str) -> None:
        node, self._node = self._node, self._node.parent
        node.closing = self._find_tag()
        word = "".join("".join(node.parts).split())
        if word and tag != f"{node.prefix}pc" and node.opening[0] < node.opening[1]:
            start, end = (offset - self._offset for offset in node.opening)
            attribute = f' lemma="{escape(self._get_lemma(word))}"'
            old = next(
                (x for x in ATTRIBUTE.finditer(self._raw, start, end) if x[1] == b"lemma"), None
            )
            if old is None or self._overwrite or old[0].endswith((b'""', b"''")):
                start, end = old.span() if old else (end - 1, end - 1)
                self._edits.append((start + self._offset, end + self._offset, attribute))
        super()._end_element(tag)

    def _end_block(self, builder: Any) -> None:
        super()._end_block(builder)
        if builder is self._main and not self._node.token:
            self._final_offset = self._parser.CurrentByteIndex

    def make_run(self, text: str) -> _Run | None:
        """Return None for the text of a token element, which needs no new element."""
        node, start = self._node, self._parser.CurrentByteIndex
        if node.token:
            node.token.parts.append(text)
            return None
        if self._is_in_cdata:
            return _Run(" ", start, start, False, node)
        is_literal = self._raw[start - self._offset] != ord("&")
        end = (
            start if is_literal else self._raw.index(b";", start - self._offset) + 1 + self._offset
        )
        return _Run(text, start, end, is_literal, node)

    def wrap_words(self, runs: list[_Run]) -> None:
        starts = [0, *accumulate(len(run.text) for run in runs)]

        def get_offset(index: int, position: int) -> int | None:
            run, length = runs[index], position - starts[index]
            if run.is_literal:
                return run.start + len(run.text[:length].encode())
            return {0: run.start, len(run.text): run.end}.get(length)

        previous_end = 0
        for word, start, end in self._tokenizer.find_words("".join(run.text for run in runs)):
            first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1) - 1
            offset = get_offset(first, start)
            # If tags cut across the word, only its first part is wrapped.
            span = _balance_span(
                offset, runs[first].node, get_offset(last, end), runs[last].node
            ) or (
                _balance_span(
                    offset, runs[first].node, get_offset(first, starts[first + 1]), runs[first].node
                )
                if first < last
                else None
            )
            if span and span[0] >= previous_end:
                start, previous_end, name = span[0], span[1], f"{span[2].prefix}w"
                self._edits.append(
                    (start, start, f'<{name} lemma="{escape(self._get_lemma(word))}">')
                )
                self._edits.append((previous_end, previous_end, f"</{name}>"))


def _balance_span(
    start: int | None, first: _Node, end: int | None, last: _Node
) -> tuple[int, int, _Node] | None:
    """Widen a span over the tags beside it until both ends lie in one element, and return that."""
    while first is not last:
        if first.depth >= last.depth:
            start, first = first.opening[0] if start == first.opening[1] else None, first.parent
        else:
            end, last = last.closing[1] if end == last.closing[0] else None, last.parent
    return None if start is None or end is None else (start, end, first)


def add_lemmas(
    path: Path,
    encoding: Encoding,
    tokenizer: Tokenizer,
    get_lemma: Callable[[str], str],
    overwrite: bool,
) -> Iterator[str]:
    """Yield the document in parts, declared as UTF-8. Without `overwrite`, a given lemma stays."""
    parser = _WordParser(path, tokenizer, get_lemma, overwrite)
    for index, (_, chunk) in enumerate(
        read_chunks(path, encoding, parse_declaration=parse_declaration)
    ):
        yield parser.rewrite(chunk if index else DECLARED_ENCODING.sub(r"\1UTF-8", chunk))
    yield parser.rewrite("")
