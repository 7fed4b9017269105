"""The hashes under which precedents are kept: of affixes and endings, never of whole words."""

import numpy as np

from ...sources.vocabulary import Array
from ..arrays import mix
from ..letters import Letters
from ..pairs import Pairs, sided

# Each kind of key has a number of its own.
PAIR, AFFIX, SIDE, ENDING = range(4)


def pair_keys(letters: Letters, pairs: Pairs) -> dict[str, Array]:
    """Their question is whether the two forms share a lemma."""
    spans = pairs.affix_spans(letters)
    exact, latin = letters.hash(*spans), letters.latin_hash(*spans)
    return {
        # The two main affixes, as they are spelt.
        "affixes": mix(PAIR, pairs.at_start, np.minimum(*exact), np.maximum(*exact)),
        # Each one alone, transliterated.
        **sided("affix", mix(AFFIX, pairs.at_start, latin)),
    }


def side_keys(letters: Letters, pairs: Pairs) -> Array:
    """2 × pairs: each affix against the other. The question is whether this form is the lemma."""
    latin = letters.latin_hash(*pairs.affix_spans(letters))
    return mix(SIDE, pairs.at_start, latin, latin[::-1])


def ending_keys(letters: Letters, last: Array) -> dict[str, Array]:
    """Their question is whether a word is a lemma. `last` has its last three letters' positions."""
    exact = letters.hash(last, last + 1)
    return {
        # The last letter, transliterated, and the last two and three as they are spelt.
        "ending_1": mix(ENDING, letters.latin[last[0]], 0),
        "ending_2": mix(ENDING, *exact[:2]),
        "ending_3": mix(ENDING, *exact),
    }
