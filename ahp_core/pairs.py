"""Array kernels for values that belong to pairs of items.

The last axis runs over the upper triangle by rows: (0, 1), (0, 2) … (1, 2) …. Leading axes are a batch.
"""

from functools import cache
from math import isqrt

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


@cache
def pair_indices(n: int) -> tuple[Indices, Indices]:
    first, second = np.triu_indices(n, 1)
    return first, second


@cache
def pair_list(n: int) -> tuple[tuple[int, int], ...]:
    return tuple((i, j) for i in range(n) for j in range(i + 1, n))


@cache
def incidence(n: int) -> Floats:
    """The regression's design matrix, (pairs, n): +1 for a pair's first item and −1 for its second."""
    first, second = pair_indices(n)
    return np.eye(n)[first] - np.eye(n)[second]


def item_count(values: NDArray) -> int:
    return (1 + isqrt(1 + 8 * values.shape[-1])) // 2


def differences(scores: Floats) -> Floats:
    """First minus second item for every pair: (..., n) to (..., pairs)."""
    first, second = pair_indices(scores.shape[-1])
    return scores[..., first] - scores[..., second]


@cache
def _cell_sources(n: int) -> Indices:
    first, second = pair_indices(n)
    sources = np.full((n, n), 2 * len(first))
    sources[first, second] = np.arange(len(first))
    sources[second, first] = np.arange(len(first), 2 * len(first))
    return sources


def square(upper: NDArray, lower: NDArray, diagonal: float = 0) -> NDArray:
    """Lay pair values out as matrices: `upper` at (i, j) and `lower` at (j, i)."""
    middle = np.empty((*upper.shape[:-1], 1), dtype=upper.dtype)
    middle.fill(diagonal)
    return np.concatenate([upper, lower, middle], axis=-1).take(_cell_sources(item_count(upper)), axis=-1)


def laplacian(edge_weights: Floats) -> Floats:
    """XᵀWX of the regression, which is the Laplacian of the weighted comparison graph."""
    negated = -edge_weights
    matrix = square(negated, negated)
    np.einsum("...ii->...i", matrix)[...] = edge_weights @ np.abs(incidence(matrix.shape[-1]))
    return matrix


def solve_laplacian(edge_weights: Floats, pair_values: Floats) -> Floats:
    """The scores b, summing to zero, for which XᵀWX b = Xᵀ pair_values. The graph must be connected."""
    totals = pair_values @ incidence(item_count(edge_weights))
    return np.linalg.solve(laplacian(edge_weights) + 1.0, totals[..., None])[..., 0]


def reachable(answered: Flags) -> Flags:
    """Whether a chain of answered pairs leads from item i to item j, as (..., n, n)."""
    reach = square(answered, answered, diagonal=1)
    for _ in range((reach.shape[-1] - 2).bit_length()):
        steps = reach.astype(np.float32)
        reach = steps @ steps > 0
    return reach


def normalized(values: Floats) -> Floats:
    return values / values.sum(axis=-1, keepdims=True)


def softmax(scores: Floats) -> Floats:
    # Importing scipy.special for this would double the time of a command.
    return normalized(np.exp(scores - scores.max(axis=-1, keepdims=True)))
