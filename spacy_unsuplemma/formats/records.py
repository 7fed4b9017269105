"""What the formats with several fields or tiers share."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import UnsupLemmaError
from ..io.reading import format_path

# The fields that may identify a record of JSON Lines or CSV, in order of precedence.
REFERENCE_FIELDS = "ref", "reference", "verse", "sent_id", "id", "timestamp"
# The usual names of the tier that holds the transcription, in lowercase.
TRANSCRIPTION_TIERS = {"tx", "txt", "t", "text", "transcription", "utterance", "orthography"}
SAMPLE_LENGTH = 30


class Record(NamedTuple):
    line: int  # on which `text` begins
    text: str
    reference: str = ""  # how the file itself identifies it


class LexiconEntry(NamedTuple):
    line: int
    headword: str
    inflections: list[str]


def choose_tier(path: Path, samples: Mapping[str, str], field: str | None) -> str:
    """Return the tier that `field` names, or else the transcription. `samples` has each's text."""
    names = {field.lower().removeprefix("\\")} if field else TRANSCRIPTION_TIERS
    found = [name for name in samples if name.lower() in names]
    if not field and len(samples) == 1:
        found = list(samples)
    if len(found) == 1 or field in found:
        return field if field in found else found[0]
    listing = ", ".join(f"{name} ({text[:SAMPLE_LENGTH]!r})" for name, text in samples.items())
    problem = f"has no tier {field!r}" if field else "does not show which tier is the transcription"
    remedy = f"Choose one with --field: {listing}" if samples else "It has no tier with text"
    raise UnsupLemmaError(f"{format_path(path)} {problem}. {remedy}.")
