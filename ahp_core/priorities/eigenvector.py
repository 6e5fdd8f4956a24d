"""Saaty's principal eigenvector; with gaps, that of the completion which minimises λmax.

The completion is that of Bozóki, Fülöp and Rónyai (2010).
"""

from functools import cache

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.pairs import Flags, Floats, incidence, softmax, square
from ahp_core.priorities.least_squares import fit_scores

# Matrices a pass, so that a large batch's working arrays stay in the processor's cache.
_CHUNK = 400
# Between checks. Five settle most matrices and cannot overflow; a vicious circle may need dozens.
_SQUARINGS = (5, 1, 2, *[5] * 10)


def principal(judged: Comparisons) -> tuple[Floats, Floats]:
    """The weights (..., n) and λmax (...)."""
    if judged.complete and not judged.batch_shape:
        return _perron(judged.matrix)[1:]
    solved = judged.apply(_weights_and_root)
    return solved[..., :-1], solved[..., -1]


def _weights_and_root(log_ratios: Floats) -> Floats:
    flat = log_ratios.reshape(-1, log_ratios.shape[-1])
    chunks = [_solve(flat[start : start + _CHUNK]) for start in range(0, max(len(flat), 1), _CHUNK)]
    return np.concatenate(chunks).reshape(*log_ratios.shape[:-1], chunks[0].shape[-1])


def _solve(log_ratios: Floats) -> Floats:
    gaps = np.isnan(log_ratios)
    # Dividing out the least squares fit keeps the eigenvalues and leaves entries near 1, however long the
    # chain of ratios that a gap spans.
    scores = fit_scores(log_ratios)
    ratios = np.exp(log_ratios - scores @ incidence(scores.shape[-1]).T)
    ratios[gaps] = 1.0
    matrix = square(ratios, 1 / ratios, diagonal=1)
    if gaps.any():
        matrix = _best_completion(matrix, square(gaps, gaps))
    _, right, root = _perron(matrix)
    return np.concatenate([softmax(scores + np.log(right)), root[:, None]], axis=-1)


def _perron(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """A high power of each positive matrix, its right eigenvector and its eigenvalue, by squaring.

    Unlike `numpy.linalg.eig`, this finds only the pair that is wanted, in a few batched products.
    """
    # For one small matrix the cost is all in the calls, and `dot` is the cheapest of them.
    times = np.ndarray.dot if matrix.ndim == 2 else np.matmul
    ones = _ones(matrix.shape[-1])
    power = matrix
    for squarings in _SQUARINGS:
        for _ in range(squarings):
            power = times(power, power)
        right = times(power, ones)
        total = times(ones.T, right)
        right /= total
        image = times(matrix, right)
        root = times(ones.T, image)
        if not np.count_nonzero(np.abs(image / right - root) > 1e-11 * root):
            break
        power = power / total
    return power, right[..., 0], root[..., 0, 0][()]


@cache
def _ones(n: int) -> Floats:
    return np.ones((n, 1))


def _best_completion(matrix: Floats, gaps: Flags) -> Floats:
    """Newton's method on λmax, which is convex in the logs of the missing entries.

    At the optimum every missing entry is exp(s_i − s_j) for one vector s, so n unknowns are enough.
    """
    matrix = matrix.copy()
    active = np.flatnonzero(gaps.any(axis=(-2, -1)))
    for _ in range(200):
        step = _newton_step(matrix[active], gaps[active])
        change = (step[:, :, None] - step[:, None, :]) * gaps[active]
        size = np.abs(change).max(axis=(-2, -1), keepdims=True)
        matrix[active] *= np.exp(change / np.maximum(size, 1.0))
        # Convergence is quadratic: after a step this small the error is near its square.
        active = active[size[:, 0, 0] > 1e-5]
        if not active.size:
            break
    return matrix


def _newton_step(matrix: Floats, gaps: Flags) -> Floats:
    identity = np.eye(matrix.shape[-1])
    power, right, root = _perron(matrix)
    left = power.sum(axis=-2)
    left /= (left * right).sum(axis=-1, keepdims=True)
    # In the basis where the right eigenvector is all ones, derivatives of λmax are sums of these flows.
    balanced = matrix * right[:, None, :] / right[:, :, None]
    shares = (left * right)[:, :, None]
    flows = shares * balanced * gaps
    out_of, into = flows.sum(axis=-1), flows.sum(axis=-2)
    resolvent_times_change = np.linalg.solve(
        root[:, None, None] * identity - balanced + shares.mT,
        (out_of[:, :, None] * identity - flows) / shares - (out_of - into)[:, None, :],
    )
    half = (flows - into[:, :, None] * identity) @ resolvent_times_change + out_of[:, :, None] * identity
    hessian = half + half.mT - flows - flows.mT + (into - out_of)[:, :, None] * identity
    # Directions that move no missing entry are flat; the small ridge keeps them still.
    return -np.linalg.solve(hessian + 1e-10 * identity, (out_of - into)[..., None])[..., 0]
