"""Text as a terminal shows it: without control characters, and measured in columns."""

import re
from collections.abc import Iterable
from functools import lru_cache

lazy from wcwidth import wcswidth

from .normalize import pattern

# Control characters, line separators, and the code points that UTF-8 or XML cannot hold.
CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
# Each of these sets the direction of all that follows it on the line.
DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Latin, Greek, Cyrillic and common punctuation, in which each character takes one column.
_is_narrow = re.compile("[ -~\xae-\u02ff\xab\u0370-\u0482\u2010-\u2027]*").fullmatch


def visible(text: str) -> str:
    """The text with each control character as an escape, such as `\\x1b`."""
    if text.isprintable():
        return text
    return CONTROLS.sub(lambda found: ascii(found[0])[1:-1], DIRECTIONS.sub("", text))


def columns(text: str) -> int:
    return len(text) if _is_narrow(text) else sum(map(_columns, _graphemes(text)))


def first_columns(text: str, width: int) -> str:
    """As much of the beginning as fits. A letter is never parted from its marks."""
    if _is_narrow(text[: width + 1]):
        return text[:width]
    return text[: _fitting(_graphemes(text), width)]


def last_columns(text: str, width: int) -> str:
    """As much of the end as fits."""
    end = text[max(0, len(text) - width) :]
    if _is_narrow(end):
        return end
    return text[len(text) - _fitting(reversed(_graphemes(text)), width) :]


def _fitting(graphemes: Iterable[str], width: int) -> int:
    """The number of characters in the graphemes that fit."""
    length = 0
    for grapheme in graphemes:
        width -= _columns(grapheme)
        if width < 0:
            break
        length += len(grapheme)
    return length


def _graphemes(text: str) -> list[str]:
    return pattern(r"\X").findall(text)


@lru_cache(maxsize=1 << 14)
def _columns(grapheme: str) -> int:
    return wcswidth(grapheme)
