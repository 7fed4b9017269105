"""The two networks that mend a draft, and how they are fitted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from spacy_unsuplemma.induction.clusters import Clusters, carried_families
from spacy_unsuplemma.induction.naming import choose, name_prior
from spacy_unsuplemma.induction.scorer.descent import Examples, Plan, fit_network
from spacy_unsuplemma.induction.scorer.fitting import NAME_POWER, THIRD_ROUND_POWER
from spacy_unsuplemma.induction.scorer.gold import Gold
from spacy_unsuplemma.induction.scorer.network import Network

from .draft import Draft
from .merging import merged, pair_features
from .renaming import name_features

PAIRS = Plan(widths=(24, 12), steps=1200, copies=5, noise=0.35)
NAMES = Plan(widths=(32, 16), steps=1500, copies=5, noise=0.35)
# A wrong merge of two common words, such as `they` and `it`, shows more than a missed one. So a
# pair's log odds are lowered by this much.
CAUTION = 1.0
# The scorer's name gains this much chance, so that one doubtful name does not replace another.
HABIT = 0.05


@dataclass(frozen=True)
class Mender:
    pairs: Network  # whether two common forms share a lemma
    names: Network  # whether a word is its cluster's citation form

    def mend(self, draft: Draft) -> Clusters:
        rows, features = pair_features(draft)
        heads = merged(draft, rows, expit(self.pairs.odds(features) - CAUTION))
        cluster, features = name_features(draft, heads)
        chances = expit(self.names.odds(features) + name_prior(features))
        lemmas = choose(cluster, chances + HABIT * features["named"])[cluster]
        families = carried_families(draft.clusters.families, lemmas)
        return replace(draft.clusters, lemmas=lemmas, families=families)


def exercises(draft: Draft, gold: Gold) -> tuple[Examples, Examples]:
    """For each of the two networks."""
    rows, features = pair_features(draft)
    known, same, stakes = gold.of_pairs(rows)
    weights = stakes**THIRD_ROUND_POWER
    pairs = Examples(features, known, same, weights / weights.sum())
    # The clusters are joined as the pairs' network would at best.
    cluster, features = name_features(draft, heads := merged(draft, rows[:, known], same))
    known, right, tokens = gold.of_names(heads, cluster, draft.letters.words)
    weights = tokens**NAME_POWER * (np.bincount(cluster)[cluster[known]] > 1)
    return pairs, Examples(features, known, right, weights / weights.sum())


def fit_mender(found: Sequence[tuple[Examples, Examples]]) -> Mender:
    pairs, names = zip(*found, strict=True)
    return Mender(fit_network(pairs, PAIRS), fit_network(names, NAMES))
