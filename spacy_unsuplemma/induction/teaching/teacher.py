"""The networks that choose among the proposals. They were fitted on treebanks."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...sources.vocabulary import Array
from ..arrays import group_max
from ..scorer.network import Network
from .beliefs import belief_features, first_beliefs, with_examples
from .choices import Choices

SHIPPED = Path(__file__).with_name("teacher.npz")
# After a round, a proposal is dropped if it has less than this share of its form's best belief.
MIN_BELIEF = 0.015


@dataclass(frozen=True)
class Teacher:
    rounds: list[Network]  # each sees the beliefs that the one before it gave
    pairs: Network  # whether two forms share a lemma, knowing the last beliefs
    about: dict[str, Any]  # as for the scorer

    def choose(self, choices: Choices) -> tuple[Choices, Array]:
        """The likelier proposals, and the belief in each."""
        beliefs = first_beliefs(choices)
        for network in self.rounds:
            choices, beliefs = after_round(
                choices, network.chances(belief_features(choices, beliefs))
            )
        return choices, beliefs

    def save(self, path: Path) -> None:
        arrays = {k: x for n, net in enumerate(self.rounds) for k, x in net.arrays(str(n)).items()}
        arrays |= self.pairs.arrays("pairs")
        np.savez_compressed(path, about=json.dumps(self.about), rounds=len(self.rounds), **arrays)


def after_round(choices: Choices, chances: Array) -> tuple[Choices, Array]:
    form = choices.form
    best = group_max(form, chances, len(choices.letters))[form]
    beliefs = with_examples(choices, chances)
    # An example keeps the wrong proposals that are tempting, since they show what does not hold.
    kept = (chances >= MIN_BELIEF * best) | (beliefs == 1) | (form == choices.word)
    return choices.take(np.flatnonzero(kept)), beliefs[kept]


@cache
def load_teacher(path: Path = SHIPPED) -> Teacher:
    with np.load(path) as file:
        arrays = dict(file)
    rounds = [Network.from_arrays(arrays, str(n)) for n in range(arrays["rounds"])]
    return Teacher(rounds, Network.from_arrays(arrays, "pairs"), json.loads(str(arrays["about"])))
