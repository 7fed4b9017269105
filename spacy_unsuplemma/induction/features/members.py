"""What suggests that a member of a cluster is its citation form."""

import numpy as np

from ...sources.vocabulary import MARK, STOP, Array
from ..arrays import group_max, group_mean, group_sum, others_mean, unit_rows, within_groups
from ..evidence import Evidence
from ..letters import Letters
from ..pairs import Features
from ..scorer.precedents import Advice
from .keys import ending_keys, side_keys
from .spelling import capitals, source_features

# The direction of citation forms is learnt from this many forms, with this much ridge.
PROBE_FORMS = 30_000
PROBE_RIDGE = 0.5
# About so many of the commonest forms are prepositions, articles and the like.
FUNCTION_WORDS = 20


def behind_best(clusters: Array, values: Array) -> Array:
    """How far each value is below the largest of its cluster."""
    values = np.nan_to_num(values - np.nanmin(values, initial=0))
    return group_max(clusters, values, clusters.max() + 1)[clusters] - values


def member_features(evidence: Evidence, heads: Array, advice: Advice) -> Features:
    """Each measure comes as it is, and as its lag behind the best in the cluster."""
    vocabulary, letters = evidence.vocabulary, evidence.letters
    size, rows = len(heads), np.arange(len(heads))
    members = np.bincount(heads, minlength=size)[heads]
    share = (vocabulary.counts / np.bincount(heads, vocabulary.counts)[heads]).astype(np.float32)
    measures = {
        # The form's share of the cluster's tokens.
        "share": np.log(share),
        "shortness": -letters.lengths.astype(np.float32),
        # How many forms begin with the whole of it, and end with it, as compounds do.
        "opens": letters.beginnings.log_forms[letters.beginnings.at[letters.end]],
        "closes": letters.endings.log_forms[letters.endings.at[letters.start]],
        **_link_measures(evidence, heads, share, advice),
    }
    habits = _habits(evidence)
    ending = letters.endings.at[np.maximum(letters.end - 1, letters.start)]
    # How many forms have its last letter.
    measures["ending_use"] = letters.endings.log_forms[ending] - np.log(size)
    # How often those are the commonest of a cluster, and the shortest, and what habits they have.
    for name, values, among in (
        ("top", heads == rows, members > 1),
        ("shortest", behind_best(heads, measures["shortness"]) == 0, members > 1),
        *((name, values, members > 0) for name, values in habits.items()),
    ):
        usual = values[among].mean() if among.any() else 0
        measures[f"ending_{name}"] = others_mean(ending, values - usual, among * np.float32(1))
    measures |= ending_advice(letters, letters.last_letters, advice)
    return {
        **source_features(vocabulary),
        # How like the most similar fitted language is.
        "likeness": np.array(advice.likeness),
        # How many members the cluster has, and the rank of its commonest.
        "members": np.log(members),
        "alone": members == 1,
        "cluster_rank": np.log(heads + 3),
        # How many times commoner the cluster's commonest form is than the source's rarest.
        "headroom": np.log(vocabulary.counts[heads] / vocabulary.counts[-1]),
        # Whether it is that commonest form.
        "is_top": heads == rows,
        **habits,
        **measures,
        **{f"{name}_lag": behind_best(heads, values) for name, values in measures.items()},
    }


def _habits(evidence: Evidence) -> Features:
    """Names, subjects and the items of a list are mostly in the citation form."""
    vocabulary, size = evidence.vocabulary, len(evidence.letters)
    # How common the form is.
    habits = {"commonness": -np.log(np.arange(size) + 10.0)}
    if (case := capitals(vocabulary)) is not None:
        # Whether it is written with a capital.
        habits["capital"] = case
    if (text := vocabulary.text) is not None:
        places = 1 + np.flatnonzero(text[1:-1] >= 0)
        word, before, after = text[places], text[places - 1], text[places + 1]
        for name, where in (
            # The share of its tokens that start a sentence, that stand before a comma or the like,
            ("starts", before == STOP),
            ("before_mark", after == MARK),
            # and that follow a very common word, such as a preposition.
            ("governed", (before >= 0) & (before < FUNCTION_WORDS)),
        ):
            habits[name] = group_mean(word, where, size) / (where.sum() / max(len(where), 1) + 0.01)
    return habits


def ending_advice(letters: Letters, last: Array, advice: Advice) -> Features:
    """How often words that end so are lemmas in similar languages."""
    return {f"{name}_precedent": advice.on(x) for name, x in ending_keys(letters, last).items()}


def _link_measures(evidence: Evidence, heads: Array, share: Array, advice: Advice) -> Features:
    """Means over the pairs that link a member to the others. NaN for a form that has none."""
    size, features = len(heads), evidence.features
    inside = np.flatnonzero(np.equal(*heads[evidence.pairs.rows]))
    pairs = evidence.pairs.take(inside)
    rows, weight = pairs.rows, np.sqrt(share[pairs.rows[::-1]])
    # Rare rules tell paradigms apart: -∅/-a is mostly masculine in Czech, but -∅/-ami feminine.
    rarity = np.exp(-features["rule_stems"][inside] / 2, dtype=np.float32)
    linked = group_sum(rows, size=size) > 0

    def mean(values: Array, weights: Array = weight) -> Array:
        return np.where(linked, group_mean(rows, values, size, weights), np.nan)

    def both(name: str) -> Array:
        return np.stack(
            [features[f"{side}_{name}"][inside] for side in ("first", "second")], dtype="f"
        )

    gap = features["usual_gap"][inside] * np.array([[1], [-1]], np.float32)
    measures = {
        # How much commoner its side of those rules usually is.
        "usual_gap": mean(gap),
        "specific_gap": mean(gap, rarity),
        # How often it has no affix, and how much longer its prefix is than the other's.
        "bare": mean(both("affix_length") == 0),
        "prefixed": mean(pairs.at_start * (both("affix_length") - both("affix_length")[::-1])),
    }
    # How its side of the same rules fares in other clusters.
    side = pairs.sides
    for name, values in (("top", heads == np.arange(size)), ("share", np.log(share))):
        usual = group_mean(side, values[rows])[side]
        measures[f"side_{name}"] = mean(usual)
    measures["specific_side_share"] = mean(usual, rarity)
    # How its affix compares with the other's, by the pair features of these names.
    for name in ("rule_share", "affix_total"):
        measures[f"lead_{name}"] = mean(both(name) - both(name)[::-1])
    # How often its side of those rules is the lemma in similar languages.
    measures["side_precedent"] = mean(advice.on(side_keys(evidence.letters, pairs)))
    return measures


def along_citation_forms(evidence: Evidence, heads: Array, chances: Array) -> Array:
    """How far each form's vector lies in the direction of the likely citation forms.

    That direction is, say, masculine and singular, and so it tells `il` from `la` and `i`.
    """
    along = np.full(len(heads), np.nan, np.float32)
    if (space := evidence.space) is None:
        return along
    rows = np.flatnonzero(space.own & (group_sum(heads, space.own)[heads] > 1))[:PROBE_FORMS]
    if len(rows):
        vectors = within_groups(unit_rows(space.plain[rows]), heads[rows])
        gram = (vectors.T @ vectors).astype(float)
        gram += (PROBE_RIDGE * gram.diagonal().mean() + 1e-9) * np.eye(len(gram))
        direction = np.linalg.solve(gram, vectors.T @ chances[rows])
        found = vectors @ direction.astype(np.float32)
        along[rows] = found / (found.std() + 1e-9)
    return along
