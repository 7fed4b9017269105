"""Lexicons in XML: LIFT, and TEI dictionaries such as FreeDict's."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from ..io.reading import get_extension
from .elements import get_line, get_text, read_elements
from .records import LexiconEntry

EXTENSIONS = ".lift", ".tei", ".xml"
# FLEx's morph types that are no words, and its types of variant that are inflected forms.
BOUND_TYPE = re.compile(r"fix|clitic")
INFLECTED_TYPE = re.compile(r"inflect|plural|past", re.IGNORECASE)
TEI_INFLECTED = "infl", "inflected", "paradigm"


def read_xml_lexicon(path: Path) -> Iterator[LexiconEntry]:
    is_lift = get_extension(path) == ".lift"
    entries = read_elements(
        path, None, "lift" if is_lift else "TEI", lambda _, name: name == "entry"
    )
    return _parse_lift(entries) if is_lift else _parse_tei(entries)


def _get_traits(element: Element, name: str) -> str:
    return " ".join(trait.get("value", "") for trait in element.iterfind(f"trait[@name='{name}']"))


def _parse_lift(elements: Iterator[Element]) -> Iterator[LexiconEntry]:
    """FLEx writes a variant as an entry that refers to its main entry, which may come later."""
    entries: dict[object, LexiconEntry] = {}
    variants: list[tuple[str | None, str]] = []
    for element in elements:
        forms = (get_text(element.find(f"{name}/form")) for name in ("citation", "lexical-unit"))
        word = next(filter(None, forms), "")
        if element.get("dateDeleted") or BOUND_TYPE.search(_get_traits(element, "morph-type")):
            continue
        relations = {
            x.get("ref"): _get_traits(x, "variant-type") for x in element.iterfind("relation")
        }
        variants += [(ref, word) for ref, kind in relations.items() if INFLECTED_TYPE.search(kind)]
        if not any(relations.values()):
            # Any other `variant` is a stem's allomorph or another spelling.
            paradigm = (x for x in element.iterfind("variant") if _get_traits(x, "paradigm"))
            inflections = [get_text(variant.find("form")) for variant in paradigm]
            entries[element.get("id") or len(entries)] = LexiconEntry(
                get_line(element), word, inflections
            )
    for ref, word in variants:
        if ref in entries:
            entries[ref].inflections.append(word)
    yield from entries.values()


def _parse_tei(elements: Iterator[Element]) -> Iterator[LexiconEntry]:
    for element in elements:
        headwords, inflections = list[str](), list[str]()
        pending = [(form, False) for form in element.findall("form")]
        for form, is_inflected in pending:
            is_inflected |= form.get("type") in TEI_INFLECTED
            pending += [(inner, is_inflected) for inner in form.findall("form")]
            # With another `extent`, an `orth` gives only an ending or a beginning.
            whole = (x for x in form.iterfind("orth") if x.get("extent", "full") == "full")
            (inflections if is_inflected else headwords).extend(map(get_text, whole))
        for index, headword in enumerate(headwords):
            yield LexiconEntry(get_line(element), headword, [] if index else inflections)
