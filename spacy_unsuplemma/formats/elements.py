"""XML of a known schema as a stream of small trees."""

from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ..io.reading import Encoding, make_line_error, read_chunks
from .charset import parse_declaration

# The attribute that each element gets for its line number. No XML name has a space.
LINE = " line"


def read_elements(
    path: Path, encoding: Encoding, root: str, is_selected: Callable[[str, str], bool]
) -> Iterator[Element]:
    """Yield each outermost element for which `is_selected(parent_name, name)` holds."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.buffer_text = True
    names: list[str] = []
    completed: list[Element] = []
    selected_depth = 0  # the number of open elements in the tree that is being built

    def start_element(tag: str, attributes: dict[str, str]) -> None:
        nonlocal builder, selected_depth
        name = tag.rpartition(":")[2]
        if not names and not name.startswith(root):
            problem = (
                f"expected the root element <{root}>, found <{name}>. Check the file's format."
            )
            raise make_line_error(path, parser.CurrentLineNumber, problem)
        if selected_depth or (names and is_selected(names[-1], name)):
            builder = builder if selected_depth else TreeBuilder()
            selected_depth += 1
            attributes[LINE] = str(parser.CurrentLineNumber)
            builder.start(name, attributes)
        names.append(name)

    def end_element(tag: str) -> None:
        nonlocal selected_depth
        name = names.pop()
        if selected_depth:
            element = builder.end(name)
            if not (selected_depth := selected_depth - 1):
                completed.append(element)

    parser.StartElementHandler, parser.EndElementHandler = start_element, end_element
    parser.CharacterDataHandler = lambda text: builder.data(text) if selected_depth else None
    try:
        for _, chunk in read_chunks(path, encoding, parse_declaration=parse_declaration):
            parser.Parse(chunk, False)
            yield from completed
            completed.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        problem = (
            f"not readable as XML ({expat.ErrorString(error.code)}). Fix it, or export it again."
        )
        raise make_line_error(path, error.lineno, problem) from None
    yield from completed


def get_line(element: Element) -> int:
    return int(element.attrib[LINE])


def get_text(element: Element | None) -> str:
    """Return all the text in `element`, with single spaces."""
    return "" if element is None else " ".join("".join(element.itertext()).split())
