"""What vectors say about a pair. A feature is NaN where a form has no vector."""

import numpy as np
from scipy import sparse

from ...sources.vocabulary import Array
from ..arrays import group_max, group_sum, row_dots, unit_rows
from ..pairs import Features, Pairs, sided
from .rules import rule_mean
from .space import FREQUENT, Space

# Offsets are compared for the pairs among this many forms.
OFFSET_FORMS = 12_000
# An offset is compared with those of this many frequent pairs that score this high,
TWINS = 800
MIN_TWIN_SCORE = 0.3
# and with the mean offsets of this many rules.
SLOTS = 60


def _spread(size: int, among: Array, features: Features) -> Features:
    spread = {name: np.full(size, np.nan, np.float32) for name in features}
    for name, values in features.items():
        spread[name][among] = values
    return spread


def cosine_features(space: Space, pairs: Pairs) -> Features:
    known = np.flatnonzero(space.known[pairs.rows].all(axis=0))
    first, second = pairs.rows[:, known]
    steps = np.linspace(0, 1, 21)
    features = {}
    for name, vectors in (("plain", space.plain), ("whitened", space.whitened)):
        cosine = row_dots(vectors, first, vectors, second)
        reference = row_dots(vectors, space.regular[0], vectors, space.regular[1])
        # The cosine over that of a regular pair, so that it means the same in every language,
        features[f"{name}_cosine"] = cosine / max(float(np.median(reference)), 0.05)
        # and the share of regular pairs that are less close.
        features[f"{name}_quantile"] = np.interp(cosine, np.quantile(reference, steps), steps)
    # How many of the two vectors were borrowed from other forms.
    features["borrowed"] = 2.0 - space.own[first] - space.own[second]
    features = _spread(len(pairs), known, features)
    own = np.logical_and(*space.own[pairs.rows])

    frequent = np.flatnonzero(own & (pairs.rows[1] < FREQUENT))
    nearness = space.nearness[pairs.rows[:, frequent]] / space.usual
    cosine = features["whitened_cosine"][frequent]
    neighbours = {
        # How many frequent forms are closer to this form than the other one is.
        **sided("closer", np.log1p((nearness > cosine[:, None] + 1e-4).sum(axis=2))),
        # How far the cosine stands above those of both forms' neighbours.
        "standing": cosine - nearness.mean(axis=(0, 2)),
    }
    last = space.nearness[space.own[:FREQUENT], -1]
    return {
        **features,
        # The mean of that share for the other pairs with these affixes.
        "rule_quantile": rule_mean(pairs, features["whitened_quantile"], own),
        **_spread(len(pairs), frequent, neighbours),
        # Whether both forms have vectors, and whether both are frequent too.
        "has_cosine": features["borrowed"] >= 0,
        "has_neighbours": own & (pairs.rows[1] < FREQUENT),
        # How close unrelated words come: high in narrow vectors and those from little text.
        "crowding": np.array(np.median(last) / space.usual if len(last) else 1, np.float32),
    }


def offset_features(space: Space, pairs: Pairs, scores: Array) -> Features:
    """Analogies, once every pair has a first score. An offset is one vector less the other."""
    among = np.flatnonzero(space.own[pairs.rows].all(axis=0) & (pairs.rows[1] < OFFSET_FORMS))
    if not (scores[among] > MIN_TWIN_SCORE).any():
        return {}
    inside, scores = pairs.take(among), scores[among]
    features = _slots(space.plain[:OFFSET_FORMS], inside, scores)
    for name, vectors in (("plain", space.plain), ("whitened", space.whitened)):
        found = _twins(vectors[:OFFSET_FORMS], inside.rows, scores)
        features |= {f"{name}_{measure}": values for measure, values in found.items()}
    return _spread(len(pairs), among, features)


def _offset_lengths(vectors: Array, rows: Array) -> Array:
    return np.sqrt(np.maximum(2 - 2 * row_dots(vectors, rows[0], vectors, rows[1]), 1e-3))


def _twins(vectors: Array, rows: Array, scores: Array) -> Features:
    """`la` is to `el` as `una` is to `un`, so the one pair is evidence for the other."""
    twins = np.flatnonzero(scores > MIN_TWIN_SCORE)
    twins = twins[np.argsort(rows[1, twins], kind="stable")[:TWINS]]
    lengths = _offset_lengths(vectors, rows)
    projected = vectors @ unit_rows(vectors[rows[0, twins]] - vectors[rows[1, twins]]).T
    projected[rows[:, twins], np.arange(len(twins))] = np.nan  # a twin shares no form with a pair
    best = np.zeros((len(scores), 3), int)
    cosines = np.zeros((len(scores), 3), np.float32)
    for start in range(0, len(scores), 256):
        part = slice(start, start + 256)
        match = np.fmax(abs(projected[rows[0, part]] - projected[rows[1, part]]), 0)
        each = np.arange(len(match))
        for place in range(3):
            found = best[part, place] = match.argmax(axis=1)
            cosines[part, place] = match[each, found] / lengths[part]
            match[each, found] = 0
    return {
        # The cosine of the pair's offset with the most similar one, and with the best three.
        "twin": cosines[:, 0],
        "twins": cosines.mean(axis=1),
        # The length of what is left of the offset without the part along the most similar one.
        "unexplained": np.log(lengths**2 * (1.01 - cosines[:, 0].clip(max=1) ** 2)),
        # The first scores of those three pairs.
        "twin_score": scores[twins[best]].mean(axis=1),
    }


def _slots(vectors: Array, pairs: Pairs, scores: Array) -> Features:
    """`took` lies from `take` as `-ed` forms do from theirs, and `take` has no `-ed` form."""
    use = group_sum(pairs.rule, scores)
    strongest = np.argsort(-use, kind="stable")[:SLOTS]
    slot_of = np.full(len(use), -1)
    slot_of[strongest] = np.arange(len(strongest))
    regular = np.flatnonzero(slot_of[pairs.rule] >= 0)
    slot, rows = slot_of[pairs.rule[regular]], pairs.rows[:, regular]
    signed = (scores * pairs.direction)[regular]
    cells = np.r_[signed, -signed], (np.tile(slot, 2), rows.ravel())
    means = sparse.csr_array(cells, (len(strongest), len(vectors))) @ vectors
    projected = vectors @ unit_rows(means).T
    along = projected[pairs.rows[0]] - projected[pairs.rows[1]]
    along /= _offset_lengths(vectors, pairs.rows)[:, None]
    each, best = np.arange(len(pairs)), abs(along).argmax(axis=1)
    own = np.full(len(pairs), np.nan, np.float32)
    own[regular] = along[regular, slot] * pairs.direction[regular]

    def place(rows: Array, slot: Array, forward: Array) -> Array:
        return (rows * SLOTS + slot) * 2 + np.stack([forward, ~forward])

    taken = place(rows, slot, pairs.direction[regular] > 0)
    filled = group_max(taken, scores[regular], 2 * SLOTS * len(vectors))
    filled = filled[place(pairs.rows, best, along[each, best] > 0)]
    return {
        # The cosine of the offset with the mean offset of its own rule, if that is a strong one,
        "own_slot": own,
        # and with that of the strong rule that fits best.
        "best_slot": abs(along[each, best]),
        # Whether the form already has another partner by that rule.
        **sided("slot_filled", filled * (slot_of[pairs.rule] != best)),
    }
