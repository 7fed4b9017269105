"""The network's inputs. Each function yields one feature after another, scaled to about 1."""

from collections.abc import Iterable, Iterator

import numpy as np

from ...sources.vocabulary import Array

type Features = Iterator[Array | float]


def stack_features(features: Iterable[Array | float], row_count: int) -> Array:
    """Return rows × features. A missing value or row is 0, and a scalar holds for every row."""
    columns = []
    for values in features:
        columns.append(column := np.zeros(row_count, np.float16))
        column[: len(values) if isinstance(values, np.ndarray) else None] = values
        column[np.isnan(column)] = 0
    return np.array(columns).T


def scale_count(counts: Array) -> Array:
    return 0.4 * np.log1p(np.maximum(counts, 0), dtype=np.float32)
