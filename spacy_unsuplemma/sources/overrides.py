"""Files of overrides, and the consistency of typed labels."""

from collections.abc import Mapping
from pathlib import Path

from ..errors import UnsupLemmaError
from ..formats.label_sheet import find_header, read_entries
from ..formats.sheets import read_sheet
from ..formats.skipped import SkippedRows
from ..io.paths import StrPath, parse_paths
from ..io.reading import format_path, make_line_error
from ..text.normalize import MAX_WORD_LENGTH, Normalizer
from ..text.orthography import STANDARD, Orthography

# A file, or each form's label.
type Overrides = StrPath | Mapping[str, str]

NO_ANSWERS_REMEDY = "Type each lemma in the column 'label', not over 'guess', and save the file."


class AnswerSet:
    """One label for each form, however many rows and files give it."""

    def __init__(self, normalizer: Normalizer) -> None:
        self.labels: dict[str, str] = {}  # as typed
        self._normalizer = normalizer
        self._first_answers: dict[str, tuple[Path, int, str]] = {}

    def copy(self) -> AnswerSet:
        other = AnswerSet(self._normalizer)
        other.labels, other._first_answers = dict(self.labels), dict(self._first_answers)
        return other

    def add(self, path: Path, line_number: int, form: str, label: str) -> None:
        key, label_key = self._normalizer.plain(form) or form, self._normalizer.key(label)
        first = self._first_answers.setdefault(key, (path, line_number, label_key))
        first_path, first_line, first_label = first
        if first_label != label_key:
            other_file = f" of {format_path(first_path)}" if first_path != path else ""
            problem = (
                f"{form!r} already has another label on line {first_line}{other_file}. Keep one "
                "of them."
            )
            raise make_line_error(path, line_number, problem)
        self.labels[form] = label


def load_overrides(
    overrides: Overrides, lang: str, orthography: Orthography = STANDARD
) -> dict[str, str]:
    """Map each form to its label, both as typed."""
    normalizer = orthography.make_normalizer(lang)
    if not isinstance(overrides, Mapping):
        [path] = parse_paths("overrides", overrides)
        return _read_overrides(path, normalizer)
    labels, first_entries = {}, dict[str, tuple[str, str]]()
    for entry in overrides.items():
        if not all(
            isinstance(text, str) and 0 < len(text.strip()) <= MAX_WORD_LENGTH for text in entry
        ):
            raise UnsupLemmaError(
                f"`overrides` has the entry {entry!r}. A form and its label must both be strings "
                f"of 1 to {MAX_WORD_LENGTH} characters."
            )
        form, label = (" ".join(text.split()) for text in entry)
        other, other_label = first_entries.setdefault(normalizer.plain(form) or form, (form, label))
        if normalizer.key(other_label) != normalizer.key(label):
            raise UnsupLemmaError(
                f"`overrides` gives {other!r} and {form!r} different labels, but they are one "
                "form. Keep one of them."
            )
        labels[form] = label
    return labels


def _read_overrides(path: Path, normalizer: Normalizer) -> dict[str, str]:
    skipped, answers = SkippedRows(path), AnswerSet(normalizer)
    header, rows = find_header(path, read_sheet(path)[1], skipped)
    for entry in read_entries(path, rows, header, skipped, are_overrides=True):
        if entry.label:
            answers.add(path, entry.line, entry.form, entry.label)
    if not answers.labels:
        raise skipped.make_empty_error("has no form with a label", NO_ANSWERS_REMEDY)
    skipped.report()
    return answers.labels
