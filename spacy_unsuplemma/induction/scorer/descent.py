"""Fitting one network by gradient descent. Needs JAX and Optax, from the `refit` extra."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import jax
import numpy as np
import optax

from ...sources.vocabulary import Array
from ..pairs import Features
from .network import Network, forward

BATCH = 512
LEARNING_RATE = 0.006
# These, and the plan's noise, keep the network from learning the fitted languages by heart.
WEIGHT_DECAY = 0.1
# For a feature that has one value for a whole source, and so could identify its language.
SOURCE_NOISE = 0.8
NOISE_BATCHES = 61


@dataclass(frozen=True)
class Plan:
    widths: tuple[int, ...]  # of the hidden layers
    steps: int
    copies: int  # each starts from other weights, and their mean is steadier than any one
    noise: float  # added to each feature, in standard deviations


@dataclass(frozen=True)
class Examples:
    features: Features
    rows: Array  # those of `features` that have a target
    targets: Array
    weights: Array


def fit_network(parts: Sequence[Examples], plan: Plan) -> Network:
    steps, copies = plan.steps, plan.copies
    dimensions = {name: np.ndim(x) for part in parts for name, x in part.features.items()}
    names = list(dimensions)
    inputs = _matrix(parts, names)
    targets = np.concatenate([part.targets for part in parts], dtype=np.float32)
    weights = np.concatenate([part.weights for part in parts], dtype=float)
    generator = np.random.default_rng(0)
    batches = generator.permutation(
        np.repeat(
            np.arange(len(weights)), generator.multinomial(steps * BATCH, weights / weights.sum())
        )
    ).reshape(steps, BATCH)

    sample = np.ma.masked_invalid(inputs[batches[:100].ravel()])
    means = sample.mean(axis=0).filled(0).astype(np.float32)[:, None]
    deviations = sample.std(axis=0).filled(1).astype(np.float32)[:, None] + 1e-3
    network = Network(names, means, deviations, [])
    network.standardise(inputs.T)
    layers = [
        (
            generator.normal(0, before**-0.5, (copies, after, before)).astype("f"),
            np.zeros((copies, after, 1), "f"),
        )
        for before, after in pairwise([len(names), *plan.widths, 1])
    ]
    scales = np.array([plan.noise if dimensions[name] else SOURCE_NOISE for name in names], "f")
    noise = generator.standard_normal((NOISE_BATCHES, BATCH, len(names)), np.float32) * scales
    optimizer = optax.adamw(
        optax.warmup_cosine_decay_schedule(0, LEARNING_RATE, steps // 20, steps),
        weight_decay=WEIGHT_DECAY,
    )

    def loss(layers: Any, batch: Any, wanted: Any) -> Any:
        return optax.sigmoid_binary_cross_entropy(forward(layers, batch.T), wanted).mean()

    @jax.jit
    def descend(layers: Any, inputs: Any, targets: Any, noise: Any, batches: Any) -> Any:
        def step(state: Any, rows: Any) -> Any:
            layers, moments, turn = state
            batch = inputs[rows] + noise[turn % len(noise)]
            changes, moments = optimizer.update(
                jax.grad(loss)(layers, batch, targets[rows]), moments, layers
            )
            return (optax.apply_updates(layers, changes), moments, turn + 1), None

        return jax.lax.scan(step, (layers, optimizer.init(layers), 0), batches)[0][0]

    fitted = descend(layers, inputs, targets, noise, batches)
    return replace(network, layers=[(np.array(w), np.array(b)) for w, b in fitted])


def _matrix(parts: Sequence[Examples], names: list[str]) -> Array:
    """Filled in place, since it takes gigabytes."""
    ends = np.cumsum([len(part.rows) for part in parts])
    matrix = np.empty((ends[-1], len(names)), np.float32)
    for part, block in zip(parts, np.split(matrix, ends[:-1]), strict=True):
        columns: Array = np.empty(block.T.shape, np.float32)
        for column, name in zip(columns, names, strict=True):
            values = np.asarray(part.features.get(name, np.nan))
            column[:] = values[part.rows] if values.ndim else values
        block[:] = columns.T
    return matrix
