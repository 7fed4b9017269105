"""UniMorph's inflection tables: a lemma, a form and its tags on each row."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

lazy from rapidfuzz.distance import LCSseq

from ..io.reading import make_line_error
from ..text.marks import remove_marks
from .delimited import Row
from .skipped import SkippedRows, SkipReason

LEMMA, FORM, TAGS = range(3)
# A part of speech of the schema, then features. Release 4 nests some: V;NOM(3;SG).
_match_tags = re.compile(
    r"(?:[^a-z]*;)?(?:N|PROPN|ADJ|PRO|CLF|ART|DET|V|ADV|AUX|ADP|COMP|CONJ|NUM|PART|INTJ)"
    r"(?:[;.|][^;|]*)*"
).fullmatch
ALTERNATIVE_SEPARATOR = re.compile(r"\s*[,/|~]\s*")
# Letters that a form may omit, as in `παισί(ν)`.
OPTIONAL_LETTERS = re.compile(r"\(([^()]*)\)")


def is_unimorph(sample: Sequence[Row]) -> bool:
    """Require features too: a bare part of speech may also follow a form and its lemma."""
    tags = [row[TAGS] if len(row) > TAGS else "" for _, row in sample]
    return 2 * sum(";" in cell and bool(_match_tags(cell)) for cell in tags) > len(tags)


def read_inflections(
    path: Path, rows: Iterable[Row], skipped: SkippedRows
) -> Iterator[tuple[int, str, str]]:
    """Yield the line number, form and lemma of each form. Forms taken from phrases come last."""
    phrase_heads: dict[tuple[str, str], list[int]] = {}
    # For each word of a phrase: how often it was the inflected word, less how often it was not.
    head_votes: Counter[str] = Counter()
    for line_number, row in rows:
        if len(row) <= TAGS or not row[LEMMA]:
            problem = f"expected a lemma, a form and its tags, found {row}. Fix or delete the row."
            raise make_line_error(path, line_number, problem)
        lemma, has_form = row[LEMMA], False
        for words in _split_cell(row[FORM]) if " " not in lemma else []:
            if len(words) == 1 or all(_contains_lemma(word, lemma) for word in words):
                yield from ((line_number, form, lemma) for form in _expand_optional(words))
                has_form = True
            elif head := _find_head(words, lemma):
                head_votes.subtract(word for word in words if word != head)
                head_votes[head] += 1
                phrase_heads.setdefault((head, lemma), []).append(line_number)
                has_form = True
        if not has_form:
            skipped.add(SkipReason.NON_WORD if row[FORM] else SkipReason.NO_FORM, line_number)
    # An article or an auxiliary may resemble a short lemma by chance, but not most lemmas.
    for (head, lemma), line_numbers in phrase_heads.items():
        for line_number in line_numbers:
            if head_votes[head] >= 0:
                yield from ((line_number, form, lemma) for form in _expand_optional([head]))
            else:
                skipped.add(SkipReason.NON_WORD, line_number)


def _split_cell(cell: str) -> Iterator[list[str]]:
    """Yield the words of each alternative. In `ὁ, ἡ ἵππος` the first is part of the phrase."""
    if cell.isalpha():
        yield [cell]
        return
    alternatives = [text.split() for text in ALTERNATIVE_SEPARATOR.split(cell.replace("- ", "-"))]
    pending: list[str] = []
    for words in alternatives:
        pending += words
        if len(words) > 1:
            yield pending
            pending = []
    yield from ([word] for word in pending)


def _find_head(words: list[str], lemma: str) -> str | None:
    """Find the one word of a phrase that is a form of `lemma`."""
    scores = {word: _count_shared(word, lemma) for word in words}
    head = max(words, key=scores.__getitem__)
    if 2 * scores[head] < len(remove_marks(lemma)):
        return None
    for other in scores.keys() - {head}:
        # In `mache auf`, a particle has part of the lemma `aufmachen`, so no word is a form of it.
        is_particle = len(other) > 1 and other not in head and other in lemma
        if scores[other] == scores[head] or (is_particle and not lemma.startswith(head[:2])):
            return None
    return head


def _contains_lemma(word: str, lemma: str) -> bool:
    """Spaces separate forms that all contain their lemma, as in `binasag nabasag` for `basag`."""
    return _count_shared(word, lemma) == len(remove_marks(lemma))


def _count_shared(word: str, lemma: str) -> int:
    """Return the length of the longest common subsequence, ignoring case and diacritics."""
    return LCSseq.similarity(remove_marks(word.lower()), remove_marks(lemma.lower()))


def _expand_optional(words: list[str]) -> list[str]:
    if "(" not in "".join(words):
        return words
    forms = (OPTIONAL_LETTERS.sub(kept, word) for word in words for kept in ("", r"\1"))
    return list(filter(None, dict.fromkeys(forms)))
