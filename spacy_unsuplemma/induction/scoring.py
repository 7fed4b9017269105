"""How likely each pair of forms is to share a lemma."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from ..sources.vocabulary import Array
from .evidence import Evidence
from .features.graph import neighbour_features, part_features
from .features.keys import pair_keys
from .features.meaning import cosine_features, offset_features
from .features.space import build_space
from .pairs import Features, compact
from .scorer.network import Network
from .scorer.precedents import Advice

# A pair with a lower first score is dropped.
MIN_FIRST_SCORE = 0.04
# Pairs with a second score this high show what inflection does to a vector.
MIN_REGULAR_SCORE = 0.6
THIRD_ROUND_FEATURES = """first_rank second_rank gap usual_gap first_length second_length shared
first_affix_length second_affix_length changed_vowels changed_consonants stems rule_score""".split()


def second_look(evidence: Evidence, scores: Array, advice: Advice) -> Evidence:
    """The likelier pairs, with the features that rest on every pair's first score."""
    kept = np.flatnonzero(scores >= min(MIN_FIRST_SCORE, scores.max()))
    letters, pairs, scores = evidence.letters, evidence.pairs.take(kept), scores[kept]
    features = {
        **{name: x[kept] if np.ndim(x) else x for name, x in evidence.features.items()},
        **neighbour_features(len(letters), pairs, scores),
        **part_features(letters, pairs, scores),
        **(offset_features(evidence.space, pairs, scores) if evidence.space else {}),
        # How often the affixes link forms of one lemma in similar languages.
        **{f"{name}_precedent": advice.on(x) for name, x in pair_keys(letters, pairs).items()},
        # How like the most similar fitted language is.
        "likeness": np.array(advice.likeness),
    }
    return replace(evidence, pairs=pairs, features=compact(features))


def third_look(likely: Evidence, odds: Array) -> Features | None:
    """With vectors, their features again, now that it is known which pairs are inflection.

    Spelling is mostly left out. It is in the odds, and it hides that `el` and `la` are one word.
    """
    scores = expit(odds)
    space = build_space(likely.vocabulary, likely.pairs.rows[:, scores > MIN_REGULAR_SCORE])
    if space is None:
        return None
    return compact(
        {
            **{name: likely.features[name] for name in THIRD_ROUND_FEATURES},
            # The second round's score, as log odds.
            "odds": odds.clip(-7, 7),
            **cosine_features(space, likely.pairs),
            **offset_features(space, likely.pairs, scores),
        }
    )


def with_third_round(odds: Array, features: Features | None, third_round: Network) -> Array:
    return np.where(features["has_cosine"], third_round.odds(features), odds) if features else odds
