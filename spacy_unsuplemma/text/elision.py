"""Elision: a common word drops its last vowel before another vowel, as `le` does in `l'homme`."""

from collections.abc import Sequence

# Only so many of the commonest words are elided.
COMMON_RANKS = 1000
VOWELS = "aeiou"


def possible_elisions(forms: Sequence[str]) -> dict[str, str]:
    """Each way to elide a common word, such as `l'`, with the commonest word that it may be."""
    return {
        f"{form[:-1]}'": form
        for form in reversed(forms[:COMMON_RANKS])
        if form[-1] in VOWELS and (form[-2:-1] not in VOWELS or form[:-1].endswith("qu"))
    }
