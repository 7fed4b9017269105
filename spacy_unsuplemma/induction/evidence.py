"""A vocabulary's candidate pairs, with every feature that needs no score."""

from dataclasses import dataclass

import numpy as np

from ..sources.vocabulary import Array, Vocabulary
from ..text.numerals import is_roman_numeral
from .alignment import align
from .arrays import distinct_pairs
from .candidates import affix_pairs
from .elision import find_elisions
from .features.meaning import cosine_features
from .features.rules import affix_features, rule_features
from .features.space import Space, build_space, neighbour_pairs, regular_pairs
from .features.spelling import core_features, form_features, source_features
from .features.text import text_features
from .letters import Letters
from .lookalikes import lookalike_pairs
from .pairs import Features, Pairs, compact, describe

# A source is too small unless some pair of affixes has this many stems.
MIN_BEST_SUPPORT = 8


@dataclass(frozen=True)
class Evidence:
    vocabulary: Vocabulary
    letters: Letters
    space: Space | None
    pairs: Pairs
    features: Features
    elisions: dict[str, str]

    @property
    def elided(self) -> dict[int, int]:
        """The row of each elided form's full word, unless its lemma is given."""
        rows, known = self.vocabulary.rows, self.vocabulary.known
        found = {rows[short]: rows[full] for short, full in self.elisions.items() if short in rows}
        return {row: full for row, full in found.items() if row not in known}


def gather_evidence(vocabulary: Vocabulary) -> Evidence | None:
    """None if the source is too small to learn from."""
    letters = Letters(vocabulary.forms)
    links = affix_pairs(letters)
    if links.support.max(initial=0) < MIN_BEST_SUPPORT:
        return None
    found = [links.rows, lookalike_pairs(vocabulary.forms, letters)]
    if space := build_space(vocabulary, regular_pairs(links)):
        found.append(neighbour_pairs(vocabulary.forms, space))
    elisions = find_elisions(vocabulary)
    rows = _allowed(vocabulary.forms, letters, elisions, np.concatenate(found, axis=1))
    if not rows.size:
        return None
    alignment = align(letters, rows)
    pairs = describe(letters, rows, alignment)
    features = compact(source_features(vocabulary))
    features |= compact(form_features(vocabulary, letters, pairs))
    features |= compact(core_features(letters, pairs, alignment))
    features |= compact(affix_features(letters, pairs))
    features |= compact(rule_features(vocabulary, pairs))
    features |= compact(text_features(vocabulary, letters, pairs))
    features |= compact(cosine_features(space, pairs) if space else {})
    return Evidence(vocabulary, letters, space, pairs, features, elisions)


def _allowed(forms: list[str], letters: Letters, elisions: dict[str, str], rows: Array) -> Array:
    """The distinct pairs, less elided words, which follow their full word, and Roman numerals."""
    rows = distinct_pairs(rows, len(forms))
    apart = (letters.lengths == 0) | np.array([form in elisions for form in forms])
    numeral = np.array(list(map(is_roman_numeral, forms)), bool)
    for row in np.flatnonzero(numeral):
        # `vi` and `mix` may be words. `xvii` is none, and must not reach `xviii` through `xviie`.
        apart[row] |= len(forms[row]) > 2 and forms[row][0] not in "md"
    return rows[:, ~(apart[rows].any(axis=0) | numeral[rows].all(axis=0) | (rows[0] == rows[1]))]
