"""Fitting the scorer on treebanks. Each stage is fitted on what those before it make of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from scipy.special import expit
from threadpoolctl import threadpool_limits

from ...sources.vocabulary import Array
from ..evidence import Evidence
from ..features.keys import ending_keys, pair_keys, side_keys
from ..features.members import member_features
from ..known import known_lemmas
from ..linkage import cluster
from ..naming import possible_names
from ..pairs import Features, Pairs, compact
from ..scoring import second_look, third_look, with_third_round
from .descent import Examples, Plan, fit_network
from .gold import Gold
from .network import Network
from .precedents import Advice, Precedents, Tally, profile_of, tally
from .stages import Scorer

# An example weighs its tokens to this power, so that a few articles do not decide all.
PAIR_POWER = 0.3
THIRD_ROUND_POWER = 0.7  # that round is for the articles
NAME_POWER = 0.45
# What a wrong merge counts against a missed one, by whether there are vectors. It spoils a name
# too, and without vectors the scores of another language are too sure.
WRONG_MERGE_COST = {False: 1.2, True: 1.0}
# Every case weighs the same, unless it has fewer examples than this.
FULL_CASE = 3000
FIRST_ROUND = Plan(widths=(48, 24), steps=3000, copies=1, noise=0.2)
SECOND_ROUND = Plan(widths=(80, 40), steps=5000, copies=3, noise=0.2)
THIRD_ROUND = Plan(widths=(48, 24), steps=2400, copies=5, noise=0.25)
MEMBERS = Plan(widths=(48, 24), steps=2500, copies=3, noise=0.35)
NAMES = Plan(widths=(48, 24), steps=2000, copies=3, noise=0.45)


@dataclass(frozen=True)
class Case:
    """A source's evidence, and what a treebank says of its forms."""

    treebank: str
    evidence: Evidence
    gold: Gold
    weight: float = 1

    @property
    def lang(self) -> str:
        return self.evidence.vocabulary.lang


def each(work: Callable[..., Any], *columns: Sequence[Any]) -> list[Any]:
    with threadpool_limits(1):
        jobs = (delayed(work)(*row) for row in zip(*columns, strict=True))
        return Parallel(-1, prefer="threads")(jobs)


def _examples(
    case: Case, features: Features, rows: Array, targets: Array, weights: Array
) -> Examples:
    total = case.weight * min(1, len(rows) / FULL_CASE) ** 0.5
    return Examples(features, rows, targets, weights * total / weights.sum())


def _pair_examples(
    case: Case, pairs: Pairs, features: Features, power: float = PAIR_POWER
) -> Examples:
    rows, same, stakes = case.gold.of_pairs(pairs.rows)
    scale = same + WRONG_MERGE_COST[case.evidence.space is not None] * (1 - same)
    return _examples(case, features, rows, same / scale, scale * stakes**power)


def _name_examples(
    case: Case, features: Features, heads: Array, clusters: Array, names: Array
) -> Examples:
    rows, right, tokens = case.gold.of_names(heads, clusters, names)
    return _examples(case, features, rows, right, tokens**NAME_POWER)


def _observations(case: Case) -> list[tuple[Array, Array, Array]]:
    """Keys, the answer to each one's question, and its weight."""
    letters, gold = case.evidence.letters, case.gold
    known, same, _ = gold.of_pairs(case.evidence.pairs.rows)
    pairs = case.evidence.pairs.take(known)
    simple = pairs.weight * ((pairs.other == 0) & (pairs.inner == 0))
    rows = np.arange(len(letters))
    rows, own, _ = gold.of_names(rows, rows, letters.words)
    is_lemma = np.ones(len(letters))  # a known form without tokens of its own is a lemma
    is_lemma[rows] = own
    last = letters.last_letters[:, rows]
    return [
        *((keys, same, simple) for keys in pair_keys(letters, pairs).values()),
        (
            side_keys(letters, pairs).ravel(),
            is_lemma[pairs.rows].ravel(),
            np.tile(simple * same, 2),
        ),
        *(
            (keys, own, 1.0 * (letters.lengths[rows] > len(last)))  # so that no key is a word
            for keys in ending_keys(letters, last).values()
        ),
    ]


def tallies(cases: Sequence[Case]) -> dict[str, Tally]:
    def of_language(lang: str) -> Tally:
        own = [case for case in cases if case.lang == lang]
        seen = [observation for case in own for observation in _observations(case)]
        keys, answers, weights = map(np.concatenate, zip(*seen, strict=True))
        profile = np.mean([profile_of(case.evidence.letters) for case in own], axis=0)
        return tally(profile, keys, answers, weights / len(own))

    languages = sorted({case.lang for case in cases})
    return dict(zip(languages, each(of_language, languages), strict=True))


def fit_scorer(cases: Sequence[Case], threshold: float) -> Scorer:
    by_language = tallies(cases)
    precedents, languages = Precedents.of(list(by_language.values())), list(by_language)
    # A case gets no advice from its own language, or the networks would trust advice too far.
    advice = [precedents.advise(c.evidence.letters, languages.index(c.lang)) for c in cases]

    def fit_pairs(evidence: Sequence[Evidence], plan: Plan) -> Network:
        return fit_network(
            each(lambda c, e: _pair_examples(c, e.pairs, e.features), cases, evidence), plan
        )

    evidence = [case.evidence for case in cases]
    first = fit_pairs(evidence, FIRST_ROUND)
    likely = each(lambda e, a: second_look(e, first.chances(e.features), a), evidence, advice)
    second = fit_pairs(likely, SECOND_ROUND)
    odds = each(lambda e: second.odds(e.features), likely)
    again = each(third_look, likely, odds)
    examples = [
        _pair_examples(case, e.pairs, features, THIRD_ROUND_POWER)
        for case, e, features in zip(cases, likely, again, strict=True)
        if features
    ]
    third = fit_network(examples, THIRD_ROUND)

    def clusters(e: Evidence, odds: Array, features: Features | None) -> Array:
        scores = expit(with_third_round(odds, features, third))
        return cluster(known_lemmas(e.vocabulary), e.pairs, scores, threshold)

    heads = each(clusters, likely, odds, again)
    found = each(lambda *given: compact(member_features(*given)), likely, heads, advice)
    members = fit_network(
        each(
            lambda c, f, h: _name_examples(c, f, h, h, c.evidence.letters.words),
            cases,
            found,
            heads,
        ),
        MEMBERS,
    )

    def name_examples(
        case: Case, e: Evidence, heads: Array, found: Features, advice: Advice
    ) -> Examples:
        names = possible_names(e, heads, found, members.chances(found), advice)
        return _name_examples(
            case, compact(names.features), heads, names.cluster, names.hashes(e.letters)
        )

    names = fit_network(each(name_examples, cases, likely, heads, found, advice), NAMES)
    about = {"treebanks": sorted({case.treebank for case in cases})}
    return Scorer(precedents, first, second, third, members, names, about)
