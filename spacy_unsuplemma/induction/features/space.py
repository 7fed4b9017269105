"""The vectors, prepared for comparing forms."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from ...sources.vocabulary import Array, Vocabulary
from ..arrays import row_dots, unit_rows
from ..candidates import Links

# Irregular forms are frequent, so neighbours are sought among this many forms.
FREQUENT = 4000
NEIGHBOURS = 12
# Neighbours need not look alike if both rank this high.
VERY_FREQUENT = 700
MIN_LIKENESS = 0.55
# This many frequent pairs of the strongest rules show what inflection does to a vector. A rule is
# strong if it has this share of the best one's support.
SAMPLE = 10_000
MIN_SAMPLE = 30
STRONG = 0.15
# Added to each variance, as a share of their mean, so that noise is not blown up.
SHRINKAGE = 0.2


@dataclass(frozen=True)
class Space:
    plain: Array  # centred, of unit length, and zero for a form with no vector
    whitened: Array  # with the directions of inflection shrunk
    known: Array
    own: Array  # known, and not borrowed from another form
    regular: Array  # 2 × pairs that strong rules link
    nearest: Array  # each frequent form's neighbours, best first
    nearness: Array  # their whitened cosines
    usual: float  # the whitened cosine of a regular pair


def regular_pairs(links: Links) -> Array:
    """2 × the pairs that strong rules link."""
    return links.rows[:, links.support * links.weight > STRONG * links.support.max(initial=0)]


def build_space(vocabulary: Vocabulary, regular: Array) -> Space | None:
    if vocabulary.vectors is None or vocabulary.borrowed is None:
        return None
    known = np.asarray(vocabulary.vectors.any(axis=1))
    own = known & ~vocabulary.borrowed
    regular = regular[:, own[regular].all(axis=0)]
    regular = regular[:, np.argsort(regular[1], kind="stable")[:SAMPLE]]
    if regular.shape[1] < MIN_SAMPLE:
        return None
    plain = unit_rows(vocabulary.vectors)
    plain -= plain[np.flatnonzero(known)[: 2 * SAMPLE]].mean(axis=0)
    plain[~known] = 0
    unit_rows(plain, out=plain)

    # Frequent pairs weigh most: theirs are the inflections that function words share.
    weights = np.sqrt(1 / (regular[1] + 300), dtype=np.float32)
    offsets = (plain[regular[0]] - plain[regular[1]]) * weights[:, None]
    variances, axes = np.linalg.eigh((offsets.T @ offsets).astype(float))
    whitening = axes / (variances.clip(0) + SHRINKAGE * variances.mean() + 1e-9) ** 0.6
    whitened = plain @ whitening.astype(np.float32)
    unit_rows(whitened, out=whitened)

    frequent = whitened[:FREQUENT] * own[:FREQUENT, None]
    similarity = frequent @ frequent.T
    np.fill_diagonal(similarity, -1)
    nearest = np.argpartition(similarity, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
    order = np.argsort(-np.take_along_axis(similarity, nearest, 1), axis=1, kind="stable")
    nearest = np.take_along_axis(nearest, order, 1)
    nearness = np.take_along_axis(similarity, nearest, 1)
    usual = max(float(np.median(row_dots(whitened, regular[0], whitened, regular[1]))), 0.05)
    return Space(plain, whitened, known, own, regular, nearest, nearness, usual)


def neighbour_pairs(forms: list[str], space: Space) -> Array:
    """2 × pairs that are close in meaning, and alike or very frequent."""
    rows, place = np.nonzero(space.nearness > 0)
    pairs = np.sort([rows, space.nearest[rows, place]], axis=0)
    words = np.array(forms[:FREQUENT], object)[pairs]
    alike = process.cpdist(words[0], words[1], scorer=JaroWinkler.similarity) > MIN_LIKENESS
    return pairs[:, alike | (pairs[1] < VERY_FREQUENT) | (place < 2)]
