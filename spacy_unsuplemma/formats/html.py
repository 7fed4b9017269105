"""The text of HTML and XHTML."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from ..io.reading import Encoding, read_chunks
from .blocks import BlockBuilder
from .charset import parse_declaration
from .records import Record

# Elements that style text, and so may begin or end inside a word.
STYLE_ELEMENTS = {"a", "b", "em", "font", "i", "mark", "small", "span", "strong", "u", "wbr"}
# With these, all the elements that neither end a line nor separate words.
INLINE_ELEMENTS = STYLE_ELEMENTS | set(
    "abbr bdi bdo big cite code data dfn ins kbd nobr rb rp rt ruby s samp strike time tt var "
    "emph emphasis ex hi supplied unclear".split()  # the last six are for loose XML
)
SPACED_ELEMENTS = {"del", "img", "q", "sub", "sup"}
HIDDEN_ELEMENTS = {"script", "style", "template"}
# Once decoded, this could not be distinguished from a line break of the file.
ENCODED_NEWLINE = re.compile(r"&#0*10(?!\d);?|&#[xX]0*[aA](?![\da-fA-F]);?|&NewLine;")


class _TextParser(HTMLParser):
    def __init__(self, by_line: bool) -> None:
        super().__init__()
        self.builder = BlockBuilder(by_line)
        self._hidden_depth = 0
        self._in_ruby_annotation = False

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        self._hidden_depth += tag in HIDDEN_ELEMENTS
        self._add_boundary(tag)
        # Its end tag may be omitted, so any tag ends a ruby annotation.
        self._in_ruby_annotation = tag in ("rp", "rt")

    def handle_endtag(self, tag: str) -> None:
        self._hidden_depth = max(0, self._hidden_depth - (tag in HIDDEN_ELEMENTS))
        self._add_boundary(tag)
        self._in_ruby_annotation = False

    def handle_data(self, data: str) -> None:
        if not self._hidden_depth and not self._in_ruby_annotation:
            self.builder.add_text(data, self.getpos()[0])

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))

    def _add_boundary(self, tag: str) -> None:
        if tag in SPACED_ELEMENTS:
            self.handle_data(" ")
        elif tag not in INLINE_ELEMENTS:
            self.builder.end_block()


def read_html(path: Path, encoding: Encoding, by_line: bool = False) -> Iterator[Record]:
    """Yield a line for each block, or with `by_line` for each line of the file within a block."""
    parser = _TextParser(by_line)
    for _, chunk in read_chunks(path, encoding, parse_declaration=parse_declaration):
        parser.feed(ENCODED_NEWLINE.sub(" ", chunk))
        yield from parser.builder.pop_blocks()
    parser.close()
    parser.builder.end_block()
    yield from parser.builder.pop_blocks()
