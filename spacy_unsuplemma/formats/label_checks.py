"""Detecting what a sheet has in place of lemmas: hedges, confirmations, tags and glosses."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

lazy from rapidfuzz.distance import LCSseq

from ..errors import UnsupLemmaError
from ..io.reading import format_path, make_line_error
from ..progress import logger
from ..text.languages import ANY_LANGUAGE
from ..text.marks import remove_marks
from ..text.normalize import is_table_word, normalizer_for

# As a label, this confirms the guess. It is no word, and a spreadsheet takes it for plain text.
CONFIRM = "."
# Alternatives, doubts and comments, as in `ser/ir`, `ser?` and `casa (noun)`, or a lone mark.
HEDGE = re.compile(r"[?/|,;()\[\]]|\A[-–—.]+\Z")
# What people and programs enter in place of a lemma, in any language's sheet. Each has the number
# of unrelated forms that must have it as their label: a short one may be a real lemma.
PLACEHOLDERS = {
    **dict.fromkeys("true false correct incorrect wrong unknown unsure null okay".split(), 1),
    **dict.fromkeys("x y ok yes no na nan none same right noun verb".split(), 3),
}
# Suppletive forms of one lemma begin with few different letters. A label is a confirmation word if
# its unrelated forms have this many initials and are most of the answers, or in any case this many.
CONFIRMATION_INITIALS, MAX_INITIALS = 5, 12
# A lemma has several forms far more often than a form has several lemmas. So the columns of a file
# without a header may be swapped if its lemmas outnumber its forms by this many, and this share.
MIN_EXCESS, MIN_EXCESS_SHARE = 3, 0.1
# With one form to a lemma, the only sign is that this share of the lemmas is longer than its form.
LONGER_SHARE = 0.75
# Of this many examples or more, at least this share resemble their lemmas in any language.
MIN_COMPARED, MIN_SIMILAR_SHARE = 50, 0.25

ANSWER_HELP = f"Type one lemma, or {CONFIRM!r} to confirm the guess, or leave the label empty."


def has_same_prefix(form: str, label: str) -> bool:
    return form.lower().startswith(label.lower()[:3])


def is_similar(form: str, lemma: str) -> bool:
    """Whether `form` contains most of the letters of `lemma`, in order."""
    form, lemma = remove_marks(form.lower()), remove_marks(lemma.lower())
    return form[:2] == lemma[:2] or LCSseq.similarity(form, lemma) > 0.6 * len(lemma)


def _is_single_word(text: str) -> bool:
    return " " not in text and is_table_word(normalizer_for(ANY_LANGUAGE)(text))


class LabelChecker:
    """Checks the labels of one sheet, row by row and then in total."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._label_count = 0
        self._placeholder_counts: Counter[str] = Counter()
        self._tag_count = 0
        self._first_tag = 0, ""
        # For each typed answer: the line and the initial of each form that does not resemble it.
        self._unrelated: dict[str, list[tuple[int, str]]] = {}

    def check_label(self, line_number: int, form: str, label: str, is_typed: bool) -> None:
        """`is_typed` refuses a hedge, which a program's table of examples merely skips."""
        self._label_count += 1
        if is_typed and (hedge := HEDGE.search(label)) and hedge[0] not in form:
            problem = f"{label!r} is not one lemma. Give {form!r} one label, or leave it empty."
            raise make_line_error(self._path, line_number, problem)
        if has_same_prefix(form, label):
            return
        if label.lower() in PLACEHOLDERS and not (len(form) > 3 and form.lower() in label):
            self._placeholder_counts[label.lower()] += 1
            if self._placeholder_counts[label.lower()] >= PLACEHOLDERS[label.lower()]:
                raise self._make_mark_error(line_number, label, f"the lemma of {form!r}")
        if label.isupper() and not form.isupper() and not is_similar(form, label):
            self._first_tag = self._first_tag if self._tag_count else (line_number, label)
            self._tag_count += 1

    def check_answer(self, line_number: int, form: str, answer: str, is_guess: bool) -> None:
        """Check an answer in a review sheet, which must be a single word if `form` is one."""
        if is_guess:
            self._label_count += 1
            return
        # In a practical orthography, a lemma may have a digit or a mark that its form lacks.
        letters = re.sub(r"[\d:!]", "", answer) if is_similar(form, answer) else answer
        if _is_single_word(form) and not _is_single_word(letters):
            raise self._make_mark_error(line_number, answer, f"the lemma of {form!r}")
        self.check_label(line_number, form, answer, is_typed=True)
        if not is_similar(form, answer):
            initial = remove_marks(form.lower())[:1]
            self._unrelated.setdefault(answer.lower(), []).append((line_number, initial))

    def check_totals(self) -> None:
        if self._tag_count > max(2, self._label_count / 2):
            line_number, tag = self._first_tag
            problem = (
                f"most labels are tags such as {tag!r}, not lemmas. Add a header that calls the "
                "column of lemmas 'lemma', and the tags something else."
            )
            raise make_line_error(self._path, line_number, problem)
        for answer, rows in self._unrelated.items():
            is_majority = 2 * len(rows) > self._label_count
            limit = CONFIRMATION_INITIALS if is_majority else MAX_INITIALS
            if len({initial for _, initial in rows}) >= limit:
                expected = f"the lemma of {len(rows):,} unrelated forms"
                raise self._make_mark_error(rows[0][0], answer, expected)

    def _make_mark_error(self, line_number: int, label: str, expected: str) -> UnsupLemmaError:
        problem = f"{label!r} looks like a mark or a comment, not {expected}. {ANSWER_HELP}"
        return make_line_error(self._path, line_number, problem)


def check_similarity(path: Path, pairs: Collection[tuple[str, str]]) -> None:
    """Refuse examples whose second column holds glosses or tags."""
    if len(pairs) < MIN_COMPARED:
        return
    unrelated = [pair for pair in pairs if not is_similar(*pair)]
    if len(unrelated) > (1 - MIN_SIMILAR_SHARE) * len(pairs):
        form, lemma = unrelated[0]
        raise UnsupLemmaError(
            f"{format_path(path)}: few of the lemmas resemble their forms, as in {form} → {lemma}, "
            "so a column may hold glosses or tags. Head the forms 'form' and their lemmas 'lemma'. "
            "If these labels are right, give them as --overrides."
        )


def check_column_order(path: Path, pairs: Collection[tuple[str, str]]) -> None:
    """Check that the forms come first, in a sheet without a header."""
    forms, lemmas = ({pair[index].lower() for pair in pairs} for index in (0, 1))
    if len(lemmas) - len(forms) >= max(MIN_EXCESS, MIN_EXCESS_SHARE * len(forms)):
        raise make_line_error(
            path,
            1,
            f"there is no header, and the lemmas seem to come first: the first column has "
            f"{len(forms):,} different words, and the second {len(lemmas):,}. Add the header "
            "'lemma,form' or 'form,lemma', with the file's own separator.",
        )
    longer = [(form, lemma) for form, lemma in pairs if len(lemma) > len(form)]
    if len(lemmas) >= len(forms) and len(longer) > LONGER_SHARE * len(pairs):
        form, lemma = longer[0]
        logger.warning(
            f"{format_path(path)} has no header, so {lemma!r} is read as the lemma of {form!r}. If "
            "the lemmas come first, add the header 'lemma,form', with the file's own separator."
        )
