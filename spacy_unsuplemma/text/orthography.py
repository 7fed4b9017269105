"""Practical orthographies, in which a digit or a punctuation mark is a letter, or case matters."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import UnsupLemmaError
from .normalize import Normalizer, pattern
from .spelling import SIGNS, SPELLING_VERSION
from .tokens import Tokenizer

# In a form, each extra letter is one of Linear A's signs, which are letters without case in no
# living language. So the rest of the code treats it as any other letter.
FIRST_PLACEHOLDER, MAX_LETTERS = 0x10601, 50
# In a case-sensitive form, this placeholder stands before what was a capital.
CAPITAL = chr(FIRST_PLACEHOLDER - 1)
# These mark addresses and identifiers, which must stay out of a model.
RESERVED = "@/\\._&-"
# A word with this many digits in a row is an identifier, even if they are all letters.
_has_long_number = re.compile(r"\d{3}").search

# A character is plainly a letter if this share of the distinct words, and this many, show it so.
MIN_SHARE, MIN_WORD_COUNT = 0.02, 15
# With more digits than this between letters, the words are identifiers.
MAX_DIGIT_COUNT = 6
# Where a letter stands and punctuation does not. A verse number may be joined to the next word.
INSIDE_WORD = r"(?<=[\p{Ll}\p{M}])[\d:?](?=\p{Ll})|!(?=\p{Ll})|\A!(?=\p{L})"
FINAL_APOSTROPHE, INITIAL_APOSTROPHE = r"[\p{L}\p{M}]['’ʼ]\W*\Z", r"\W*['‘’]\p{L}"


class Orthography(NamedTuple):
    letters: str = ""
    is_case_sensitive: bool = False

    def make_normalizer(
        self,
        lang: str,
        version: int = SPELLING_VERSION,
        exceptions: Mapping[str, str] | None = None,
    ) -> Normalizer:
        normalizer = Normalizer(lang, version, exceptions)
        return _MaskingNormalizer(normalizer, self) if any(self) else normalizer

    def make_tokenizer(self) -> Tokenizer:
        return Tokenizer(_add_variants(self.letters))


STANDARD = Orthography()


def parse_letters(text: str) -> str:
    """Return the distinct characters of `--letters` that are not letters already."""
    letters = {SIGNS.get(c, c) for c in text if c in SIGNS or not pattern(r"[\p{L}\p{M}]").match(c)}
    for letter in sorted(letters):
        if letter in RESERVED or letter.isspace() or not letter.isprintable():
            raise UnsupLemmaError(
                f"--letters has {letter!r}, which cannot be a letter. Give the characters with "
                f'nothing between them, as in "3\'", and none of {" ".join(RESERVED)}'
            )
    if len(letters) > MAX_LETTERS:
        raise UnsupLemmaError(
            f"--letters has {len(letters)} characters. The limit is {MAX_LETTERS}."
        )
    return "".join(sorted(letters))


def detect_letters(text: str) -> str:
    """Return the digits and punctuation marks that `text` plainly uses as letters."""
    chunks = set(text.split())
    has_letter, is_address = pattern(r"\p{L}").search, re.compile(r"[@/\\_]|\.\w").search
    words = [c for c in chunks if has_letter(c) and not (is_address(c) or _has_long_number(c))]
    minimum = max(MIN_SHARE * len(words), MIN_WORD_COUNT)
    uses = Counter(c for word in words for c in set(pattern(INSIDE_WORD).findall(word)))
    letters = {character for character, count in uses.items() if count >= minimum}
    if sum(map(str.isdigit, letters)) > MAX_DIGIT_COUNT:
        letters = {letter for letter in letters if not letter.isdigit()}
    # Quotation marks close as often as they open.
    final = list(filter(pattern(FINAL_APOSTROPHE).search, words))
    initial = list(filter(pattern(INITIAL_APOSTROPHE).match, words))
    if len(final) - 2 * len(initial) >= minimum:
        letters.add("'")
    return "".join(sorted(letters))


def _add_variants(letters: str) -> str:
    return letters + "".join(variant for variant, sign in SIGNS.items() if sign in letters)


class _MaskingNormalizer(Normalizer):
    """Applies the language's rules to a word in which placeholders mask the extra letters."""

    def __init__(self, standard: Normalizer, orthography: Orthography) -> None:
        self._standard, self._is_case_sensitive = standard, orthography.is_case_sensitive
        super().__init__(standard.lang, standard.version, standard.exceptions)
        self.lower_word = self.lower
        letters = orthography.letters
        self._masks = {
            ord(c): FIRST_PLACEHOLDER + letters.index(SIGNS.get(c, c))
            for c in _add_variants(letters)
        }
        self._unmasks = dict(enumerate(letters, FIRST_PLACEHOLDER))

    def _mask(self, word: str) -> str:
        if self._is_case_sensitive:
            word = "".join(c if c == c.lower() else CAPITAL + c.lower() for c in word)
        return word if _has_long_number(word) else word.translate(self._masks)

    def _unmask(self, word: str) -> str:
        first, *rest = word.translate(self._unmasks).split(CAPITAL)
        return first + "".join(part[:1].upper() + part[1:] for part in rest)

    def lower(self, text: str) -> str:
        return text if self._is_case_sensitive else self._standard.lower(text)

    def plain(self, token: str) -> str:
        has_letter = any(map(str.isalpha, token))
        return self._unmask(self._standard.plain(self._mask(token))) if has_letter else ""

    def fold(self, plain: str) -> str:
        return self._standard.fold(self._mask(plain))

    def unfold(self, form: str) -> str:
        return self._unmask(self._standard.unfold(form))
