"""Running text to tokens, for counting and for labelling alike.

Words follow Unicode's word boundaries (UAX 29), except that a hyphen joins, a run of letters is
never cut, an underscore at either end is emphasis, and `end.Next` has only lost its space.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any
from unicodedata import category

from .normalize import pattern

# Marks that stand beside a word, and never in it. Most chunks need no more than these.
EDGES = '.,;:!?()[]"„“”«»…—–'
# Unicode counts these as symbols, but outside a word they are typed for quotation marks.
ACCENTS_AS_QUOTES = "`´"

_LETTER = r"[\p{WB=ALetter}\p{WB=Hebrew_Letter}]"
_HEBREW = r"\p{WB=Hebrew_Letter}"
_ATTACHED = r"[\p{WB=Extend}\p{WB=Format}\p{WB=ZWJ}]"
_PART = r"[\p{L}\p{M}\p{N}\p{WB=ALetter}\p{WB=Hebrew_Letter}\p{WB=Format}\u200b-\u200d]"
_JOINS = "|".join(
    [
        r"(?:['’‘`´״·‐‑֊-]|\p{WB=ExtendNumLet}++)(?=[\p{L}\p{N}])",
        rf"(?=[\p{{WB=MidLetter}}\p{{WB=MidNumLet}}]{_LETTER})(?<={_LETTER}{_ATTACHED}*)"
        r"(?!(?<=\p{Ll}{2})[.:]\p{Lu}\p{Ll}).",
        r"(?<=\d)[:\p{WB=MidNum}\p{WB=MidNumLet}](?=\d)",
        r"\u066b",  # the Arabic decimal point, which Unicode counts as a digit
        rf"(?=['\"])(?<={_HEBREW}{_ATTACHED}*)(?:'|\"(?={_HEBREW}))",
    ]
)
_EMOJI = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f\U000e0020-\U000e007f]*"
_WORDS = "|".join(
    [
        rf"{_EMOJI}(?:\u200d{_EMOJI})*|\p{{Regional_Indicator}}{{2}}",
        rf"[\p{{L}}\p{{N}}](?:{_PART}++|{_JOINS})*+",
    ]
)

_REST = r"\S*[^\s.,;:!?'\")\]>»”’]"
_NAME = r"[\w-]{1,63}+"
_ADDRESSES = "|".join(
    [
        rf"(?:[A-Za-z][A-Za-z0-9+]{{1,30}}://|(?i:www\.|mailto:)){_REST}",
        r"(?:\w[\w.+-]{0,63})?@\w[\w-]*(?:\.[\w-]+)*",
        # A host with a port, a path or a query.
        rf"(?:(?:{_NAME}\.){{1,8}}(?:\p{{Ll}}++|\p{{Lu}}++)(?::\d+)?|(?:\d{{1,3}}\.){{3}}\d{{1,3}}(?::\d+)?"
        rf"|\p{{L}}{_NAME}:\d+)(?:/|\?(?=\w+=)|#(?=\w))(?:{_REST})?",
        # A host or a file with a digit before a stop. `5.ledna` is a date.
        rf"(?=[\d-]{{0,63}}\p{{L}})(?:{_NAME}\.){{1,8}}[a-z][a-z0-9]{{1,23}}(?!{_PART}|{_JOINS})",
        # A path from a root, or to a file.
        rf"(?<![\w/<])(?:[A-Za-z]:\\|\\\\|(?:~|\.\.?)/|/{_NAME}/){_REST}",
        rf"/?(?:[\w.-]{{1,63}}+[/\\]){{1,12}}(?:{_NAME}\.){{1,3}}[a-z][a-z0-9]{{1,4}}\b",
    ]
)
_may_hold_address = re.compile(r"[/\\@]|\.\w").search


class Tokenizer:
    """`letters` are the digits and marks that are letters. `!` is a click, and ends no word."""

    def __init__(self, letters: str = "") -> None:
        self.letters = letters
        marks = [rf"\U{ord(c):08x}" + r"(?=\p{L})" * (c == "!") for c in letters if not c.isalnum()]
        extra = "|".join(marks)
        word = rf"(?=(?:\d|{extra}){{0,3}}\p{{L}})(?:{_PART}++|{extra}|{_JOINS})++|" * bool(marks)
        self.address_or_word = f"{_ADDRESSES}|{word}{_WORDS}"
        # Each character that is in no address, emoji or word is a token of its own.
        self._token, self._any_token = rf"{word}{_WORDS}|\S", rf"{self.address_or_word}|\S"
        self._edges = "".join(edge for edge in EDGES if edge not in letters)

    def get_bare_word(self, chunk: str) -> str:
        """Return the word, if `chunk` is only letters with punctuation around them, or else ""."""
        core = chunk.strip(self._edges)
        return core if core.isalpha() else ""

    def split(self, chunk: str) -> list[str]:
        """Split a string without white space. The tokens concatenate to `chunk`."""
        if chunk.isalpha():
            return [chunk]
        if word := self.get_bare_word(chunk):
            before, _, after = chunk.partition(word)
            return [*before, word, *after]
        return self._get_pattern(chunk).findall(chunk)

    def match_tokens(self, chunk: str) -> Iterator[re.Match[str]]:
        """Yield a match for each token of `split`, or none if `chunk` is one word."""
        return iter(()) if chunk.isalpha() else self._get_pattern(chunk).finditer(chunk)

    def _get_pattern(self, chunk: str) -> Any:
        return pattern(self._any_token if _may_hold_address(chunk) else self._token)

    def find_words(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Yield each token of `text` that is no punctuation, with its start and end."""
        end = 0
        for chunk in text.split():
            end = text.find(chunk, end)
            for token in (chunk,) if chunk.isalpha() else self.split(chunk):
                start, end = end, end + len(token)
                if token.isalpha() or not is_punctuation(token):
                    yield token, start, end

    def replace_tokens(self, text: str, replace: Callable[[str], str]) -> str:
        """Return `text` with each token replaced, and one space for each run of white space."""
        return " ".join("".join(map(replace, self.split(chunk))) for chunk in text.split())


def is_phrase(text: str) -> bool:
    """Whether a text has letters, and white space inside it. `10 000` is one number."""
    return len(text.split(maxsplit=1)) > 1 and any(map(str.isalpha, text))


def is_punctuation(token: str) -> bool:
    """Whether a token of a `Tokenizer` is a stop, a quotation mark or the like, or is invisible."""
    return len(token) == 1 and (category(token)[0] in "PCM" or token in ACCENTS_AS_QUOTES)
