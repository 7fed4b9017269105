"""Marks for tone, length and stress, which dictionaries write and running text often omits."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from unicodedata import normalize

from .normalize import pattern

# The diacritics of Latin, Greek and Cyrillic, and the IPA's signs for stress and length.
MARKS = "\u0300-\u036f\u1dc0-\u1dffˈˌːˑ"
# Phonetic spelling puts these in place of a plain letter, as in Slovene `pəs` and `bił`. They are
# decomposed into that letter and an overlay mark, which no orthography uses.
OVERLAY = "\u0338"
PHONETIC_LETTERS = {"ə": "e", "ł": "l"}
# A source writes a mark on a letter if at least this share of that letter's uses have it.
MIN_WRITTEN_SHARE = 0.01
# A rarer mark is removed if the source has this many times more of the given words without it.
MIN_DROPPED_RATIO = 4

# A base letter and one mark on it. Serbian writes the acute on `c`, and dictionaries add it to `a`.
MarkedLetter = tuple[str, str]


def remove_marks(word: str) -> str:
    """Return `word` decomposed and without any mark, for comparing it with other words."""
    return word if word.isascii() else pattern(f"[{MARKS}]").sub("", _decompose(word))


def make_mark_filter(
    words: Iterable[str], source_counts: Mapping[str, float], normalize_word: Callable[[str], str]
) -> Callable[[str], str]:
    """Return a function that removes from a word the marks that the source does not write.

    `source_counts` maps the source's forms to their counts. A mark is removed from a letter if the
    source seldom has it there, and has most of the `words` with that mark only without it.
    """
    unwritten = _find_unwritten_marks(
        [w for w in words if not w.isascii()], source_counts, normalize_word
    )

    def filter_marks(word: str) -> str:
        if word.isascii() or not unwritten:
            return word
        kept = (
            base + "".join(mark for mark in marks if (base.lower(), mark) not in unwritten)
            for base, marks in _split_letters(word)
        )
        return _compose("".join(kept))

    return cache(filter_marks)


def _find_unwritten_marks(
    words: list[str], source_counts: Mapping[str, float], normalize_word: Callable[[str], str]
) -> set[MarkedLetter]:
    marked = {c: set(_list_marked_letters(c.lower())) for c in set("".join(words))}
    if not any(marked.values()):
        return set()
    written = _find_written_marks(source_counts)
    suspect_characters = {character for character in marked if marked[character] - written}
    forms = {normalize_word(word) for word in words if not suspect_characters.isdisjoint(word)}
    skeletons = set(map(remove_marks, forms))
    spellings: dict[str, list[str]] = {}
    for form in source_counts if forms else ():
        if (skeleton := remove_marks(form)) in skeletons:
            spellings.setdefault(skeleton, []).append(form)
    # Each form votes on its rare marks: `kept` if the source has it with the mark, else `dropped`.
    kept, dropped, suspects = Counter[MarkedLetter](), Counter[MarkedLetter](), set()
    for form in forms:
        letters = set(_list_marked_letters(form))
        suspects |= letters - written
        candidates = (set(_list_marked_letters(c)) for c in spellings.get(remove_marks(form), []))
        if matches := [candidate for candidate in candidates if candidate <= letters]:
            for letter in letters - written:
                (kept if any(letter in match for match in matches) else dropped)[letter] += 1
    # Votes are also pooled by mark, because a few words must decide for all the vowels.
    margins: Counter[str] = Counter()
    for letter in suspects:
        margins[letter[1]] += dropped[letter] - MIN_DROPPED_RATIO * kept[letter]
    return {x for x in suspects if margins[x[1]] > 0 and dropped[x] >= kept[x]}


def _find_written_marks(source_counts: Mapping[str, float]) -> set[MarkedLetter]:
    # Forms with the same count are processed as one string, which is much faster.
    by_count: dict[float, list[str]] = {}
    for form, count in source_counts.items():
        by_count.setdefault(float(f"{count:.1g}"), []).append(form)
    uses: dict[MarkedLetter, float] = {}
    for count, forms in by_count.items():
        for (base, marks), frequency in Counter(_split_letters(" ".join(forms))).items():
            for mark in ("", *marks):
                uses[base, mark] = uses.get((base, mark), 0) + count * frequency
    return {key for key, total in uses.items() if total >= MIN_WRITTEN_SHARE * uses[key[0], ""]}


def _list_marked_letters(word: str) -> Iterator[MarkedLetter]:
    return ((base, mark) for base, marks in _split_letters(word) for mark in marks)


def _split_letters(word: str) -> list[tuple[str, str]]:
    """Return each base letter with its marks. A leading stress sign has an empty base."""
    return pattern(f"(?=.)([^{MARKS}]?)([{MARKS}]*)").findall(_decompose(word))


def _decompose(word: str) -> str:
    for letter, base in PHONETIC_LETTERS.items():
        word = word.replace(letter, base + OVERLAY)
    return normalize("NFD", word)


def _compose(word: str) -> str:
    for letter, base in PHONETIC_LETTERS.items():
        word = word.replace(base + OVERLAY, letter)
    return normalize("NFC", word)
