"""Families: lemma clusters joined with the words that are derived from them.

Spelling alone would join `mother` with `moth`, so a link also needs a sign of shared meaning.
"""

import numpy as np

from ..sources.vocabulary import Array
from .evidence import Evidence
from .known import known_families
from .linkage import average_linkage

# Only rules at the end that the language inflects at. At the other, `un-` reverses meaning.
MIN_END_USE = 0.33
# Derivation looks like inflection that falls short: a pair scoring this high looks related,
SURELY_ALIKE = 0.15
# and so does one whose affixes this many other stems have.
MANY_STEMS = 30
# With vectors, meaning is shared from not at all to surely between these whitened cosines.
COSINES = 0.35, 0.75
MIN_STEM = 3
# In a text, it is shared if the forms are in one passage e to this power more often than by chance.
SURELY_NEAR = 2
# Without either, a long stem is the only sign: this much, by its length.
STEM_EVIDENCE = np.array([0, 0, 0, 0, 0.3, 0.7, 0.9, 1.0], np.float32)
# A word that ranks this high has a meaning of its own, so its stem counts as a letter shorter.
COMMON_RANKS = 3000
# Nothing is derived from the very commonest words, which are grammar.
GRAMMAR_RANKS = 100
MIN_RELATEDNESS = 0.35
# Derivation links few forms of two paradigms directly, so missing links count for little.
MISSING = 0.3


def join_families(evidence: Evidence, scores: Array, heads: Array) -> Array:
    """For each form, the most frequent form of its family. `scores` are the first round's."""
    pairs = evidence.pairs
    stems = (pairs.end - pairs.start).min(axis=0)
    kept = np.flatnonzero(
        (evidence.features["end_use"] > np.log(MIN_END_USE))
        & (pairs.other == 0)
        & (stems >= MIN_STEM)
        & (heads[pairs.rows[0]] > GRAMMAR_RANKS)
        & np.not_equal(*heads[pairs.rows])
    )
    rows = pairs.rows[:, kept]

    def feature(name: str) -> Array:
        values = evidence.features.get(name)
        return np.full(len(kept), np.nan) if values is None else values[kept].astype(np.float32)

    productive = (pairs.inner[kept] == 0) * feature("stems") / np.log1p(MANY_STEMS)
    by_stem = STEM_EVIDENCE[
        (stems[kept] - (rows[0] < COMMON_RANKS)).clip(max=len(STEM_EVIDENCE) - 1)
    ]
    alike = (scores[kept] / SURELY_ALIKE).clip(max=1)
    by_text = np.fmax(by_stem, feature("passage") / SURELY_NEAR).clip(max=1) * alike
    by_vectors = np.interp(feature("whitened_cosine"), COSINES, (0, 1))
    by_vectors *= np.maximum(alike, np.maximum(productive, by_stem)).clip(max=1)
    related = np.where(feature("borrowed") == 0, by_vectors, np.fmin(by_text, by_vectors * 2))

    known = known_families(evidence.vocabulary)
    linked = related > 0.1
    return average_linkage(
        heads[known.heads[heads]],
        known.fixed,
        rows[:, linked],
        related[linked],
        MIN_RELATEDNESS,
        MISSING,
    )
