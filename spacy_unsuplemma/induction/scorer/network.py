"""A small neural network from named features to log odds: the mean of a few fitted copies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from ...sources.vocabulary import Array

# Rows at a time, so that every layer's output stays in the processor's cache.
BATCH_ROWS = 2048
# A feature is cut off this many standard deviations from its mean, so that a source unlike any
# in the fit gets the answer for the nearest that was.
MAX_DEVIATIONS = 4

Layers = Sequence[tuple[Any, Any]]


def forward(layers: Layers, inputs: Any) -> Any:
    """From features × rows to copies × rows. It runs in NumPy and in JAX."""
    for weights, bias in layers[:-1]:
        inputs = weights @ inputs
        inputs += bias
        inputs = inputs.clip(0)
    weights, bias = layers[-1]
    return (weights @ inputs + bias)[:, 0]


@dataclass(frozen=True)
class Network:
    features: list[str]
    means: Array  # features × 1
    deviations: Array
    layers: Layers  # weights and biases, each with a first axis for the copies of the network

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], name: str) -> Network:
        means, deviations = arrays[f"{name}.scales"]
        layers = [
            (x[..., :-1].astype("f"), x[..., -1:].astype("f"))
            for key, x in arrays.items()
            if key.startswith(f"{name}.layer")
        ]
        return cls(arrays[f"{name}.features"].tolist(), means, deviations, layers)

    def arrays(self, name: str) -> dict[str, Any]:
        """To save, with keys that begin with the name."""
        return {
            f"{name}.features": np.array(self.features),
            f"{name}.scales": np.stack([self.means, self.deviations]),
            **{
                f"{name}.layer{depth}": np.concatenate(layer, axis=2).astype(np.float16)
                for depth, layer in enumerate(self.layers)
            },
        }

    def standardise(self, columns: Array, among: Any = slice(None)) -> Array:
        """In place. A missing value counts as the mean."""
        columns -= self.means[among]
        columns /= self.deviations[among]
        columns[np.isnan(columns)] = 0
        return columns.clip(-MAX_DEVIATIONS, MAX_DEVIATIONS, out=columns)

    def odds(self, features: Mapping[str, Array]) -> Array:
        """The log odds of each row. A feature may have one value for all rows, or be left out."""
        size = max(np.size(values) for values in features.values() if np.ndim(values))
        given = [i for i, name in enumerate(self.features) if name in features]
        (weights, bias), *rest = self.layers
        layers = [(weights[..., given], bias), *rest]
        columns = [np.broadcast_to(features[self.features[i]], size) for i in given]
        odds = np.empty(size, np.float32)
        for start in range(0, size, BATCH_ROWS):
            part = slice(start, start + BATCH_ROWS)
            batch = np.array([column[part] for column in columns], np.float32)
            odds[part] = forward(layers, self.standardise(batch, given)).mean(axis=0)
        return odds

    def chances(self, features: Mapping[str, Array]) -> Array:
        return expit(self.odds(features))
