"""ELAN's annotation files. One file is one recording, and is held in memory."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element

from ..io.reading import Encoding
from .elements import get_line, get_text, read_elements
from .records import Record, choose_tier


def read_elan(path: Path, encoding: Encoding, field: str | None) -> Iterator[Record]:
    """Yield the utterances of a tier in order of time, with their start as the reference.

    Tiers such as `tx@Ana` and `tx@Juan` are one tier for each speaker, unless `field` names one.
    """
    times, tiers = {}, dict[str, list[Element]]()
    time = 0  # an unaligned slot has the time of the slot before it
    for element in read_elements(path, encoding, "ANNOTATION_DOCUMENT", _is_selected):
        if element.tag == "TIER":
            tiers[element.get("TIER_ID", "")] = element.findall("ANNOTATION/*")
        else:
            value = element.get("TIME_VALUE", "")
            times[element.get("TIME_SLOT_ID")] = time = int(value) if value.isdecimal() else time
    annotations = {x.get("ANNOTATION_ID"): x for tier in tiers.values() for x in tier}

    def get_start(annotation: Element) -> int:
        for _ in tiers:  # a bound, in case references form a cycle
            annotation = annotations.get(annotation.get("ANNOTATION_REF", ""), annotation)
        return times.get(annotation.get("TIME_SLOT_REF1"), 0)

    def get_group(name: str) -> str:
        return name if field and "@" in field else name.partition("@")[0]

    texts = {name: next(filter(None, map(get_text, tier)), "") for name, tier in tiers.items()}
    chosen = choose_tier(path, {get_group(n): text for n, text in texts.items() if text}, field)
    utterances = []
    for name in tiers:
        # The words of a tier that subdivides another have their utterance's start.
        for start, parts in groupby(tiers[name] if get_group(name) == chosen else [], get_start):
            first, *rest = parts
            utterances.append((start, get_line(first), " ".join(map(get_text, [first, *rest]))))
    for start, line, text in sorted(utterances):
        minutes, milliseconds = divmod(start, 60_000)
        yield Record(
            line, text, f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
        )


def _is_selected(parent: str, name: str) -> bool:
    return name in ("TIER", "TIME_SLOT")
