"""The method of Rosa and Žabokrtský (2019): cluster by spelling times meaning, within stems."""

import numpy as np
from sklearn import config_context
from sklearn.cluster import AgglomerativeClustering

from ..errors import UnsupLemmaError
from ..model.similarity import blocks_of, distances
from ..sources.vocabulary import Vocabulary
from .arrays import unit_rows
from .clusters import Clusters

# A block's distances take memory by the square of its size: about 4 GB here.
MAX_BLOCK = 15_000


# Checking arguments would take longer than clustering most blocks.
@config_context(assume_finite=True, skip_parameter_validation=True)
def induce(vocabulary: Vocabulary, threshold: float, stem_length: int, similarity: str) -> Clusters:
    blocks = blocks_of(vocabulary.forms, stem_length)
    for stem, block in blocks.items():
        if len(block.rows) > MAX_BLOCK:
            raise UnsupLemmaError(
                f"{len(block.rows):,} forms share the stem {stem!r}, and the limit is "
                f"{MAX_BLOCK:,}. Raise --stem-length or lower --vocab-size."
            )
    heads, confidences = np.arange(len(vocabulary)), np.ones(len(vocabulary))
    for block in blocks.values():
        if len(block.rows) == 1:
            continue
        rows = np.array(block.rows)
        factor = None
        if vocabulary.vectors is not None and "cos" in similarity:
            vectors = unit_rows(vocabulary.vectors[rows])
            factor = (vectors @ vectors.T + 1) / 2
        matrix = distances(block, block, factor, similarity).clip(0)
        np.fill_diagonal(matrix, 0)
        if np.count_nonzero(matrix < threshold) <= len(rows):
            continue
        linkage = AgglomerativeClustering(
            n_clusters=None, metric="precomputed", linkage="average", distance_threshold=threshold
        )
        _, first, cluster = np.unique(
            linkage.fit_predict(matrix), return_index=True, return_inverse=True
        )
        heads[rows] = rows[first[cluster]]
        confidences[rows] = 1 - matrix[np.arange(len(rows)), first[cluster]]
    return Clusters(heads, heads, heads, confidences)
