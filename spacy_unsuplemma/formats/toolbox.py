"""Toolbox lexicons and interlinear texts, in which each field begins with a marker like `\\lx`."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from ..io.reading import Encoding, Lines, read_lines
from .records import LexiconEntry, Record, choose_tier

FIELD = re.compile(r"\\(\S+)\s*(.*)")
# The markers of Multi-Dictionary Formatter. A citation form replaces a lexeme that is a bare root.
LEXEME, CITATION_FORM = "lx", "lc"
INFLECTION_MARKERS = re.compile(r"sg|pl|pdv|[1-4][sdp]|1[ei]")
# The markers of a text are taken from this many fields.
SAMPLE_FIELDS = 2000


def is_toolbox(start: str) -> bool:
    return re.search(rf"^\\(_sh|{LEXEME})\s", start, re.MULTILINE) is not None


def _parse_fields(lines: Lines) -> Iterator[tuple[int, str, str]]:
    """Yield each field's line number, marker and text. A field may continue on further lines."""
    first_line, marker, parts = 0, "", list[str]()
    for line_number, line in chain(lines, [(0, "\\end")]):
        if match := FIELD.match(line.strip()):
            if marker:
                yield first_line, marker, " ".join(parts)
            first_line, marker, parts = line_number, match[1], match[2].split()
        elif marker:
            parts += line.split()


def parse_lexicon(lines: Lines) -> Iterator[LexiconEntry]:
    entry = None
    for line_number, marker, text in _parse_fields(lines):
        if marker == LEXEME:
            yield from [entry] if entry else []
            entry = LexiconEntry(line_number, text, [])
        elif entry and marker == CITATION_FORM and text:
            entry = entry._replace(line=line_number, headword=text)
        elif entry and INFLECTION_MARKERS.fullmatch(marker):
            entry.inflections.extend(re.split(r"\s*[,;]\s*", text))
    yield from [entry] if entry else []


def read_toolbox_text(path: Path, encoding: Encoding, field: str | None) -> Iterator[Record]:
    """Yield the transcription of each record. A long one is several fields with one marker."""
    fields = _parse_fields(read_lines(path, encoding))
    sample = list(islice(fields, SAMPLE_FIELDS))
    samples: dict[str, str] = {}
    for _, marker, text in sample:
        if text and not marker.startswith("_"):
            samples.setdefault(marker, text)
    tier = choose_tier(path, samples, field)
    # `id` names a whole text. Without `ref`, the first other marker starts each record.
    record_marker = "ref" if "ref" in samples else next((m for m in samples if m != "id"), tier)
    first_line, reference, parts = 0, "", list[str]()
    for line_number, marker, text in chain(sample, fields, [(0, record_marker, "")]):
        if marker == record_marker:
            yield from [Record(first_line, " ".join(parts), reference)] if parts else []
            first_line, reference, parts = 0, "" if marker == tier else text, []
        if marker == tier and text:
            first_line = first_line or line_number
            parts.append(text)
