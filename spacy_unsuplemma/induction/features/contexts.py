"""Vectors from running text, for a source that has much of it and no vectors of its own."""

from dataclasses import replace

import numpy as np
from scipy import sparse
lazy from sklearn.utils.extmath import randomized_svd

from ...progress import logger
from ...sources.vocabulary import DROPPED, Array, Vocabulary

# Contexts from less text than this are noise.
MIN_WORDS = 1_000_000
MIN_COUNT = 10
MAX_FORMS = 40_000
# Nearby words show a form's topic. The commonest say nothing of it, and are skipped.
TOPIC_WINDOW = 3
TOPIC_CONTEXTS = 8000
SKIPPED = 100
TOPIC_WIDTH = 128
# The very next words, left and right kept apart, show its grammar.
GRAMMAR_CONTEXTS = 500
GRAMMAR_WIDTH = 48
GRAMMAR_WEIGHT = 0.6


def with_context_vectors(vocabulary: Vocabulary) -> Vocabulary:
    text = vocabulary.text
    if text is None or vocabulary.vectors is not None or len(text) < MIN_WORDS:
        return vocabulary
    vectors = context_vectors(text[text >= DROPPED], len(vocabulary))
    return replace(vocabulary, vectors=vectors, borrowed=np.zeros(len(vocabulary), bool))


def context_vectors(text: Array, size: int) -> Array | None:
    """A truncated SVD of each form's PPMI with the words around it. Rare forms get zeros."""
    counts = np.bincount(text[text >= 0], minlength=size)
    rows = np.argsort(-counts, kind="stable")[: min(MAX_FORMS, (counts >= MIN_COUNT).sum())]
    if len(rows) < 2 * GRAMMAR_CONTEXTS:
        return None
    logger.info(f"Learning the contexts of {len(rows):,} forms")
    rank = np.full(size + 1, len(rows), np.int32)
    rank[rows] = np.arange(len(rows))
    text = rank[text]
    thinned = text[(text >= SKIPPED) | (np.arange(len(text)) % 20 == 0)]
    steps = [step for distance in range(1, TOPIC_WINDOW + 1) for step in (distance, -distance)]
    topic = _count(thinned, steps, len(rows), min(TOPIC_CONTEXTS, len(rows)))
    sides = [_count(text, [step], len(rows), GRAMMAR_CONTEXTS) for step in (1, -1)]
    vectors = np.zeros((size, TOPIC_WIDTH + GRAMMAR_WIDTH), np.float32)
    vectors[rows, :TOPIC_WIDTH] = _reduce(topic, TOPIC_WIDTH)
    vectors[rows, TOPIC_WIDTH:] = GRAMMAR_WEIGHT * _reduce(sparse.hstack(sides), GRAMMAR_WIDTH)
    return vectors


def _count(text: Array, steps: list[int], forms: int, contexts: int) -> sparse.csr_array:
    total = sparse.csr_array((forms, contexts), dtype=np.float32)
    for step in steps:
        form, context = (text[:-step], text[step:]) if step > 0 else (text[-step:], text[:step])
        codes = (form * contexts + context.clip(max=contexts))[
            (form < forms) & (context < contexts)
        ]
        codes, counts = np.unique(codes, return_counts=True)
        total += sparse.csr_array((counts.astype(np.float32), divmod(codes, contexts)), total.shape)
    return total


def _reduce(counts: sparse.csr_array, width: int) -> Array:
    cells = counts.tocoo()
    # Smoothing the contexts' counts keeps rare ones from dominating.
    forms, contexts = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    pmi = np.log(cells.data * contexts.sum() / forms[cells.row] / contexts[cells.col])
    kept = pmi > 0
    matrix = sparse.csr_array((pmi[kept], (cells.row[kept], cells.col[kept])), counts.shape)
    left, values, _ = randomized_svd(matrix, width, n_oversamples=16, n_iter=2, random_state=0)
    # Flattening the spectrum lets the finer dimensions count.
    vectors = left * values**0.3
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
