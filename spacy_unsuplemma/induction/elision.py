"""Which forms that end in an apostrophe are elided words. In Uzbek, `g'` is a letter instead."""

import math
from collections import Counter

import numpy as np
from unidecode import unidecode

from ..sources.vocabulary import Vocabulary
from ..text.elision import VOWELS, possible_elisions

# What follows an elided word begins with a vowel or an h at least this often.
MIN_VOWEL_SHARE = 0.8
# Each use of the form by itself counts as this much of such a word, or a few slips would decide.
OWN_WEIGHT = 0.5


def find_elisions(vocabulary: Vocabulary) -> dict[str, str]:
    """The elided forms that the source shows, each with its full word."""
    forms = vocabulary.forms
    possible, rows = possible_elisions(forms), vocabulary.rows
    followers: dict[str, Counter[bool]] = {}
    for short in possible:
        row = rows.get(short, rows.get(short[:-1]) if _is_stub(short[:-1]) else None)
        if row is not None:
            followers[short] = Counter({True: math.ceil(OWN_WEIGHT * vocabulary.counts[row])})
    for form, count in zip(forms, np.ceil(vocabulary.counts).astype(int).tolist(), strict=True):
        start, apostrophe, rest = form.partition("'")
        if rest and start + apostrophe in possible:
            followers.setdefault(start + apostrophe, Counter())[_begins_as_vowel(rest)] += count
    if (text := vocabulary.text) is not None:
        shown = [rows[short] for short in followers if short in rows]
        places = np.flatnonzero(np.isin(text[:-1], shown) & (text[1:] >= 0))
        for row, after in zip(text[places].tolist(), text[places + 1].tolist(), strict=True):
            followers[forms[row]][_begins_as_vowel(forms[after])] += 1
    return {
        short: possible[short]
        for short, seen in sorted(followers.items())
        if seen[True] >= MIN_VOWEL_SHARE * seen.total()
    }


def _is_stub(letters: str) -> bool:
    """wordfreq drops the apostrophe, which leaves what few words end in: `l`, `qu`, `dell`."""
    return len(letters) == 1 or letters.endswith("qu") or letters[-1] == letters[-2]


def _begins_as_vowel(form: str) -> bool:
    return unidecode(form[0])[:1] in VOWELS + "yh"
