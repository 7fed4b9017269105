"""A dictionary for Solr's StemmerOverrideFilter: a word, a tab and its label on each line."""

from functools import partial

from .target import Target, format_lines


def can_express(word: str, label: str) -> bool:
    # Lucene skips a line that begins with #, and the filter comes after lowercasing.
    return not word.startswith("#") and word.lower().split() == [word]


TARGET = Target(can_express, partial(format_lines, "\t"))
