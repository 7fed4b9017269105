"""What a treebank says of a vocabulary's pairs and names: the targets of the fit."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from ...sources.vocabulary import Array, Vocabulary
from ..arrays import find, group_sum
from ..letters import Letters

# A lemma that the treebank shows only as a lemma counts as this much of a token.
UNSEEN_LEMMA = 0.3


@dataclass(frozen=True)
class Gold:
    tokens: sparse.csr_array  # forms × lemmas
    lemmas: Array  # the hash of each, as `Letters.words` gives it

    @classmethod
    def of(cls, vocabulary: Vocabulary, words: Iterable[tuple[str, str | None]]) -> Gold:
        """`words` has each token's form and lemma."""
        normalize = vocabulary.normalizer
        rows = vocabulary.rows
        lemmas: dict[str, int] = {}
        cells = [
            (rows[normalize(form)], lemmas.setdefault(normalize.key(lemma), len(lemmas)), 1.0)
            for form, lemma in words
            if lemma and normalize(form) in rows
        ]
        seen = {row for row, _, _ in cells}
        cells += [
            (rows[lemma], column, UNSEEN_LEMMA)
            for lemma, column in lemmas.items()
            if lemma in rows and rows[lemma] not in seen
        ]
        row, column, count = zip(*cells, strict=True)
        tokens = sparse.csr_array((count, (row, column)), (len(rows), len(lemmas)))
        return cls(tokens, Letters(list(lemmas)).words)

    def of_pairs(self, rows: Array) -> tuple[Array, Array, Array]:
        """The pairs of which both forms are known, their targets, and how much each matters.

        The target is 1 if the two forms always have the same lemma, and 0 if never. What matters
        is the entropy that merging the two would remove from the labels.
        """
        counts = self.tokens.sum(axis=1)
        known = np.flatnonzero((counts[rows] > 0).all(axis=0))
        first, second = (self.tokens[side] for side in rows[:, known])

        def within(tokens: sparse.csr_array) -> Array:
            terms = tokens.copy()
            terms.data = xlogy(terms.data, terms.data)
            return terms.sum(axis=1)

        x, y = counts[rows[:, known]]
        stakes = xlogy(x + y, x + y) - xlogy(x, x) - xlogy(y, y)
        agreed = within(first + second) - within(first) - within(second)
        return known, (agreed / stakes).clip(0, 1), stakes

    def of_names(self, heads: Array, clusters: Array, names: Array) -> tuple[Array, Array, Array]:
        """The same for names, by their hashes. The target is the share of tokens they get right."""
        cells = self.tokens.tocoo()
        real = cells.data >= 1
        cluster, count = heads[cells.row[real]], cells.data[real]
        tokens = group_sum(cluster, count, len(heads))[clusters]
        known = np.flatnonzero(tokens)
        by_cluster = sparse.csr_array((count, (cluster, cells.col[real])), self.tokens.shape)
        lemma = find(self.lemmas, names[known])
        right = np.asarray(by_cluster[clusters[known], lemma.clip(0)]).ravel() * (lemma >= 0)
        return known, right / tokens[known], tokens[known]
