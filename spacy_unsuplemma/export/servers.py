"""What search servers share: a table's spelling rules, as replacements that a server can run.

Each pattern here means the same to Python, Java and PostgreSQL.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ..model.oov import MIN_HOST_LENGTH
from ..model.table import Table
from ..text.normalize import CAPITAL_VOWEL, INVISIBLE, Normalizer, pattern

# The most letters that a server removes before an apostrophe, as in `lorsqu'arrive`.
MAX_ELIDED = 6


class Replacement(NamedTuple):
    """No pattern looks behind: PostgreSQL would read the text from its start after each match."""

    pattern: str
    text: str


@dataclass(frozen=True)
class Server:
    # Added to the name of the word list, to name the file that sets the server up.
    setup_suffix: str
    # That file's text, given the name of the list.
    format_setup: Callable[[Table, Path], str]
    # Where the server looks for a list of that name.
    get_install_path: Callable[[Path], str]
    # What the server does to a word before it puts it in lowercase and looks it up.
    make_replacements: Callable[[Normalizer], list[Replacement]]

    def get_keys(self, normalizer: Normalizer, words: list[str]) -> list[str]:
        """Return the entry that the server looks up for each word."""
        text = normalize("NFC", "".join(f"{word}\n" for word in words))
        for old, new in self.make_replacements(normalizer):
            text = pattern(old).sub(new, text)
        # A server lowercases each letter alone, so it never gives a final sigma.
        return text.replace("Σ", "σ").lower().split("\n")[:-1]


def _escape_characters(characters: Iterable[str]) -> str:
    """Escape `characters` for use in a character class."""
    return "".join(rf"\u{ord(character):04x}" for character in characters)


@cache
def get_basic_plane() -> str:
    """Return Unicode's Basic Multilingual Plane."""
    return "".join(map(chr, range(0x10000)))


def expand_property(unicode_property: str) -> str:
    """List, for a character class, the ranges of a property that the servers lack."""
    runs = pattern(f"{unicode_property}+").findall(get_basic_plane())
    return "".join("-".join(map(_escape_characters, sorted({run[0], run[-1]}))) for run in runs)


def make_spelling_replacements(normalizer: Normalizer) -> list[Replacement]:
    """`Normalizer.plain`, less lowercasing and Unicode's normal forms."""
    rules = normalizer.rules
    dropped = expand_property(INVISIBLE) + expand_property(f"[{rules.optional}]")
    steps = [
        Replacement(f"[{dropped}]", ""),
        Replacement(r"([\u0400-\u04ff])\u0301", r"\1"),  # a stress mark in Cyrillic
    ]
    if rules.mutations:
        mutation = rf"((?:^|[^\w'-])[{rules.mutations}])(?={CAPITAL_VOWEL})"
        steps.append(Replacement(mutation, r"\1-"))
    variants = {"İ": "i"} | ({"I": "ı"} if rules.dotless_i else {}) | rules.signs | rules.letters
    # A capital of several characters cannot stand in a character class.
    variants |= {a.upper(): b for a, b in rules.letters.items() if len(a.upper()) == 1}
    for letter in dict.fromkeys(variants.values()):
        others = _escape_characters(
            variant for variant, canonical in variants.items() if canonical == letter
        )
        steps.append(Replacement(f"[{others}]", letter))
    return steps


def make_clitic_pattern(apostrophe: str) -> str:
    """Match the shorter side of a word's apostrophe: `l'` in `l'école`, and `'s` in `dog's`."""
    letter = f"[^0-9{apostrophe}]"
    before = [
        f"^{letter}{{1,{length}}}{apostrophe}(?={letter}{{{length}}})"
        for length in range(MIN_HOST_LENGTH, MAX_ELIDED + 1)
    ]
    return "|".join([*before, f"(?<={letter}{{{MIN_HOST_LENGTH}}}){apostrophe}{letter}+$"])
