"""Which forms go together, now that each has beliefs.

A belief is about one form, and would split a cluster wherever two names are about as likely.
"""

import numpy as np
from scipy import sparse
from scipy.special import expit

from ...sources.vocabulary import Array
from ..alignment import align
from ..arrays import (
    distinct_pairs,
    first_alike,
    group_best,
    group_max,
    group_mean,
    group_sum,
    log1p,
    log_odds,
    number,
    others_mean,
    sort_by_group,
    with_first_few,
)
from ..linkage import MISSING, average_linkage
from ..pairs import Features, compact, describe, sided
from ..scorer.network import Network
from .choices import Choices
from .inertia import inertia

# A form is paired with this many of the commonest forms that believe this much in the same word.
PARTNERS = 16
MIN_BELIEF = 0.1
# Groups merge while their pairs have this mean chance of sharing a lemma.
MIN_CHANCE = 0.5
# A pair's log odds move towards what it was before teaching by this many times the inertia.
INERTIA_ODDS = 2.5
# What is known of the source and the lessons as a whole.
OF_SOURCE = "forms", "examples", "agreement", "has_headwords", "overlisted"


def pair_features(choices: Choices, beliefs: Array, rows: Array) -> Features:
    answers, untaught, letters = choices.answers, choices.proposals.untaught, choices.letters
    size, width = len(letters), len(choices.proposals.words)
    best = group_best(choices.form, beliefs)
    labels, belief = choices.word[best], beliefs[best]
    pairs = describe(letters, rows, align(letters, rows))

    table = sparse.csr_array((beliefs, (choices.form, choices.word)), (size, width))
    shared = table[rows[0]].multiply(table[rows[1]]).sum(axis=1).clip(0, 1)
    link, is_given = untaught.links[rows[0], rows[1]], answers.is_lemma(width)[labels]
    sure = (is_given * belief)[rows].prod(axis=0)
    ends = np.sort(labels[rows], axis=0).astype(np.int64)
    between, _ = number(ends[0] * width + ends[1])
    of_form = {
        # The form's belief in its likeliest word, and in all its proposals.
        "belief": log_odds(belief),
        "proposed": table.sum(axis=1),
        # Whether it is an example or a headword.
        "example": answers.lemmas >= 0,
        "headword": choices.features["form_headword"][best],
        # Whether its place was precomputed.
        "precomputed": choices.features["precomputed"][best],
        # Whether that word is a given lemma, a word of the source, or the form itself.
        "given": is_given,
        "in_source": choices.features["in_source"][best],
        "same": labels == np.arange(size),
        # How many forms find it likeliest, and the rank of the commonest of those.
        "members": np.log(np.bincount(labels)[labels]),
        "cluster_rank": log1p(first_alike(labels) + 2),
        # The form's own rank and length.
        "rank": log1p(np.arange(size) + 2),
        "length": log1p(letters.lengths),
    }
    features = {
        **{name: choices.features[name] for name in OF_SOURCE},
        # The pair's score before teaching, and whether it was in one cluster.
        "link": log_odds(link),
        "same_cluster": np.equal(*untaught.labels[rows]),
        # Whether the two find the same word likeliest, and the belief that they share a lemma.
        "same_label": ends[0] == ends[1],
        "shared": log_odds(shared),
        # The form's belief in the other one's likeliest word.
        **sided("follows", np.stack([table[a, labels[b]] for a, b in (rows, rows[::-1])])),
        # How unlikely it is that they share their core by chance.
        "weight": pairs.weight,
        # That shared belief for the other pairs with the same rule,
        "rule_shared": others_mean(pairs.rule, shared, pairs.weight, 0.3),
        # and for those that have given lemmas, with their number. The same by the main affixes.
        "rule_given": others_mean(pairs.rule, shared, sure, 0.3),
        "rule_examples": log1p(group_sum(pairs.rule, sure))[pairs.rule],
        "affixes_given": others_mean(pairs.main, shared, sure, 0.3),
        # Over all pairs whose forms find these two words likeliest.
        "mean_link": log_odds(group_mean(between, link))[between],
        "best_link": log_odds(group_max(between, link, len(between)))[between],
        "mean_shared": log_odds(group_mean(between, shared))[between],
    }
    for name, values in compact(of_form).items():
        features |= sided(name, values[rows])
    return compact(features)


def likely_pairs(choices: Choices, beliefs: Array) -> Array:
    """2 × the pairs of forms that are linked, or that believe in one word."""
    believed = np.flatnonzero(beliefs > MIN_BELIEF)
    order, place = sort_by_group(choices.word[believed], choices.form[believed])
    alike = choices.form[believed[order]][np.stack(with_first_few(place, PARTNERS))]
    links = sparse.triu(choices.proposals.untaught.links, 1)
    rows = np.c_[alike, [links.row, links.col]]
    # Two examples need no answer.
    return distinct_pairs(rows[:, (choices.answers.lemmas[rows] < 0).any(axis=0)], links.shape[0])


def regroup(choices: Choices, beliefs: Array, network: Network) -> Array:
    """For each form, the commonest of its group. Two given lemmas never share one."""
    lemmas, rows = choices.answers.lemmas, likely_pairs(choices, beliefs)
    odds = network.odds(pair_features(choices, beliefs, rows)) if rows.size else np.zeros(0)
    were_together = np.equal(*choices.proposals.untaught.labels[rows])
    odds += np.where(were_together, INERTIA_ODDS, -INERTIA_ODDS) * inertia(choices)
    # An example starts in the group of its lemma, and any other form in its own.
    groups = np.where(lemmas >= 0, lemmas, np.arange(len(lemmas)))
    fixed = np.isin(groups, lemmas)
    return average_linkage(first_alike(groups), fixed, rows, expit(odds), MIN_CHANCE, MISSING)
