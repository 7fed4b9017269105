"""Whether a vocabulary's vectors are worth using."""

import numpy as np

from ..sources.vocabulary import Vocabulary
from .arrays import row_dots, unit_rows
from .candidates import affix_pairs
from .features.space import MIN_SAMPLE, regular_pairs
from .letters import Letters

# Pairs are sought among this many forms.
FORMS = 10_000
# This share of those pairs must be closer than a random pair. Chance is 0.5.
MIN_SEPARATION = 0.8


def vectors_show_inflection(vocabulary: Vocabulary) -> bool:
    """Whether forms that a strong rule links have closer vectors than unrelated forms."""
    if vocabulary.vectors is None or vocabulary.borrowed is None:
        return False
    vectors = unit_rows(vocabulary.vectors[:FORMS])
    own = vectors.any(axis=1) & ~vocabulary.borrowed[:FORMS]
    regular = regular_pairs(affix_pairs(Letters(vocabulary.forms[:FORMS])))
    first, second = regular[:, own[regular].all(axis=0)]
    if len(first) < MIN_SAMPLE:
        return False
    vectors = unit_rows(vectors - vectors[own].mean(axis=0))
    strangers = np.random.default_rng(0).permutation(second)
    closer = row_dots(vectors, first, vectors, second) > row_dots(
        vectors, first, vectors, strangers
    )
    return bool(closer.mean() >= MIN_SEPARATION)
