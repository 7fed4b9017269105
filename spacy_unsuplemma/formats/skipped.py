"""Counting the rows that a reader skips."""

import logging
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path

from ..errors import UnsupLemmaError
from ..io.reading import format_path
from ..progress import logger
from .delimited import Row


class SkipReason(Enum):
    """Each has a description, and the log level at which it is reported."""

    HEADING = "a title, a comment or a repeated header", logging.INFO
    UNANSWERED = "no answer", logging.INFO
    SYMBOL = "a number, punctuation or another non-word", logging.INFO
    TYPO = "Typo=Yes", logging.INFO
    EXCLUDED = "a flag that excludes it as a word of its own", logging.INFO
    ZERO_COUNT = "a count of 0", logging.INFO
    TOTAL = "the total of the counts", logging.WARNING
    NO_FORM = "no form", logging.WARNING
    NO_LEMMA = "no lemma", logging.WARNING
    UNCLEAR_LEMMA = "several lemmas, or a placeholder for one", logging.WARNING
    NON_WORD = "a phrase, a number or a mark in place of a word", logging.WARNING


class SkippedRows:
    """For each reason, the number of rows of `path` that were skipped, and the first line."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._reasons: dict[SkipReason, tuple[int, int]] = {}

    def add(self, reason: SkipReason, line_number: int) -> None:
        row_count, first_line = self._reasons.get(reason, (0, line_number))
        self._reasons[reason] = row_count + 1, min(first_line, line_number)

    def drop_comments(self, rows: Iterable[Row], prefix: str) -> Iterator[Row]:
        for line_number, row in rows:
            if row[0].startswith(prefix):
                self.add(SkipReason.HEADING, line_number)
            else:
                yield line_number, row

    def report(self) -> None:
        for reason in self._reasons:
            logger.log(reason.value[1], f"{format_path(self._path)}: {self._describe(reason)}.")

    def make_empty_error(self, problem: str, remedy: str) -> UnsupLemmaError:
        """Return the error for a file that yields nothing, with the reasons."""
        details = "".join(f"; {self._describe(reason)}" for reason in self._reasons)
        return UnsupLemmaError(f"{format_path(self._path)} {problem}{details}. {remedy}")

    def _describe(self, reason: SkipReason) -> str:
        row_count, first_line = self._reasons[reason]
        if row_count == 1:
            return f"skipped 1 row with {reason.value[0]}, on line {first_line}"
        return f"skipped {row_count:,} rows with {reason.value[0]}, the first on line {first_line}"
