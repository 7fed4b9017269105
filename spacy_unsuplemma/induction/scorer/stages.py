"""The scorer: the only part that was fitted on labels. Its file holds arrays, and no words."""

import json
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from .network import Network
from .precedents import Precedents

SHIPPED = Path(__file__).with_name("scorer.npz")
NETWORKS = "first_round", "second_round", "third_round", "members", "names"


@dataclass(frozen=True)
class Scorer:
    precedents: Precedents
    first_round: Network  # whether a pair shares a lemma
    second_round: Network  # the same, knowing every pair's first score
    third_round: Network  # the same again, for a pair that has vectors
    members: Network  # whether a member is its cluster's citation form
    names: Network  # the same, knowing those answers, and also for words that the source lacks
    # `treebanks` that it was fitted on, and the `features` that the code gave then: see `probe.py`.
    about: dict[str, Any]

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {f"precedents.{k}": x for k, x in vars(self.precedents).items()}
        for name in NETWORKS:
            arrays |= getattr(self, name).arrays(name)
        np.savez_compressed(path, about=json.dumps(self.about), **arrays)


@cache
def load_scorer(path: Path = SHIPPED) -> Scorer:
    with np.load(path) as file:
        arrays = dict(file)
    precedents = Precedents(*(arrays[f"precedents.{field.name}"] for field in fields(Precedents)))
    networks = {name: Network.from_arrays(arrays, name) for name in NETWORKS}
    return Scorer(precedents, **networks, about=json.loads(str(arrays["about"])))
