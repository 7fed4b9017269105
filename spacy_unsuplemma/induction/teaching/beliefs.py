"""Features that rest on how likely each proposal is held to be so far: its belief."""

import numpy as np
from scipy import sparse

from ...sources.vocabulary import Array
from ..arrays import group_max, group_sum, log1p, log_odds, number, others_sum
from ..features.members import behind_best
from ..letters import Pieces
from ..pairs import Features, compact
from .choices import Choices

# What a shorter ending shows counts as this many forms with the longer one.
SMOOTHING = 1.0
# A proposal that is believed less casts no vote.
MIN_VOTE = 0.03


def first_beliefs(choices: Choices) -> Array:
    """Before any round: a cluster follows its examples, or else a headword, or keeps its name."""
    answers, form, word = choices.answers, choices.form, choices.word
    f = choices.features
    cluster = _cluster_and_word(choices)
    followed = group_sum(cluster, answers.lemmas[form] == word)[cluster] > 0
    listed = (f["headword"] | (f["given"] > 0)) * (0.3 + f["link"] + 2 * f["same"] + f["untaught"])
    scores = (0.3 * f["untaught"] + 3 * followed + 2 * listed).astype(np.float32)
    return with_examples(choices, scores)


def with_examples(choices: Choices, scores: Array) -> Array:
    """Scores as beliefs: a form's add up to at most 1, and an example is certain."""
    form = choices.form
    given = choices.answers.lemmas[form]
    return np.where(
        given >= 0, given == choices.word, scores / group_sum(form, scores).clip(1)[form]
    )


def _cluster_and_word(choices: Choices) -> Array:
    labels = choices.proposals.untaught.labels[choices.form].astype(np.int64)
    return number(labels * len(choices.proposals.words) + choices.word)[0]


def belief_features(choices: Choices, beliefs: Array) -> Features:
    form, word, answers = choices.form, choices.word, choices.answers
    is_example = answers.lemmas[form] >= 0
    is_lemma = answers.is_lemma(len(choices.proposals.words))[word]
    # Rewrites are counted three times: in the examples, in the other forms that are believed to
    # have a given lemma, and in all forms.
    counted = {
        "given": beliefs * is_example,
        "near": beliefs * is_lemma * ~is_example,
        "all": beliefs,
    }
    features = {
        "belief": _log_odds(beliefs),
        "belief_lag": behind_best(form, beliefs),
        **_votes(choices, beliefs, is_example),
    }
    for who, weights in counted.items():
        found = _rewrite_features(choices, weights) if weights.any() else {}
        features |= compact({f"{who}_{name}": x for name, x in found.items()})
    return choices.features | compact(features)


def _log_odds(shares: Array) -> Array:
    return log_odds(shares.clip(0, 1), margin=0.005)


def _votes(choices: Choices, beliefs: Array, is_example: Array) -> Features:
    form, word, untaught = choices.form, choices.word, choices.proposals.untaught
    size, width = len(untaught.labels), len(choices.proposals.words)
    cluster = _cluster_and_word(choices)
    members = np.bincount(untaught.labels)[untaught.labels[form]]
    examples = group_sum(untaught.labels, choices.answers.lemmas >= 0)[untaught.labels[form]]

    def of_links(weights: Array) -> Array:
        kept = weights > MIN_VOTE
        votes = sparse.csr_array((weights[kept], (form[kept], word[kept])), (size, width))
        votes = untaught.links @ votes
        votes.sort_indices()
        return votes[form, word]

    linked, by_example = of_links(beliefs), of_links(beliefs * is_example)
    own_lemma = np.full(width, np.nan, np.float32)
    own_lemma[:size] = group_sum(form, beliefs * (form == word), size)
    followers = group_sum(word, beliefs * (form != word), width)
    measures = {
        # The belief of the linked forms in the same word, as a sum and as a share.
        "linked": log1p(linked),
        "linked_share": linked / (untaught.links.sum(axis=1)[form] + 0.3),
        # That of the linked examples.
        "linked_examples": np.sqrt(by_example),
        # That of the other members of the form's cluster, and of the examples among them.
        "cluster_share": others_sum(cluster, beliefs) / (members - 0.5),
        "cluster_examples": group_sum(cluster, beliefs * is_example)[cluster] / (examples + 0.3),
        # That of all other forms.
        "followers": log1p((followers[word] - beliefs * (form != word)).clip(0)),
    }
    return {
        **measures,
        **{f"{name}_lag": behind_best(form, values) for name, values in measures.items()},
        # The belief that the word is its own lemma, and of other forms that the form is theirs.
        "own_lemma": np.where(form == word, np.nan, own_lemma[word]),
        "form_followers": log1p(followers[form]),
    }


def _rewrite_features(choices: Choices, weights: Array) -> Features:
    """Each is over the other forms."""
    form, letters = choices.form, choices.letters
    of_form = group_sum(form, weights, len(letters))
    own = of_form[form]

    def along(levels: Array, pieces: Pieces) -> tuple[list[Array], list[Array]]:
        """With more and more letters beside it, the rewrite's uses and its smoothed share."""
        totals = group_sum(pieces.at[letters.cuts], of_form[letters.cut_row])
        uses, shares = [], [np.array(0.01, np.float32)]
        for rewrite, piece in levels:
            uses.append(others_sum(rewrite, weights).clip(0))
            seen = (totals[piece] - own).clip(0)
            shares.append((uses[-1] + SMOOTHING * shares[-1]) / (seen + SMOOTHING))
        return uses, shares[1:]

    end_uses, end_shares = along(choices.at_end, letters.endings)
    start_uses, start_shares = along(choices.at_start, letters.beginnings)
    depth = sum(uses > 0.3 for uses in end_uses)
    matched = np.where(depth, depth + np.expm1(choices.features["end_drop"]), 0).astype("f")
    both = _log_odds(end_shares[-1] * start_shares[-1])
    features = {
        # How many forms are rewritten so at the end, and the share of those that end as this does:
        # going by the dropped letters alone, by one letter more, and by as many as there are.
        "end_uses": log1p(end_uses[0]),
        "end_uses_2": log1p(end_uses[2]),
        "end_share_0": _log_odds(end_shares[0]),
        "end_share_1": _log_odds(end_shares[1]),
        "end_share": _log_odds(end_shares[-1]),
        # How much shorter the longest ending that is rewritten so is than the best proposal's.
        "matched_lag": log1p(behind_best(form, matched)),
        # The same at the start.
        "start_uses": log1p(start_uses[0]),
        "start_share": _log_odds(start_shares[-1]),
        # How far the product of the two shares is behind the form's best, and what that best is.
        "lag": behind_best(form, both),
        "best": group_max(form, both + 6, len(letters))[form],
    }
    for name, group in choices.groups.items():
        # How often the proposals of its group are right, and how sure that is.
        right, tried = others_sum(group, weights).clip(0), others_sum(group, own).clip(0)
        features[f"{name}_rate"] = np.log((right + 0.2) / ((tried - right).clip(0) + 0.6))
        if name in ("rule", "relabel"):
            features[f"{name}_tried"] = log1p(tried)
    return features
