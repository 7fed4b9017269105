"""All forms as one array of letters, so that any piece of any form is two positions in it."""

from functools import cached_property
from zlib import crc32

import numpy as np
from unidecode import unidecode

from ..sources.vocabulary import Array
from ..text.normalize import has_number
from .arrays import MIXER, log1p, mix, number, spans

# Longer forms are run-together text, and stand alone.
MAX_FORM = 40
# Zeros between forms, so that a comparison that skips a few letters cannot reach the next form.
PADDING = 3


class Hasher:
    """Polynomial hashes of pieces of a sequence. Equal pieces have equal hashes."""

    def __init__(self, values: Array) -> None:
        self._inverses = _powers(pow(int(MIXER), -1, 2**64), len(values) + 1)
        self._sums = np.zeros(len(values) + 1, np.uint64)
        np.cumsum(values * _powers(int(MIXER), len(values)), out=self._sums[1:])

    def __call__(self, start: Array, end: Array) -> Array:
        return (self._sums[end] - self._sums[start]) * self._inverses[start]

    def joined(self, start: Array, end: Array, tail_start: Array, tail_end: Array) -> Array:
        """The hash of one piece followed by another."""
        shift = _powers(int(MIXER), MAX_FORM + 1)[end - start]
        return self(start, end) + shift * self(tail_start, tail_end)


def _powers(base: int, count: int) -> Array:
    powers = np.full(count, base, np.uint64)
    powers[:1] = 1
    return np.cumprod(powers, out=powers)


class Letters:
    """Form `row` lies from `start[row]` to `end[row]`. A form that must stand alone is empty."""

    def __init__(self, forms: list[str]) -> None:
        usable = [form if len(form) <= MAX_FORM and not has_number(form) else "" for form in forms]
        self.text = ("\0" * PADDING).join(["", *usable, "\0" * MAX_FORM])
        self.lengths = np.fromiter(map(len, usable), np.int32, len(usable))
        self.end = np.cumsum(self.lengths + PADDING, dtype=np.int32)
        self.start = self.end - self.lengths
        points = np.frombuffer(self.text.encode("utf-32-le"), np.uint32)
        alphabet = np.flatnonzero(np.bincount(points))
        numbers = np.zeros(alphabet[-1] + 1, np.min_scalar_type(len(alphabet)))
        numbers[alphabet] = np.arange(len(alphabet))
        self.codes = numbers[points]
        self.alphabet_size = len(alphabet)
        self.hash = Hasher(mix(alphabet)[self.codes])

        latin = [unidecode(chr(point)).lower() for point in alphabet.tolist()]
        # Each letter as the hash of its Latin transliteration, which has no diacritics.
        self.latin = mix(np.array([crc32(letter.encode()) for letter in latin]))[self.codes]
        self.latin_hash = Hasher(self.latin)
        self.is_vowel = np.array([not letter.strip("aeiouy'") for letter in latin])[self.codes]
        self._vowel_sums = np.cumsum(np.r_[False, self.is_vowel], dtype=np.int32)

        # Every way to cut a form in two, an empty half included.
        self.cut_row, place = spans(self.lengths + 1)
        self.cuts = self.start[self.cut_row] + place

    def __len__(self) -> int:
        return len(self.lengths)

    def vowels(self, start: Array, end: Array) -> Array:
        return self._vowel_sums[end] - self._vowel_sums[start]

    def surprisal(self, start: Array, end: Array) -> Array:
        """Minus the log of the chance of these letters, each given the one before it."""
        return (self._surprisal_sums[end] - self._surprisal_sums[start]).astype(np.float32)

    @cached_property
    def _surprisal_sums(self) -> Array:
        before = np.roll(self.codes, 1)
        bigram = before.astype(np.int64) * self.alphabet_size + self.codes
        used = bigram > 0
        chance = np.bincount(bigram, used)[bigram] / (np.bincount(before, used)[before] + 1)
        return np.cumsum(np.r_[0, -np.log(chance, where=used, out=chance)])

    @cached_property
    def beginnings(self) -> Pieces:
        return Pieces(self, self.start[self.cut_row], self.cuts)

    @cached_property
    def endings(self) -> Pieces:
        return Pieces(self, self.cuts, self.end[self.cut_row])

    @property
    def last_letters(self) -> Array:
        """3 × forms: the positions of each form's last letters, from the end."""
        return self.end - np.arange(1, 4)[:, None]

    @cached_property
    def words(self) -> Array:
        """The hash of each form."""
        return self.hash(self.start, self.end)


class Pieces:
    """The distinct beginnings of forms, or their endings, numbered."""

    def __init__(self, letters: Letters, start: Array, end: Array) -> None:
        ids, self.forms = number(letters.hash(start, end))  # `forms`: how many have each piece
        self.log_forms = log1p(self.forms)
        self.at = np.zeros(len(letters.codes), np.int32)  # the piece that a cut here leaves
        self.at[letters.cuts] = ids
