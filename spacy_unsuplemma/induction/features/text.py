"""What running text shows of a pair: whether its forms occur near each other, and beside what."""

import numpy as np

from ...sources.vocabulary import MARK, Array, Vocabulary
from ..arrays import group_sum, log1p, row_dots, spans, unit_rows
from ..letters import Letters
from ..pairs import Features, Pairs, sided
from .rules import rule_mean

# Distances in tokens. Forms of one word tend to occur near each other.
DISTANCES = {"passage": 30, "chapter": 300}
# Of the rarer form's tokens, an even sample of this many is looked at.
SAMPLE_TOKENS = 40
BATCH_PAIRS = 100_000
# The neighbours of this many forms are counted: these commonest words one by one, and the rest
# by their last letter.
CONTEXT_FORMS = 30_000
CONTEXT_WORDS = 80
CONTEXT_LETTERS = 32
MAX_CONTEXT_TOKENS = 3_000_000
# Among this many forms, each is compared with every other.
COMMON_FORMS = 600


def text_features(vocabulary: Vocabulary, letters: Letters, pairs: Pairs) -> Features:
    text = vocabulary.text
    if text is None:
        return {}
    tokens = np.bincount(text[text >= 0], minlength=len(letters))
    near = _nearness(text, tokens, pairs.rows)
    contexts = _context_vectors(text[:MAX_CONTEXT_TOKENS], letters)
    known = pairs.rows[1] < CONTEXT_FORMS
    cosines = {name: np.full(len(pairs), np.nan, np.float32) for name in contexts}
    first, second = pairs.rows[:, known]
    for name, vectors in contexts.items():
        cosines[name][known] = row_dots(vectors, first, vectors, second)
    return {
        # How many tokens the rest of these features go by.
        **sided("tokens", log1p(tokens.clip(max=1000))[pairs.rows]),
        # For each distance, how much more often than by chance the two forms are that close.
        **near,
        # The mean of the nearer measure for the other pairs with these affixes.
        "rule_passage": rule_mean(pairs, near["passage"], tokens[pairs.rows[1]] > 0),
        # The cosines of the words before the two forms, and of those after them.
        **cosines,
        # For each cosine, how many common forms are closer to either than they are to each other.
        **_ranks(contexts, pairs.rows),
    }


def _nearness(text: Array, tokens: Array, rows: Array) -> Features:
    # Every token as one number, sorted by form and then by place. Two forms' numbers lie far apart.
    stride = len(text) + 2 * max(DISTANCES.values())
    places = np.flatnonzero(text >= 0)
    keys = np.sort(text[places].astype(np.int64) * stride + places)
    keys = np.r_[-stride, keys, (len(tokens) + 1) * stride]
    offsets = 1 + np.cumsum(tokens) - tokens
    sampled = tokens[rows[1]].clip(max=SAMPLE_TOKENS)
    hits = np.zeros((len(DISTANCES), rows.shape[1]), np.float32)
    for start in range(0, rows.shape[1], BATCH_PAIRS):
        batch = slice(start, start + BATCH_PAIRS)
        pair, place = spans(sampled[batch])
        first, second = rows[:, batch][:, pair].astype(np.int64)
        token = offsets[second] + place * tokens[second] // sampled[batch][pair]
        wanted = keys[token] + (first - second) * stride
        after = np.searchsorted(keys, wanted)
        distance = np.minimum(keys[after] - wanted, wanted - keys[after - 1])
        for found, limit in zip(hits, DISTANCES.values(), strict=True):
            found[batch] = group_sum(pair, distance <= limit, len(found[batch]))
    features = {}
    for found, (name, limit) in zip(hits, DISTANCES.items(), strict=True):
        expected = sampled * -np.expm1(-2 * limit * tokens[rows[0]] / len(text))
        features[name] = np.log((found + 0.3) / (expected + 0.3), dtype=np.float32)
    return features


def _context_vectors(text: Array, letters: Letters) -> dict[str, Array]:
    size = min(len(letters), CONTEXT_FORMS)
    last = letters.codes[letters.end - 1]
    letter_rank = np.argsort(np.argsort(-np.bincount(last), kind="stable"))
    classes = CONTEXT_WORDS + letter_rank[last].clip(max=CONTEXT_LETTERS - 1)
    classes[:CONTEXT_WORDS] = np.arange(len(classes[:CONTEXT_WORDS]))
    width = CONTEXT_WORDS + CONTEXT_LETTERS - MARK
    # The codes for punctuation are negative, and so index the end.
    classes = np.r_[classes, np.arange(width + MARK, width)]
    places = 1 + np.flatnonzero((text[1:-1] >= 0) & (text[1:-1] < size))
    vectors = {}
    for name, step in (("before", -1), ("after", 1)):
        cells = text[places] * width + classes[text[places + step]]
        counts = group_sum(cells, size=size * width).reshape(size, width)
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0) / (counts.sum() + 1))
        vectors[name] = unit_rows(np.sqrt(counts + 0.4) - np.sqrt(expected + 0.4))
    return vectors


def _ranks(contexts: dict[str, Array], rows: Array) -> Features:
    common = np.flatnonzero(rows[1] < COMMON_FORMS)
    features = {}
    for name, vectors in contexts.items():
        cosines = vectors[:COMMON_FORMS] @ vectors[:COMMON_FORMS].T
        ranks = log1p(np.argsort(np.argsort(-cosines, axis=1, kind="stable"), axis=1))
        features[f"{name}_rank"] = np.full(rows.shape[1], np.nan, np.float32)
        features[f"{name}_rank"][common] = (ranks + ranks.T)[tuple(rows[:, common])]
    return features
