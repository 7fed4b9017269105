"""A word and its label on each line, with no header and no quoting."""

from functools import partial

from ..formats.delimited import FORMULA
from .target import Target, format_lines


def can_express(word: str, label: str) -> bool:
    # A spreadsheet would evaluate a formula, and would merge the lines after an opening quote.
    return not any(FORMULA.match(cell) or cell[0] == '"' or "\t" in cell for cell in (word, label))


TARGET = Target(can_express, partial(format_lines, "\t"), needs_variants=False)
