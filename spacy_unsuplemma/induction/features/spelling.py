"""What a pair's two forms show by themselves: their counts, their case, their core."""

import numpy as np

from ...sources.vocabulary import Array, Vocabulary
from ..alignment import Alignment
from ..arrays import log1p
from ..letters import Letters
from ..pairs import Features, Pairs, sided


def form_features(vocabulary: Vocabulary, letters: Letters, pairs: Pairs) -> Features:
    rows = pairs.rows
    log_counts = np.log(vocabulary.counts, dtype=np.float32)
    features = {
        # The form's rank by frequency.
        **sided("rank", np.log(np.arange(len(letters)) + 3, dtype=np.float32)[rows]),
        # How many times commoner the first form is.
        "gap": log_counts[rows[0]] - log_counts[rows[1]],
        # How many times commoner the second form is than the rarest form of the source.
        "headroom": log_counts[rows[1]] - log_counts[-1],
        # The form's length.
        **sided("length", log1p(letters.lengths)[rows]),
    }
    if (case := capitals(vocabulary)) is not None:
        shown = case[rows]
        acronym = np.array([len(word) > 1 and word.isupper() for word in vocabulary.spellings])
        features |= {
            # From 0 to 1: whether the form is written with a capital, as a name is.
            **sided("capital", shown),
            # Whether one is and the other is not.
            "mixed_case": abs(shown[0] - shown[1]),
            # Whether either is written all in capitals.
            "acronym": acronym[rows].any(axis=0),
        }
    return features


def capitals(vocabulary: Vocabulary) -> Array | None:
    """Each form's share of capitals inside sentences, or None if the source shows no case."""
    usual = np.array([word[0].isupper() for word in vocabulary.spellings], np.float32)
    if not usual.any():
        return None
    text, size = vocabulary.text, len(usual)
    if text is None or vocabulary.capitalised is None:
        return usual
    inside = 1 + np.flatnonzero((text[1:] >= 0) & (text[:-1] >= 0))
    seen = np.bincount(text[inside], vocabulary.capitalised[inside], size)
    # A form that only ever starts a sentence is left in doubt.
    return ((seen + 0.1 * usual) / (np.bincount(text[inside], minlength=size) + 0.3)).astype("f")


def core_features(letters: Letters, pairs: Pairs, alignment: Alignment) -> Features:
    rows, start, end, shared = pairs.rows, pairs.start, pairs.end, alignment.shared
    inner_letters = (end - start - shared).sum(axis=0)
    vowels = letters.vowels(letters.start, letters.end)[rows] - letters.vowels(start, end)
    changed_vowels = (vowels + alignment.inner_vowels).sum(axis=0)
    changed = letters.lengths[rows].sum(axis=0) - 2 * shared
    is_word = np.zeros((2, len(letters.codes)), bool)
    is_word[0, letters.cuts] = _are_words(letters.beginnings.at, letters.cuts, letters.end)
    is_word[1, letters.cuts] = _are_words(letters.endings.at, letters.cuts, letters.start)
    edge = np.where(pairs.at_start, start, end)
    return {
        # How many letters the forms share.
        "shared": log1p(shared),
        # How unlikely the core's letters are, less the log of the number of forms.
        "core_surprisal": letters.surprisal(start[0], start[0] + shared).clip(max=25)
        - np.float32(np.log(len(letters))),
        # How many forms begin as the first does up to the core's end. Many: it is a prefix.
        "same_beginning": letters.beginnings.log_forms[letters.beginnings.at[end[0]]],
        # How many end as it does from the core's start. Many: it is a suffix.
        "same_ending": letters.endings.log_forms[letters.endings.at[start[0]]],
        # Whether either form is a word without its main affix.
        "core_is_word": is_word[pairs.at_start.view(np.uint8), edge].any(axis=0),
        # Whether the core's letter beside the main affix is a vowel.
        "vowel_edge": letters.is_vowel[edge[0] - ~pairs.at_start],
        # How many of the letters that differ are vowels, and how many are not.
        "changed_vowels": log1p(changed_vowels),
        "changed_consonants": log1p(changed - changed_vowels),
        # How many letters differ inside the core.
        "inner_letters": log1p(inner_letters),
        # Whether they repeat a letter, a syllable or the core.
        "repeats": alignment.repeats.any(axis=0),
    }


def _are_words(piece_at: Array, cuts: Array, whole: Array) -> Array:
    return np.isin(piece_at[cuts], piece_at[whole], kind="table")


def source_features(vocabulary: Vocabulary) -> Features:
    """Each has one value, for all pairs."""
    measures = {
        # How many forms the source has.
        "forms": np.log(len(vocabulary)),
        # Whether it is running text, and whether it has vectors.
        "has_text": vocabulary.text is not None,
        "has_vectors": vocabulary.vectors is not None,
    }
    return {name: np.array(value, np.float32) for name, value in measures.items()}
