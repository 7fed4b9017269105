"""Choosing each cluster's citation form: a member, or a word that the source lacks."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..sources.vocabulary import Array
from .arrays import (
    find,
    group_best,
    group_max,
    group_sum,
    log1p,
    log_odds,
    mix,
    number,
    others_mean,
)
from .clusters import MadeUp
from .evidence import Evidence
from .features.members import along_citation_forms, behind_best, ending_advice, member_features
from .known import Groups, corrected
from .letters import Letters
from .pairs import Features
from .rewrites import ENDINGS, vote
from .scorer.precedents import Advice
from .scorer.stages import Scorer

# A word that the source lacks is considered if its mean vote at some length of ending is this high.
MIN_VOTE = 0.15
# What the second round sees again of the first round's features: of the cluster, and of a member.
OF_CLUSTER = "members", "alone", "cluster_rank", "headroom", "capital"
OF_MEMBER = "share", "share_lag", "is_top", "opens", "closes", "bare"
# The rules of the commonest clusters are often accidents (`de`, `del`), so there a name also gains
# by the log of its share of the tokens. And the fit overrates made-up names in a new language.
COMMON_WEIGHT = 0.3
COMMON_RANKS = 30
UNSEEN_COST = 1.0


@dataclass(frozen=True)
class Names:
    """Possible names. Each is a form up to `cut`, and then a tail. The forms come first."""

    cluster: Array
    row: Array
    cut: Array
    tail_start: Array
    tail_end: Array
    last: Array  # the positions of its last three letters, from the end
    features: Features

    def hashes(self, letters: Letters) -> Array:
        return letters.hash.joined(
            letters.start[self.row], self.cut, self.tail_start, self.tail_end
        )

    def spell(self, letters: Letters, which: Array) -> list[str]:
        edges = letters.start[self.row], self.cut, self.tail_start, self.tail_end
        text, pieces = letters.text, np.array(edges)[:, which].T.tolist()
        return [text[a:b] + text[c:d] for a, b, c, d in pieces]


def name_clusters(
    evidence: Evidence, heads: Array, known: Groups, scorer: Scorer, advice: Advice
) -> tuple[Array, list[MadeUp], Array]:
    """For each form, the row of its cluster's name. Made-up names take the rows after the forms.

    Also gives how likely each form is to be a citation form, whatever lemmas are known.
    """
    letters, size = evidence.letters, len(heads)
    given = {int(heads[head]): name for head, name in known.names.items()}
    wanted = np.zeros(size, np.uint64)
    wanted[list(given)] = Letters(list(given.values())).words

    def taught(odds: Array, clusters: Array, hashes: Array, last: Array) -> Array:
        """Words that end as the given lemmas do gain."""
        rows = np.flatnonzero(wanted[clusters])
        answers = hashes[rows] == wanted[clusters[rows]]
        # A form that stands alone is its own lemma whatever its ending.
        weights = np.bincount(heads)[clusters[rows]] > 1
        endings = [number(mix(*letters.codes[last[:width]]))[0] for width in (1, 2, 3) if given]
        return corrected(odds, rows, answers, weights, endings)

    members = member_features(evidence, heads, advice)
    odds = taught(scorer.members.odds(members), heads, letters.words, letters.last_letters)
    names = possible_names(evidence, heads, members, expit(odds), advice)
    own = scorer.names.odds(names.features)
    odds = own + name_prior(names.features)
    odds = taught(odds, names.cluster, names.hashes(letters), names.last)
    best, chosen = choose(names.cluster, odds), choose(heads, odds[:size])
    unseen = np.flatnonzero(best >= size)
    spelt = dict(zip(unseen.tolist(), names.spell(letters, best[unseen]), strict=True)) | given
    normalizer, rows = evidence.vocabulary.normalizer, dict(evidence.vocabulary.rows)
    made_up: list[MadeUp] = []
    for head, form in sorted(spelt.items()):
        if form not in rows and normalizer(normalizer.unfold(form)) == form:
            rows[form] = size + len(made_up)
            made_up.append(MadeUp(form, int(names.row[best[head]])))
        chosen[head] = rows.get(form, chosen[head])
    return chosen[heads], made_up, expit(own[:size])


def name_prior(features: Features) -> Array:
    """What a name gains, as log odds, beside the network's answer."""
    commonness = np.log(COMMON_RANKS) - features["cluster_rank"]
    weight = COMMON_WEIGHT * commonness.clip(0)
    return np.where(features["unseen"], -UNSEEN_COST, weight * features["share"])


