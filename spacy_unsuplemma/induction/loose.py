"""At the level of families, a word typed without its diacritics meets the proper one."""

from dataclasses import dataclass

import numpy as np

from ..sources.vocabulary import Array, Vocabulary
from ..text.spelling import typed_loosely
from .linkage import average_linkage

# How often a source leaves diacritics out is measured on this many common words of this length.
SAMPLE = 300
LONG_WORD = 7
# A loose spelling is another word if it ranks this high, and has this many times the uses that
# the habit would give it.
COMMON_RANKS = 10_000
EXCESS = 5
MIN_HABIT = 0.005


@dataclass(frozen=True)
class LooseSpellings:
    rows: Array
    proper: Array  # the row of each one's proper spelling
    is_sure: Array  # whether the source's habit of leaving diacritics out explains its count


def find_loose_spellings(vocabulary: Vocabulary) -> LooseSpellings:
    forms, counts = vocabulary.forms, vocabulary.counts
    rows = vocabulary.rows
    proper: dict[str, int] = {}
    for row, form in enumerate(forms):
        if not form.isascii() and (loose := typed_loosely(form, vocabulary.lang)) != form:
            proper.setdefault(loose, row)
    ratios = {
        form: counts[rows[form]] / counts[row] if form in rows else 0
        for form, row in proper.items()
    }
    sample = [ratio for form, ratio in ratios.items() if len(form) >= LONG_WORD][:SAMPLE]
    habit = max(float(np.median(sample or [0])), MIN_HABIT)
    found = [
        (own, row, ratios[form] <= min(EXCESS * habit, 1))
        for form, row in proper.items()
        if (own := rows.get(form)) is not None
        and ratios[form] <= (EXCESS * habit if own < COMMON_RANKS else 1)
    ]
    loose_rows, proper_rows, is_sure = np.array(found, int).reshape(-1, 3).T
    return LooseSpellings(loose_rows, proper_rows, is_sure > 0)


def join_loose_spellings(loose: LooseSpellings, heads: Array, families: Array) -> Array:
    """A cluster whose commonest form is a loose spelling moves to the proper one's family."""
    moves = heads[loose.rows] == loose.rows
    loose_rows, proper_rows = loose.rows[moves], loose.proper[moves]
    # One that is the commonest of its family takes the whole family along.
    leads = families[loose_rows] == loose_rows
    by_cluster = families.copy()
    by_cluster[loose_rows[~leads]] = families[proper_rows[~leads]]
    links = np.stack([loose_rows[leads], proper_rows[leads]])
    return average_linkage(
        by_cluster[heads], np.zeros(len(heads), bool), links, np.ones(leads.sum()), 0.5, 0
    )


def free_strays(loose: LooseSpellings, lemmas: Array, families: Array, kept: Array) -> None:
    """In place. A loose spelling that joined another word leaves it for the proper one's family.

    So `senor` is no form of `seno`. A form stays if it names its cluster, or is one of `kept`.
    """
    rows, proper = loose.rows, loose.proper
    is_free = (lemmas[rows] != rows) & ~np.isin(rows, kept)
    strays = loose.is_sure & is_free & (families[rows] != families[proper])
    lemmas[rows[strays]], families[rows[strays]] = rows[strays], families[proper[strays]]
