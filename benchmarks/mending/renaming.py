"""Choosing each cluster's name again, now that it is known which forms look like citation forms."""

import numpy as np

from spacy_unsuplemma.induction.alignment import align
from spacy_unsuplemma.induction.arrays import (
    group_mean,
    group_sum,
    log1p,
    log_odds,
    mix,
    number,
    others_mean,
)
from spacy_unsuplemma.induction.features.members import behind_best
from spacy_unsuplemma.induction.pairs import Features, describe
from spacy_unsuplemma.sources.vocabulary import Array

from .draft import Draft

# A mean over forms also counts this many that show nothing.
PRIOR_FORMS = 3


def name_features(draft: Draft, heads: Array) -> tuple[Array, Features]:
    """The cluster of each form and made-up name, and what suggests that it is the name."""
    vocabulary, clusters, letters = draft.vocabulary, draft.clusters, draft.letters
    own, size = len(heads), len(letters)
    cluster = np.r_[heads, heads[[name.model for name in clusters.made_up]]].astype(int)
    members = np.bincount(heads, minlength=own)[cluster]
    shares = vocabulary.counts / np.bincount(heads, vocabulary.counts)[heads]

    def of_forms(values: Array) -> Array:
        return np.r_[values, np.full(size - own, np.nan)]

    citation = np.full(size, np.nan)
    citation[draft.rows] = draft.vectors @ draft.comparer.direction
    is_token = ~np.isnan(citation)
    tokens = group_sum(cluster, is_token)[cluster]
    lead = citation - group_mean(cluster, np.nan_to_num(citation), weights=is_token)[cluster]
    lead[tokens < 2] = np.nan
    named = group_sum(clusters.lemmas[:own], shares, size)
    measures = {
        # How much it looks like a citation form, and how much more than the other members do.
        "citation": citation,
        "lead": lead,
        "rule_lead": _by_rule(draft, heads, citation),
        # The share of the cluster's tokens that the scorer named by it, and how sure that was.
        "named": named,
        "cited": of_forms(log_odds(clusters.cited)),
        # Its own share of those tokens.
        "share": of_forms(np.log(shares)),
        "shortness": -1.0 * letters.lengths,
    }
    for width in 1, 2, 3:
        # Of the forms that end as it does: how they look, and how many the scorer made names.
        ending = number(mix(*letters.codes[letters.last_letters[:width]]))[0]
        measures[f"citation_{width}"] = _mean(ending, citation)
        measures[f"lead_{width}"] = _mean(ending, lead)
        measures[f"named_{width}"] = others_mean(ending, named > 0, 1.0 * (members > 1), 0.3)
    return cluster, {
        "unseen": np.arange(size) >= own,
        # The cluster's size and rank, and how many of its members are one token.
        "members": np.log(members),
        "cluster_rank": log1p(cluster + 2),
        "with_vector": log1p(tokens),
        "is_token": is_token,
        "seen": np.full(size, draft.seen),
        **measures,
        **{f"{name}_lag": behind_best(cluster, values) for name, values in measures.items()},
    }


def _mean(groups: Array, values: Array) -> Array:
    """Over the values that are not NaN."""
    known = group_sum(groups, ~np.isnan(values))
    return (group_sum(groups, np.nan_to_num(values)) / (known + PRIOR_FORMS))[groups]


def _by_rule(draft: Draft, heads: Array, citation: Array) -> Array:
    """The same for the other words that differ as it and the members that it is linked to do."""
    rows = draft.clusters.links.rows
    rows = rows[:, np.equal(*heads[rows])]
    pairs = describe(draft.letters, rows, align(draft.letters, rows))
    lead = _mean(pairs.sides, citation[rows] - citation[rows[::-1]])
    size = len(citation)
    return np.where(group_sum(rows, size=size), group_mean(rows, lead, size), np.nan)
