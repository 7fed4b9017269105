"""The text of XML in any schema, with TEI's editorial markup resolved to one reading."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html.entities import html5
from pathlib import Path
from typing import Any, NoReturn
from xml.parsers import expat

from ..io.reading import Encoding, make_line_error, read_chunks
from . import html
from .blocks import BlockBuilder
from .charset import parse_declaration
from .records import Record

# Elements that may begin or end inside a word: those of HTML, then of TEI and DocBook.
STYLE_ELEMENTS = html.STYLE_ELEMENTS | set("emph emphasis ex hi supplied unclear".split())
TOKEN_ELEMENTS = {"pc", "tok", "token", "w", "word"}
# Elements whose whole content is one line, and other elements that always end a line.
LINE_ELEMENTS = {"ab", "head", "l", "p", "para", "s", "sentence"}
BLOCK_ELEMENTS = LINE_ELEMENTS | set("br cell div entry item li td th".split())
TEI_ROOTS = ("tei", "tei.2", "teicorpus")
# In TEI a tag between two pieces of text does not separate them, except for these.
TEI_SEPARATORS = set("cb cit gap gb label lb milestone pb ptr q quote ref space stage".split())
# These mark letters, so unlike two names, two of them side by side are still one word.
TEI_WORD_PARTS = set("add app c choice damage g m restore subst".split())
# Catchwords and page furniture, deleted text, ruby, descriptions and stand-off data.
TEI_HIDDEN = set(
    "am del desc facsimile figdesc fw index listapp listwit rt standoff surplus wit "
    "witdetail".split()
)
# Elements that group alternative readings, and the readings that an editor rejected.
TEI_ALTERNATIVES = {"app", "choice", "rdggrp"}
TEI_REJECTED = {"abbr", "orig", "sic"}
# A block is cited by one of these attributes, and so are these elements inside a block.
ID_ATTRIBUTES = "xml:id", "id", "osisID"
CITED_ELEMENTS = LINE_ELEMENTS | {"seg", "verse"}
# Schemas whose text is mostly glosses and translations, each with its own input format.
FIELD_FORMATS = {"interlinear-text": "flextext", "annotation_document": "eaf"}


@dataclass(slots=True)
class _Element:
    name: str
    builder: BlockBuilder | None  # None if the content is hidden
    is_mixed: bool = False  # it has text or tokens, so that its children are inline
    is_in_word: bool = False
    reference: str = ""
    has_reading: bool = False  # one of its alternatives has been chosen


class TextParser:
    """An element that no table above names is a block, unless it stands in mixed content."""

    def __init__(self, path: Path, make_builder: Callable[[], Any]) -> None:
        self._path = path
        self._main: BlockBuilder = make_builder()
        self._notes: BlockBuilder = make_builder()
        self._blocks: list[Record] = []
        self._stack = [_Element("", self._main)]
        self._is_tei = self._is_xhtml = False
        # Directly after an end tag: what follows shows how that element was delimited.
        self._is_after_element = False
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler = self._start_element
        parser.EndElementHandler = self._end_element
        parser.CharacterDataHandler = self._add_text
        # No DTD is fetched. The entities that one would declare are nearly always HTML's.
        parser.UseForeignDTD(True)
        parser.SkippedEntityHandler = lambda name, _: self._add_entity(name)
        parser.ExternalEntityRefHandler = lambda name, *_: self._add_entity(name or "")

    def feed(self, chunk: str) -> list[Record]:
        """Parse `chunk`, and return the completed blocks. An empty one ends the document."""
        try:
            self._parser.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            self._raise_error(
                f"not readable as XML ({str(error).split(': line')[0]}). Fix it. To read loose "
                "markup, call the file .html, or pipe it in with "
                "--input-format html."
            )
        if not chunk:
            self._end_block(self._main)
        blocks, self._blocks = self._blocks + self._main.pop_blocks(), []
        return blocks

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        name, parent = tag.rpartition(":")[2].lower(), self._stack[-1]
        if not self._is_tei:
            self._detect_schema(name, attributes)
        builder = self._choose_builder(name, attributes, parent)
        is_token = name in TOKEN_ELEMENTS
        is_mixed = parent.is_mixed or is_token or name in LINE_ELEMENTS or self._is_style(name)
        is_in_word, reference = parent.is_in_word or (is_token and self._is_tei), parent.reference
        if attributes and (name in CITED_ELEMENTS or not is_mixed):
            reference = next(filter(None, map(attributes.get, ID_ATTRIBUTES)), reference)
        self._stack.append(_Element(name, builder, is_mixed, is_in_word, reference))
        if builder is None or builder is not parent.builder:
            return
        parent.is_mixed |= is_token
        if attributes.get("break") == "no":
            builder.join_word()
        elif not self._add_boundary(name, parent):
            if not parent.is_mixed:
                self._end_block(builder)
            elif self._is_after_element or not self._is_tei:
                builder.add_space()
        self._is_after_element = False

    def _end_element(self, tag: str) -> None:
        element, parent = self._stack.pop(), self._stack[-1]
        if element.builder is parent.builder is not None:
            self._is_after_element = not self._add_boundary(element.name, parent)
        elif element.builder is self._notes:
            self._notes.end_block()
            self._is_after_element = False

    def _detect_schema(self, name: str, attributes: dict[str, str]) -> None:
        if name in FIELD_FORMATS:
            self._raise_error(
                f"this has glosses beside its text. Add --input-format {FIELD_FORMATS[name]}."
            )
        if len(self._stack) == 1:
            self._is_tei, self._is_xhtml = name in TEI_ROOTS, name == "html"
        for attribute, value in attributes.items():
            self._is_tei |= attribute.startswith("xmlns") and "tei-c.org" in value

    def _choose_builder(
        self, name: str, attributes: dict[str, str], parent: _Element
    ) -> BlockBuilder | None:
        if parent.builder is None or name == "teiheader":
            return None
        if not self._is_tei:
            return None if self._is_xhtml and name in html.HIDDEN_ELEMENTS else parent.builder
        # An apparatus that points to its passage repeats that passage's text.
        if name in TEI_HIDDEN or (name == "app" and "from" in attributes and not parent.is_mixed):
            return None
        if name == "note":
            return self._notes
        if parent.name in TEI_ALTERNATIVES:
            # The schema puts `lem` before `rdg`, so the first remaining child is the reading.
            if parent.has_reading or name in TEI_REJECTED:
                return None
            parent.has_reading = True
        return parent.builder

    def _is_style(self, name: str) -> bool:
        if self._is_tei:  # in which `u` is an utterance
            return name in TEI_WORD_PARTS or (name in STYLE_ELEMENTS and name != "u")
        return name in STYLE_ELEMENTS

    def _add_boundary(self, name: str, parent: _Element) -> bool:
        """Delimit the text at a tag. Return False if that depends on the context."""
        assert parent.builder
        if name in TOKEN_ELEMENTS:
            if not parent.is_in_word or name != "pc":
                parent.builder.add_space()
        elif self._is_style(name) or parent.is_in_word:
            pass
        elif name in BLOCK_ELEMENTS:
            self._end_block(parent.builder)
        elif self._is_tei and name in TEI_SEPARATORS and parent.is_mixed:
            parent.builder.add_space()
        else:
            return False
        return True

    def _add_text(self, text: str) -> None:
        element = self._stack[-1]
        if element.builder is None:
            return
        if not text.isspace():
            if self._is_after_element and not self._is_tei:
                element.builder.add_space()
            element.is_mixed, self._is_after_element = True, False
            element.builder.set_reference(element.reference)
        elif element.is_in_word or (self._is_tei and element.name in (*TEI_ALTERNATIVES, "subst")):
            return  # indentation
        element.builder.add_text(text, self._parser.CurrentLineNumber)

    def _add_entity(self, name: str) -> int:
        if self._stack[-1].builder:
            name = name.rpartition("\f")[2]  # expat lists the enclosing entities first
            if f"{name};" not in html5:
                self._raise_error(
                    f"the entity &{name}; is not defined in this file, and no other is read. "
                    f"Replace it with its text, or expand the entities with `xmllint --noent`."
                )
            self._add_text(html5[f"{name};"])
        return 1  # tells expat to continue

    def _end_block(self, builder: BlockBuilder) -> None:
        """Notes follow the block in which they stand."""
        builder.end_block()
        if builder is self._main:
            self._blocks += builder.pop_blocks() + self._notes.pop_blocks()

    def _raise_error(self, problem: str) -> NoReturn:
        raise make_line_error(self._path, self._parser.CurrentLineNumber, problem) from None


def read_xml(path: Path, encoding: Encoding, by_line: bool = False) -> Iterator[Record]:
    """Yield a line for each block, or with `by_line` for each line of the file within a block."""
    parser = TextParser(path, lambda: BlockBuilder(by_line))
    for _, chunk in read_chunks(path, encoding, parse_declaration=parse_declaration):
        yield from parser.feed(chunk)
    yield from parser.feed("")