def possible_names(
    evidence: Evidence, heads: Array, members: Features, chances: Array, advice: Advice
) -> Names:
    """`chances` is the first round's answer: how likely each member is to be the citation form."""
    letters, size = evidence.letters, len(heads)
    best = group_max(heads, chances, size)[heads]
    likeliest = choose(heads, chances)[heads]
    votes, support = vote(letters, likeliest, best * np.where(members["alone"], 0.5, 1))

    spelt = letters.hash.joined(
        letters.start[votes.row], votes.cut, votes.tail_start, votes.tail_end
    )
    name, _ = number(mix(np.r_[heads, heads[votes.row]], np.r_[letters.words, spelt]))
    count = int(name.max()) + 1
    shares = group_sum(votes.ending * count + name[size:], votes.share, len(ENDINGS) * count)
    shares = shares.reshape(len(ENDINGS), count)
    example = np.full(count, -1)
    example[name[size:]] = np.arange(len(spelt))
    example[name[:size]] = -1
    new = example[example >= 0]
    people = np.bincount(heads, minlength=size)
    new = new[shares[:, name[size + new]].max(axis=0) > MIN_VOTE * people[heads[votes.row[new]]]]
    # A word of another cluster is no name for this one: the scores kept the two apart.
    new = new[find(letters.words, spelt[new]) < 0]

    row = np.r_[np.arange(size), votes.row[new]]
    cut, tail_start, tail_end = (
        np.r_[letters.end, column[new]] for column in (votes.cut, votes.tail_start, votes.tail_end)
    )
    cluster, unseen = heads[row], np.arange(len(row)) >= size
    shares = shares[:, np.r_[name[:size], name[size + new]]] / people[cluster]
    tail = tail_end - tail_start
    back = np.arange(1, 4)[:, None]
    last = np.where(back <= tail, tail_end - back, cut + tail - back)

    def of_member(values: Array) -> Array:
        return np.where(unseen, np.nan, values[row])

    measures = {
        # The first round's answer, as log odds.
        "odds": of_member(log_odds(chances)),
        "shortness": (letters.start[row] - cut - tail).astype(np.float32),
        # How far its vector lies in the direction of the citation forms.
        "along": of_member(along_citation_forms(evidence, heads, chances)),
        # The share of other forms that end as the members do, and whose rewrite leads here.
        **{f"vote_{length}": share for length, share in zip(ENDINGS, shares, strict=True)},
    }
    for width in (1, 2):
        # The first round's mean answer for the forms that end as it does.
        ending, _ = number(mix(*letters.codes[last[:width]]))
        measures[f"ending_chance_{width}"] = others_mean(ending, chances[row], ~unseen * 1.0, 0.3)
    measures |= ending_advice(letters, last, advice)
    features = {
        **{name: x for name, x in members.items() if not np.ndim(x)},
        **{name: members[name][cluster] for name in OF_CLUSTER if name in members},
        **{name: of_member(members[name]) for name in OF_MEMBER},
        "unseen": unseen,
        # For a word that the source lacks: how many letters it drops from a member, and adds.
        "dropped": log1p(letters.end[row] - cut),
        "added": log1p(tail),
        # How many forms begin with the part of the member that it keeps.
        "same_beginning": letters.beginnings.log_forms[letters.beginnings.at[cut]],
        # How many other forms the votes go by.
        **{f"voters_{n}": log1p(x)[cluster] for n, x in zip(ENDINGS, support, strict=True)},
        **measures,
        **{f"{name}_lag": behind_best(cluster, values) for name, values in measures.items()},
    }
    return Names(cluster, row, cut, tail_start, tail_end, last, features)


def choose(clusters: Array, scores: Array) -> Array:
    """By the number of each cluster, the position of its best score."""
    best = group_best(clusters, scores)
    chosen = np.zeros(clusters.max() + 1, int)
    chosen[clusters[best]] = best
    return chosen
