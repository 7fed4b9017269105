"""Grouped arithmetic on flat arrays."""

import numpy as np
from scipy import sparse

from ..sources.vocabulary import Array

# Rows to gather at a time, so that the gathered vectors stay in the processor's cache.
GATHER_ROWS = 512
# An odd number with well-mixed bits, for hashing.
MIXER = np.uint64(0x9E3779B97F4A7C15)


def mix(*columns: Array | int) -> Array:
    """One hash of several columns of whole numbers. Their order counts."""
    mixed = np.zeros(np.broadcast(*columns).shape, np.uint64)
    for column in columns:
        mixed += np.asarray(column).astype(np.uint64, copy=False)
        mixed *= MIXER
        mixed ^= mixed >> np.uint64(31)
    return mixed


def number(keys: Array) -> tuple[Array, Array]:
    """Number the distinct keys from 0. Gives each entry's number and each number's count.

    No key may be negative. This is `np.unique` in a third of its time.
    """
    order, ordered = _sorted(keys.ravel())
    is_new = np.ones(keys.size, bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    ids = np.empty(keys.size, np.int32)
    ids[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return ids.reshape(keys.shape), np.diff(np.flatnonzero(is_new), append=keys.size)


def _sorted(keys: Array) -> tuple[Array, Array]:
    """The positions in order, and the keys.

    NumPy sorts values faster than positions, so each position is put in its key's low bits.
    """
    bits = len(keys).bit_length()
    dropped = max(int(keys.max(initial=0)).bit_length() + bits - 64, 0)
    packed = keys.astype(np.uint64) >> np.uint64(dropped) << np.uint64(bits)
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    order = packed.view(np.int64) & (1 << bits) - 1
    ordered = keys[order]
    if (ordered[1:] >= ordered[:-1]).all():
        return order, ordered
    # A few keys differ only in the dropped bits. This sort is quick on what is nearly in order.
    mended = np.argsort(ordered, kind="stable")
    return order[mended], ordered[mended]


def distinct_pairs(pairs: Array, size: int) -> Array:
    """The distinct columns of two rows of numbers below `size`, sorted."""
    codes = np.sort(pairs[0].astype(np.int64) * size + pairs[1])
    return np.array(np.divmod(codes[np.diff(codes, prepend=-1) > 0], size), np.int32)


def find(known: Array, keys: Array) -> Array:
    """The position of each key among the known ones, or -1."""
    if not len(known):
        return np.full(keys.shape, -1)
    order = np.argsort(known)
    places = order[np.searchsorted(known[order], keys).clip(max=len(known) - 1)]
    return np.where(known[places] == keys, places, -1)


def log1p(values: Array) -> Array:
    return np.log1p(values, dtype=np.float32)


def log_odds(chances: Array, margin: float = 1e-3) -> Array:
    """The margin keeps them finite: within about ±7 by default."""
    return np.log((chances + margin) / (1 + margin - chances))


def group_sum(groups: Array, values: Array | None = None, size: int = 0) -> Array:
    weights = None if values is None else np.broadcast_to(values, groups.shape).ravel()
    return np.bincount(groups.ravel(), weights, size).astype(np.float32)


def group_mean(groups: Array, values: Array, size: int = 0, weights: Array | None = None) -> Array:
    total = group_sum(groups, values if weights is None else values * weights, size)
    return total / np.maximum(group_sum(groups, weights, size), 1e-9)


def others_sum(groups: Array, values: Array) -> Array:
    """For each entry, the sum over the other entries of its group."""
    return group_sum(groups, values)[groups] - values


def others_mean(groups: Array, values: Array, weights: Array, usual: float = 0) -> Array:
    """For each entry, the mean over the other entries of its group and one entry of `usual`."""
    return (others_sum(groups, values * weights) + usual) / (others_sum(groups, weights) + 1)


def within_groups(vectors: Array, groups: Array) -> Array:
    """Each vector less the mean of its group."""
    group, sizes = number(groups)
    weights = (1 / sizes[group]).astype(np.float32)
    return vectors - (sparse.csr_array((weights, (group, np.arange(len(group))))) @ vectors)[group]


def first_alike(groups: Array) -> Array:
    """For each entry, the position of the first in its group."""
    _, first, group = np.unique(groups, return_index=True, return_inverse=True)
    return first[group]


def group_max(groups: Array, values: Array, size: int) -> Array:
    """The largest value of each group, or 0 if that is larger."""
    largest = np.zeros(size, values.dtype)
    np.maximum.at(largest, groups.ravel(), np.broadcast_to(values, groups.shape).ravel())
    return largest


def group_best(groups: Array, values: Array) -> Array:
    """The position of each group's largest value, in order of group. The first wins a tie."""
    size = int(groups.max(initial=-1)) + 1
    largest = np.full(size, -np.inf, values.dtype)
    np.maximum.at(largest, groups, values)
    tied = np.flatnonzero(values == largest[groups])
    first = np.full(size, len(groups))
    np.minimum.at(first, groups[tied], tied)
    return first[first < len(groups)]


def spans(sizes: Array) -> tuple[Array, Array]:
    """For each item of consecutive groups of these sizes, its group and its place in it."""
    group = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    starts = (np.cumsum(sizes) - sizes).astype(np.int32)
    return group, np.arange(len(group), dtype=np.int32) - starts[group]


def sort_by_group(groups: Array, ranks: Array) -> tuple[Array, Array]:
    """Positions sorted by group and then by rank, and the place of each within its group."""
    order = np.argsort(groups.astype(np.int64) << 32 | ranks)
    return order, spans(np.bincount(groups))[1]


def with_first_few(places: Array, count: int) -> tuple[Array, Array]:
    """Pair each entry with the first few of its group. The places come from `sort_by_group`."""
    second, partner = spans(places.clip(max=count))
    return second - places[second] + partner, second


def best_few(groups: Array, values: Array, count: int) -> Array:
    """The positions of each group's largest values, which must not be negative."""
    # The bits of a positive float sort as the float does.
    order, place = sort_by_group(groups, 2**31 - 1 - values.astype(np.float32).view(np.int32))
    return order[place < count]


def row_dots(left: Array, left_rows: Array, right: Array, right_rows: Array) -> Array:
    dots = np.empty(len(left_rows), np.float32)
    for start in range(0, len(dots), GATHER_ROWS):
        part = slice(start, start + GATHER_ROWS)
        dots[part] = np.einsum("ij,ij->i", left[left_rows[part]], right[right_rows[part]])
    return dots


def unit_rows(matrix: Array, out: Array | None = None) -> Array:
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    return np.divide(matrix, np.maximum(lengths, 1e-12)[:, None], out=out)
