"""Word segmentation of documents in scripts that have no spaces."""

from collections.abc import Iterable, Sequence

from ..errors import UnsupLemmaError
from ..io.reading import format_path
from ..text.spaceless import add_spaces, lacks_spaces
from .documents import Document, Passage


class Segmenter:
    """Inserts spaces where both a table's `forms` and the text are in a script without them."""

    def __init__(self, lang: str, forms: Sequence[str]) -> None:
        self._lang = lang
        self._is_spaceless = lacks_spaces("".join(forms[:200]))

    def __call__(self, document: Document, line_number: int, text: str) -> str:
        if not (self._is_spaceless and lacks_spaces(text)):
            return text
        location = locate_spaceless_text([(document, (line_number, text))])
        return segment_text(location, text, self._lang)


def locate_spaceless_text(passages: Iterable[tuple[Document, Passage]]) -> str:
    """Return the file and line at which text without spaces between its words begins."""
    locations = []
    for document, (line_number, text) in passages:
        for offset, line in enumerate(text.split("\n") if document.is_prose else [text]):
            if lacks_spaces(line):
                return f"{format_path(document.path)}, line {line_number + offset}"
        locations.append(f"{format_path(document.path)}, line {line_number}")
    return locations[0]  # no single line is long enough to show it


def segment_text(location: str, text: str, lang: str) -> str:
    """Insert spaces between the words, or raise an error that names `location`."""
    try:
        return add_spaces(text, lang)
    except UnsupLemmaError as error:
        raise UnsupLemmaError(f"{location}: {error}") from None
