"""Two linear maps of the multilingual embeddings, fitted on the treebanks of other languages."""

from collections.abc import Sequence
from dataclasses import dataclass

import jax
import numpy as np
import optax

from pretraining.embeddings import load_shared_vectors
from spacy_unsuplemma.induction.arrays import within_groups
from spacy_unsuplemma.induction.letters import Letters
from spacy_unsuplemma.induction.scorer.gold import Gold
from spacy_unsuplemma.sources.vocabulary import Array, Vocabulary

# The models know a language if words of one token make up this share of its text, and if this many
# of them share a lemma.
MIN_COVERAGE = 0.44
MIN_RELATED = 150
# The direction counts a language fully from this many such words.
FULL_LANGUAGE = 500
# Its ridge for the first model's dimensions, and for the second's, which show little grammar.
GRAMMAR_WIDTH, RIDGES = 768, (0.7, 30)
# The projection is fitted on every pair of each language's commonest words. A pair weighs what is
# at stake to this power.
COMMON_WORDS = 300
POWER = 0.7
WIDTH, STEPS, LEARNING_RATE, WEIGHT_DECAY, NOISE = 64, 500, 0.02, 0.1, 0.025


@dataclass(frozen=True)
class Language:
    """What one treebank shows."""

    vectors: Array  # of the commonest words
    same: Array  # for each pair of them, whether they share a lemma
    weights: Array
    # The two sides of the least squares problem that tells a lemma from its other forms.
    gram: Array
    moments: Array

    @classmethod
    def of(cls, vocabulary: Vocabulary, gold: Gold) -> Language | None:
        tokens = gold.tokens.sum(axis=1)
        seen = np.flatnonzero(tokens)
        places, vectors = load_shared_vectors([vocabulary.forms[row] for row in seen])
        rows = seen[places]
        lemmas = gold.tokens.argmax(axis=1)[rows]
        related = np.bincount(lemmas)[lemmas] > 1
        known = tokens[rows].sum() > MIN_COVERAGE * tokens.sum() and related.sum() >= MIN_RELATED
        if not known or len(rows) < COMMON_WORDS:
            return None
        is_lemma = gold.lemmas[lemmas] == Letters(vocabulary.forms).words[rows]
        offsets = within_groups(vectors, lemmas)
        size = max(related.sum(), FULL_LANGUAGE)

        upper = np.triu_indices(COMMON_WORDS, 1)
        same, weights = np.zeros((2, COMMON_WORDS, COMMON_WORDS), np.float32)
        _, same[upper], weights[upper] = gold.of_pairs(rows[np.array(upper)])
        weights **= POWER
        return cls(
            vectors[:COMMON_WORDS],
            same,
            weights / (weights * same).sum(),
            offsets.T @ offsets / size,
            offsets.T @ is_lemma / size,
        )


@dataclass(frozen=True)
class Comparer:
    direction: Array  # in which a citation form lies from the other forms of its word
    pairing: tuple[Array, Array, Array]  # a projection, a scale and a bias

    def odds(self, vectors: Array) -> Array:
        """For each pair of the vectors, the log odds that their words share a lemma."""
        return _odds(self.pairing, vectors)


def _odds(pairing, vectors):
    """It runs in NumPy and in JAX."""
    projection, scale, bias = pairing
    points = vectors @ projection
    points /= ((points * points).sum(axis=1, keepdims=True) + 0.1) ** 0.5
    return np.e**scale * points @ points.T + bias


def fit_comparer(languages: Sequence[Language]) -> Comparer:
    gram, moments = sum(x.gram for x in languages), sum(x.moments for x in languages)
    ridge = np.where(np.arange(len(gram)) < GRAMMAR_WIDTH, *RIDGES) * gram.diagonal().mean()
    direction = np.linalg.solve(gram + np.diag(ridge), moments)

    chance = np.random.default_rng(0)
    columns = [np.array([vars(x)[k] for x in languages]) for k in ("vectors", "same", "weights")]
    pairing = chance.normal(0, 0.3, (len(gram), WIDTH)).astype("f"), np.float32(2), np.float32(-6)
    state = pairing, _OPTIMIZER.init(pairing)
    noise = NOISE * chance.standard_normal((STEPS + COMMON_WORDS, len(gram)), np.float32)
    for step in range(STEPS):
        vectors, same, weights = (column[step % len(languages)] for column in columns)
        state = _step(*state, vectors + noise[step : step + COMMON_WORDS], same, weights)
    return Comparer(direction.astype(np.float32), tuple(map(np.array, state[0])))


_OPTIMIZER = optax.adamw(
    optax.cosine_decay_schedule(LEARNING_RATE, STEPS), weight_decay=WEIGHT_DECAY
)


@jax.jit
def _step(pairing, moments, vectors, same, weights):
    def loss(pairing):
        return (weights * optax.sigmoid_binary_cross_entropy(_odds(pairing, vectors), same)).sum()

    changes, moments = _OPTIMIZER.update(jax.grad(loss)(pairing), moments, pairing)
    return optax.apply_updates(pairing, changes), moments
