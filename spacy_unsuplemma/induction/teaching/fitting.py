"""Fitting the teacher: each round on what the rounds before it make of simulated lessons."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...sources.vocabulary import Array
from ..arrays import find, group_best, group_sum
from ..letters import Letters
from ..pairs import Features
from ..scorer.descent import Examples, Plan, fit_network
from ..scorer.fitting import each
from ..scorer.gold import Gold
from ..scorer.network import Network
from .beliefs import belief_features, first_beliefs
from .choices import Choices
from .regrouping import likely_pairs, pair_features
from .teacher import Teacher, after_round

ROUNDS = (
    Plan(widths=(64, 32), steps=6000, copies=1, noise=0.1),
    Plan(widths=(128, 48), steps=14_000, copies=3, noise=0.07),
)
PAIRS = Plan(widths=(64, 32), steps=5000, copies=2, noise=0.12)
# A form weighs its tokens to this power, and a pair what is at stake.
POWER, PAIR_POWER = 0.5, 0.6
# The target of a form that stands in for a lemma that is not proposed.
STAND_IN = 0.45

State = tuple[Choices, Array]  # with the beliefs in them


@dataclass(frozen=True)
class Exercise:
    """A source with simulated lessons, and what its treebank says."""

    treebank: str
    choices: Choices
    gold: Gold
    lemmas: Array  # each word's place among those of `gold`, or -1

    @classmethod
    def of(cls, treebank: str, choices: Choices, gold: Gold) -> Exercise:
        return cls(
            treebank, choices, gold, find(gold.lemmas, Letters(choices.proposals.words).words)
        )


def _examples(exercise: Exercise, choices: Choices, features: Features) -> Examples:
    counts = exercise.gold.tokens
    tokens = np.floor(counts.sum(axis=1))  # a lemma that is never a token is no example
    tokens = np.r_[tokens, np.zeros(len(choices.letters) - len(tokens))][choices.form]
    rows = np.flatnonzero((tokens > 0) & (choices.answers.lemmas[choices.form] < 0))
    form, word, tokens = choices.form[rows], choices.word[rows], tokens[rows]
    lemmas = exercise.lemmas[word]
    right = counts[form, lemmas.clip(0)] * (lemmas >= 0) / tokens
    # Where the lemma is not proposed, the commonest of its forms would still keep them together.
    usual = np.r_[np.where(counts.sum(axis=1) > 0, counts.argmax(axis=1), -1), -1]
    related = np.flatnonzero(usual[form] == usual[word.clip(max=len(usual) - 1)])
    stand_in = related[group_best(form[related], -1.0 * word[related])]
    right[stand_in] += STAND_IN * (group_sum(form, right)[form[stand_in]] < 0.5)
    weights = tokens**POWER
    return Examples(features, rows, right, weights / weights.sum())


def _pair_examples(exercise: Exercise, state: State) -> Examples:
    rows = likely_pairs(*state)
    in_source = np.flatnonzero(rows[1] < exercise.gold.tokens.shape[0])
    known, same, stakes = exercise.gold.of_pairs(rows[:, in_source])
    weights = stakes**PAIR_POWER
    return Examples(pair_features(*state, rows), in_source[known], same, weights / weights.sum())


def _fit_round(
    exercises: Sequence[Exercise], states: list[State], plan: Plan
) -> tuple[Network, list[State]]:
    features = each(lambda state: belief_features(*state), states)
    choices = [state[0] for state in states]
    network = fit_network(each(_examples, exercises, choices, features), plan)
    return network, each(lambda c, f: after_round(c, network.chances(f)), choices, features)


def fit_teacher(exercises: Sequence[Exercise]) -> Teacher:
    states = each(lambda e: (e.choices, first_beliefs(e.choices)), exercises)
    rounds: list[Network] = []
    for plan in ROUNDS:
        network, states = _fit_round(exercises, states, plan)
        rounds.append(network)
    pairs = fit_network(each(_pair_examples, exercises, states), PAIRS)
    return Teacher(rounds, pairs, {"treebanks": sorted({e.treebank for e in exercises})})
