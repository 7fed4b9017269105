"""Interlinear text from FieldWorks Language Explorer (FLEx)."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from ..io.reading import Encoding
from .elements import get_line, get_text, read_elements
from .records import Record, choose_tier

STEM_TYPES = {"root", "stem", "bound root", "bound stem", "particle"}
TITLE_ITEMS = "title-abbreviation", "title"


def _read_phrases(path: Path, encoding: Encoding) -> Iterator[tuple[str, Element]]:
    """Yield each phrase with its text's title. Some versions of FLEx call a phrase `word`."""

    def is_selected(parent: str, name: str) -> bool:
        return parent == "phrases" or (parent == "interlinear-text" and name != "paragraphs")

    titles: dict[str | None, str] = {}
    is_after_phrase = False
    for element in read_elements(path, encoding, "document", is_selected):
        if element.tag in ("phrase", "word"):
            yield next((titles[kind] for kind in TITLE_ITEMS if titles.get(kind)), ""), element
        else:
            titles = {element.get("type"): get_text(element)} | ({} if is_after_phrase else titles)
        is_after_phrase = element.tag in ("phrase", "word")


def read_flextext(path: Path, encoding: Encoding, field: str | None) -> Iterator[Record]:
    """Yield each phrase's words, in the writing system that `field` names if they have several."""
    chosen = None
    for title, phrase in _read_phrases(path, encoding):
        parts: list[str] = []
        # A path with a predicate or several steps would take most of the time.
        for word in [x for words in phrase.findall("words") for x in words] or [phrase]:
            items = word.findall("item")
            texts = {x.get("lang", ""): get_text(x) for x in items if x.get("type") == "txt"}
            if texts and chosen is None and (field or len(texts) > 1):
                chosen = choose_tier(path, texts, field)
            # A quoted foreign word has its own writing system, and no other.
            parts += [texts.get(chosen or "", "")] if len(texts) > 1 else texts.values()
            parts += [get_text(item) for item in items if item.get("type") == "punct"]
        number = get_text(phrase.find("item[@type='segnum']"))
        if text := " ".join(filter(None, parts)):
            yield Record(get_line(phrase), text, f"{title} {number}".strip())


def read_glossed_words(path: Path) -> Iterator[tuple[int, str, str]]:
    """Yield each word's line, its form and the citation form of its only stem, or else ""."""
    for _, phrase in _read_phrases(path, None):
        for word in phrase.iterfind("words/word"):
            stems = [
                get_text(morph.find("item[@type='cf']")).strip("*-")
                for analysis in word.iterfind("morphemes")
                if not analysis.get("analysisStatus", "").startswith("guess")
                for morph in analysis.iterfind("morph")
                if morph.get("type") in STEM_TYPES
            ]
            if form := get_text(word.find("item[@type='txt']")):
                yield get_line(word), form, stems[0] if len(stems) == 1 else ""
