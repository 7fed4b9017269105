"""Spelling and case: from a token to the form that training and lookup share."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from string import ascii_letters, digits
from typing import Any
from unicodedata import is_normalized
from unicodedata import normalize as unicode_form

lazy import regex  # plain words need no Unicode properties

from .numerals import is_roman_numeral
from .spelling import ARMENIAN_TONES, SPELLING_VERSION, spelling_for

# The longest words in dictionaries have about 80 letters.
MAX_WORD_LENGTH = 200

JOINERS = "\u200c\u200d"
HANGUL = re.compile("[\uac00-\ud7a3]+")
# An abbreviation or a name from a program has one of these, and does not inflect.
NOT_IN_WORDS = "._/&"
# A token of only these, with a letter, is a word by every version of `WORDS`.
PLAIN_ASCII = ascii_letters + digits + "'-_&"
DELETE_DIGITS_AND_SIGNS = str.maketrans("", "", digits + "'-_&")

_HAS_LETTER = r"(?=.*\p{L})(?!.*\p{Extended_Pictographic})"
# The tokens that have a form, in spelling version 1 and from version 2.
WORDS = {
    1: rf"(?!(?i:www\.).|[\w-]+(?:\.[\w-]+)*\.[a-z]{{2,}}(?:/.*)?\Z){_HAS_LETTER}"
    r"[\p{L}\p{M}\p{N}'\-\"._/&·་ ]+",
    2: rf"(?!(?i:www\.).|.+\.(?:\p{{L}}\p{{M}}*){{2,}}\Z){_HAS_LETTER}"
    rf"(?:[\p{{L}}\p{{M}}\p{{N}}'\-\"._&·་ {ARMENIAN_TONES}]|(?<=\p{{L}}\p{{M}}*):(?=\p{{L}}))+",
}
INVISIBLE = r"\p{Default_Ignorable_Code_Point}"
# Joiners between letters are spelling in Arabic and Indic scripts.
STRAY = (
    rf"(?![{JOINERS}]){INVISIBLE}|(?<![\u0600-\u0dff])[{JOINERS}]|[{JOINERS}](?![\u0600-\u0dff])"
)
CYRILLIC = r"\p{Cyrillic}"
CAPITAL_VOWEL = "[AEIOUÁÉÍÓÚÀÈÌÒÙ]"


@cache
def pattern(source: str) -> Any:
    return regex.compile(source)


def has_number(form: str) -> bool:
    return not (form.isascii() and form.isalpha()) and any(map(str.isnumeric, form))


def may_inflect(form: str) -> bool:
    return set(form).isdisjoint(NOT_IN_WORDS)


def is_table_word(form: str) -> bool:
    """Whether a table may keep a form. With a digit it may be an account number or a password."""
    return form.isalpha() or (form != "" and not pattern(rf"[\p{{N}}{NOT_IN_WORDS}]").search(form))


def replace_all(word: str, replacements: Mapping[str, str]) -> str:
    for old, new in replacements.items():
        word = word.replace(old, new)
    return word


class Normalizer:
    """A table's spelling rules. Calling it gives a token's form, or "" for a non-word.

    `exceptions` gives the form of each plain word on which the table's source overruled `fold`.
    """

    def __init__(
        self,
        lang: str,
        version: int = SPELLING_VERSION,
        exceptions: Mapping[str, str] | None = None,
    ) -> None:
        self.lang = lang
        self.version = version
        self.exceptions = dict(exceptions or {})
        self.rules = rules = spelling_for(lang, version)
        self._own_case = rules.dotless_i or bool(rules.mutations)
        self.lower_word = self.lower if self._own_case else str.lower
        self._respells_ascii = any(map(str.isascii, rules.letters))
        variants = rules.signs | rules.letters
        self._variants = str.maketrans(variants)
        self._alphabet = str.maketrans(rules.alphabet)
        self._accents = str.maketrans(rules.accents)
        self._folds = rules.folds | (rules.loose.letters if rules.loose else {})
        self._optional = rf"[{rules.optional}]|(?<={CYRILLIC})\u0301|(?<=i)\u0307+"
        special = re.escape("".join([*variants, *rules.alphabet, "İℹ\u115f\u1160\u3164\uffa0"]))
        self._needs_work = re.compile(f"[{special}{rules.optional}]").search

    def __call__(self, token: str) -> str:
        return self.fold(self.plain(token))

    def key(self, token: str) -> str:
        """What a table lists a token under: its form, or for a non-word its own text."""
        return self(token) or token

    def is_form(self, text: str) -> bool:
        """Whether some word has `text` as its form."""
        return self(self.unfold(text)) == text

    def select_exceptions(self, forms: Iterable[str]) -> dict[str, str]:
        """Return the exceptions that lead to one of `forms`."""
        kept = set(forms) if self.exceptions else set()
        return {word: form for word, form in self.exceptions.items() if form in kept}

    def lower(self, text: str) -> str:
        if self.rules.dotless_i:
            text = text.replace("I", "ı")
        elif self.rules.mutations:
            text = re.sub(f"^([{self.rules.mutations}])(?={CAPITAL_VOWEL})", r"\1-", text)
        return text.replace("İ", "i").lower()

    def make_plain_test(self, forms: Iterable[str]) -> Callable[[str], object]:
        """Return a fast test that accepts only forms: most of those with the letters of `forms`."""
        special = set("".join([*self.rules.letters, *self._folds, "σ"]))
        letters = [c for c in set("".join(forms)) - special if c.isalpha() and self(c) == c]
        # Hangul's letters compose, and an exception may have only ordinary letters.
        has_exception = any(map(set(letters).issuperset, self.exceptions))
        if self.lang == "ko" or has_exception or not letters:
            return lambda word: False
        return re.compile(f"[{''.join(letters)}]{{1,{MAX_WORD_LENGTH}}}").fullmatch

    def respell(self, word: str) -> str:
        """Replace the letters that have two spellings, such as French `œ`, in a lowercase word."""
        return word.translate(self._variants)

    def plain(self, token: str) -> str:
        """The token in lowercase with one way to write each letter, or "" for a non-word.

        This is the label of a word that stands alone, so it keeps what `fold` loses.
        """
        if len(token) > MAX_WORD_LENGTH:
            return ""
        if self._respells_ascii and token.isascii() and token.isalpha():
            return self._respell_ascii(token.lower())
        if token.isalpha():
            word = self.lower(token) if self._own_case else token.lower()
            if token.isascii() or (
                unicode_form("NFKC", word) == word and word.isalpha() and not self._needs_work(word)
            ):
                return word
        elif not any(map(str.isalpha, token)):
            return ""
        elif not token.strip(PLAIN_ASCII) and not self._respells_ascii:
            return self.lower(token)
        elif (word := self.lower(token)).translate(DELETE_DIGITS_AND_SIGNS).isalpha():
            # Words such as `25jährige` and `öl-export` need not wait for `regex` to be imported.
            is_composed = is_normalized("NFKC", token) and is_normalized("NFKC", word)
            if is_composed and len(word) <= MAX_WORD_LENGTH and not self._needs_work(word):
                return word
        is_word = pattern(WORDS[min(self.version, 2)]).fullmatch
        word = pattern(INVISIBLE).sub("", token)
        if self.version > 1:  # a yeh and its hamza become one letter before the yeh is replaced
            word = unicode_form("NFC", word)
        word = word.translate(self._variants)
        if not is_word(word):
            return ""
        # One step can expose work for another: NFKC may give capitals, or marks to drop.
        for _ in range(4):
            before = word
            word = self.lower(self._compatible(word)).translate(self._variants)
            word = self._in_one_alphabet(pattern(self._optional).sub("", word))
            if word == before:
                return word if len(word) <= MAX_WORD_LENGTH and is_word(word) else ""
        return ""

    def _respell_ascii(self, word: str) -> str:
        """Apply Latin's `v` to `u`, except in Roman numerals. `vi` is also a common word."""
        if is_roman_numeral(word) and word != "vi":
            return word
        return word.translate(self._variants)

    def _compatible(self, word: str) -> str:
        """NFKC, but for the letters that it would respell."""
        composed = unicode_form("NFKC", word)
        if composed == word or not self.rules.whole_letters:
            return composed
        parts = re.split(f"([{self.rules.whole_letters}])", word)
        parts[::2] = map(partial(unicode_form, "NFKC"), parts[::2])
        return "".join(parts)

    def _in_one_alphabet(self, word: str) -> str:
        """A word with a letter that the alphabet lacks is foreign, and stays as it is."""
        if not self._alphabet:
            return word
        respelt = word.translate(self._alphabet)
        return word if pattern(CYRILLIC).search(respelt) else respelt

    def fold(self, plain: str) -> str:
        """The form of a plain word: ß as ss, ς as σ, and Hangul as its letters."""
        if plain in self.exceptions:
            return self.exceptions[plain]
        if plain.isascii():
            return plain
        form = plain.casefold().lower()  # Cherokee folds to capitals
        if self._accents:
            form = form.translate(self._accents)
        if self._folds:
            form = replace_all(form, self._folds)
        if form != plain and self.version > 1:  # case folding parts some letters from their accents
            form = unicode_form("NFC", form)
        if self.lang == "ko":
            form = HANGUL.sub(lambda run: unicode_form("NFD", run[0]), form)
        return form

    def unfold(self, form: str) -> str:
        """Undo what a rule can undo of `fold`."""
        if form.isascii():
            return form
        if "σ" in form:
            form = re.sub(r"(?<=\w)σ(?![\w'])", "ς", form)
        if self.rules.folds:
            for letter in self.rules.whole_letters:
                form = form.replace(self.rules.folds.get(letter, letter), letter)
        return unicode_form("NFC", form)

    def tidy(self, word: str) -> str:
        """A word as its source spells it, less what is invisible or belongs to the sentence."""
        if not word.isalpha():
            word = pattern(STRAY if self.version == 1 else f"{STRAY}|[{ARMENIAN_TONES}]").sub(
                "", word
            )
        word = unicode_form("NFC", word)
        return word.translate(self._variants) if self.rules.respells_source else word


@cache
def normalizer_for(lang: str) -> Normalizer:
    return Normalizer(lang)
