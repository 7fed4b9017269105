"""The rows of a review sheet."""

from collections.abc import Sequence
from pathlib import Path

from ..formats.documents import Document
from ..formats.label_sheet import CHECKSUM, GUESS, compute_checksum
from ..formats.sheets import is_workbook
from ..lemmatizer import Lemmatizer
from ..model.table import Table
from ..progress import logger
from .ranking import rank_questions
from .sentences import find_sentences
from .sheet import COLUMNS, SENTENCE, Question, Sheet, make_unchanged_error

MEMBERS_SHOWN = 6


def write_review(table: Table, top: int, path: Path, text: Sequence[Document] = ()) -> int:
    """Return the number of new forms. The model's overrides follow them, so one file has all.

    In a sheet that someone has worked on, every line stays, and the new rows go on top.
    """
    lemmatizer, sheet = Lemmatizer(table), Sheet.read(path)
    present = {table.normalizer.key(entry.form) for entry in sheet.entries}
    rows = rank_questions(table, top, present)
    all_rows = rank_questions(table, top) if present else rows
    # The text is read once, since it may be a pipe.
    shown = {table.forms[row] for row in (*rows, *all_rows)} | (present & table.rows.keys())
    sentences = find_sentences(table, shown, text)

    if is_new := _is_untouched(sheet, lemmatizer, sentences):
        rows, present = all_rows, set()
    else:
        sheet.check_can_grow()
        _check_answers_applied(sheet, lemmatizer)
    questions: list[Question] = [
        {**_make_question(lemmatizer, row), SENTENCE: sentences.get(table.forms[row], "")}
        for row in rows
    ]
    questions += [
        _make_override_row(form, label)
        for form, label in table.overrides.items()
        if table.normalizer.key(form) not in present
    ]
    (sheet.replace if is_new else sheet.add)(questions, _get_columns(bool(text)))
    return len(rows)


def _get_columns(with_sentences: bool) -> Sequence[str]:
    return (*COLUMNS, SENTENCE, CHECKSUM) if with_sentences else (*COLUMNS, CHECKSUM)


def _make_question(lemmatizer: Lemmatizer, row: int) -> Question:
    form = lemmatizer.table.spellings[row]
    others = [other for other in lemmatizer.forms(form) if other != form][:MEMBERS_SHOWN]
    # The guess has its usual case, because a model takes the case of a lemma that it is given.
    guess = lemmatizer.lemma(form)
    return _make_row(form, "", guess, lemmatizer.table.confidences[row], " ".join(others))


def _make_override_row(form: str, label: str) -> Question:
    return _make_row(form, label, label, 100, "")


def _make_row(form: str, label: str, guess: str, confidence: int, members: str) -> Question:
    cells: tuple[str | int, ...] = form, label, guess, confidence, members
    return {**dict(zip(COLUMNS, cells, strict=True)), CHECKSUM: compute_checksum(guess)}


def _is_untouched(sheet: Sheet, lemmatizer: Lemmatizer, sentences: dict[str, str]) -> bool:
    """Whether it holds only rows as this command writes them, so that no work would be lost."""
    table = lemmatizer.table
    written: list[Question] = []
    for entry in sheet.entries:
        if entry.form in table.overrides:
            written.append(_make_override_row(entry.form, table.overrides[entry.form]))
        elif (row := table.rows.get(table.normalizer(entry.form))) is not None:
            # Any program that saves a workbook changes its bytes, whichever cell was edited.
            sentence = (
                entry.get_cell(SENTENCE)
                if is_workbook(sheet.path)
                else sentences.get(table.forms[row], "")
            )
            written.append({**_make_question(lemmatizer, row), SENTENCE: sentence})
    return not sheet.rows or sheet.is_exactly(written, _get_columns(SENTENCE in sheet.header.names))


def _check_answers_applied(sheet: Sheet, lemmatizer: Lemmatizer) -> None:
    """Only its labels can show that a file without guesses belongs to this model."""
    normalizer, overrides = lemmatizer.normalizer, lemmatizer.table.overrides
    for line, form, label, *_ in sheet.entries:
        found = lemmatizer(form)
        if (
            label in ("", found, overrides.get(form))
            or normalizer(label) == normalizer(found) != ""
        ):
            continue
        cause = f"gives {form!r} the label {label!r} on line {line}, and this model does not"
        if GUESS not in sheet.header.names:
            raise make_unchanged_error(sheet.path, cause, "Or train with it first.")
        logger.warning(
            f"{sheet.path} {cause}. A model that is trained with the answers asks better questions."
        )
        return
