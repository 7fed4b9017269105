"""How affixes and endings behaved in the fitted languages, weighted by likeness to a new one.

A language is known only by its profile, which is measured from its forms, and an affix only by a
hash. An affix is kept if several different words show it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...sources.vocabulary import Array
from ..arrays import find, group_sum, mix, number, unit_rows
from ..letters import Letters

# A profile counts the first and last letters of this many forms, in this many bins.
PROFILE_FORMS = 3000
PROFILE_BINS = 1024
# A language's weight falls by a factor of e for each step of this size in the profiles' cosine.
LIKENESS_STEP = 0.15
# Likeness above this counts as this: no two fitted languages are more alike.
MAX_LIKENESS = 0.75
MIN_WORDS = 4
# The weight of the average, against that of a language that is as like as can be.
PRIOR = 0.02


@dataclass(frozen=True)
class Tally:
    """What one language shows. For each key, the share of its words for which the answer is yes."""

    profile: Array
    keys: Array
    rates: Array
    words: Array


def profile_of(letters: Letters) -> Array:
    start, end = letters.start[:PROFILE_FORMS], letters.end[:PROFILE_FORMS]
    latin = letters.latin
    grams = [
        mix(latin[end - 1], latin[end - 2]),
        mix(latin[end - 1], latin[end - 2], latin[end - 3]),
        mix(0, latin[start], latin[start + 1]),
    ]
    bins = (np.concatenate(grams) % PROFILE_BINS).astype(int)
    profile = np.sqrt(group_sum(bins, size=PROFILE_BINS))
    profile -= profile.mean()
    return profile / (np.linalg.norm(profile) + 1e-9)


def short(keys: Array) -> Array:
    return (keys >> np.uint64(32)).astype(np.uint32)


def tally(profile: Array, keys: Array, answers: Array, weights: Array) -> Tally:
    known, key = np.unique(short(keys), return_inverse=True)
    words = group_sum(key, weights)
    kept = words >= MIN_WORDS
    return Tally(
        profile, known[kept], group_sum(key, answers * weights)[kept] / words[kept], words[kept]
    )


@dataclass(frozen=True)
class Advice:
    """The precedents as they bear on one language."""

    keys: Array
    rates: Array
    likeness: float  # of the most similar language

    def on(self, keys: Array) -> Array:
        """The share of yes for each key, less one half. 0 for a key without precedent."""
        key, counts = number(shortened := short(keys))
        distinct = np.empty(len(counts), shortened.dtype)
        distinct[key] = shortened
        return np.append(self.rates, np.float32(0))[find(self.keys, distinct)][key]


@dataclass(frozen=True)
class Precedents:
    profiles: Array  # languages × bins
    language: Array  # for each entry
    keys: Array
    rates: Array  # in percent
    words: Array  # up to 255

    @classmethod
    def of(cls, tallies: Sequence[Tally]) -> Precedents:
        return cls(
            np.array([t.profile for t in tallies], np.float16),
            np.repeat(np.arange(len(tallies), dtype=np.uint8), [len(t.keys) for t in tallies]),
            np.concatenate([t.keys for t in tallies]),
            np.rint(100 * np.concatenate([t.rates for t in tallies])).astype(np.uint8),
            np.concatenate([t.words for t in tallies]).clip(max=255).astype(np.uint8),
        )

    def advise(self, letters: Letters, without: int | None = None) -> Advice:
        profiles = self.profiles.astype(np.float32)
        # What all languages have in common says nothing of which are alike.
        profiles = unit_rows(np.vstack([profiles, profile_of(letters)]) - profiles.mean(axis=0))
        likeness = (profiles[:-1] @ profiles[-1]).clip(max=MAX_LIKENESS)
        likeness[np.arange(len(likeness)) == without] = -np.inf
        weights = np.exp((likeness - MAX_LIKENESS) / LIKENESS_STEP)[self.language]
        weights *= self.words / (self.words + 10.0)
        keys, key = np.unique(self.keys, return_inverse=True)
        total = group_sum(key, weights)
        rates = group_sum(key, weights * (self.rates / 100 - 0.5)) / (total + PRIOR)
        return Advice(keys, rates, float(likeness.max(initial=0)))
