"""The independent probit link: p_j = ∫ φ(t − η_j) Π_{k≠j} Φ(t − η_k) dt.

The integrand is φ/Φ of one item times the product of every item's Φ, so all items share the nodes of one
trapezoid rule. Items are on the first axis here, which keeps each product a pass over contiguous memory.
"""

from functools import lru_cache
from math import ceil

import numpy as np
from scipy.special import log_ndtr, ndtri

from ahp_core.pairs import Floats

# Predictors are rounded to this many steps a unit, so that the integrand can be looked up.
LATTICE = 512
_NODE_SPACING = 0.5
_TOP_NODE = 5.5
# Further than this behind the leader, a share is too small for a float.
_GREATEST_DEPTH = 54
_LOOKUPS_A_PASS = 4096


def depth_for(counts: Floats) -> int:
    """How far a predictor can fall behind the leader. log p falls like −η²/4, and small counts let it."""
    lowest_log_share = 14 / counts.min() + np.log(counts.sum(axis=-1).max() / counts.min())
    return min(2 * ceil(np.sqrt(lowest_log_share)), _GREATEST_DEPTH)


def nodes(depth: int) -> Floats:
    """Measured from the leading predictor. The integrand of an item far behind peaks about halfway to it."""
    return np.arange(_TOP_NODE, -depth / 2 - 1, -_NODE_SPACING)


def _cdf_and_hazard(distance: Floats) -> tuple[Floats, Floats]:
    log_cdf = log_ndtr(distance)
    return np.exp(log_cdf), np.exp(-(distance**2) / 2 - log_cdf)


@lru_cache(maxsize=4)
def _tables(depth: int) -> tuple[Floats, Floats]:
    """Φ and φ/Φ as (steps behind the leader, node). The last row stands for all beyond, with a share of 0."""
    steps = np.arange(depth * LATTICE)[:, None] + (nodes(depth) * LATTICE).astype(int)
    cdf, hazard = _cdf_and_hazard(np.arange(steps.min(), steps.max() + 1) / LATTICE)
    # Single precision is twice as fast, and reaches far enough unless counts are very small.
    precision = np.float32 if depth <= 16 else np.float64
    cdf, hazard = (table.astype(precision)[steps - steps.min()] for table in (cdf, hazard))
    hazard[-1] = 0
    return cdf, hazard


def shares(predictors: Floats, depth: int) -> Floats:
    """p for η, both (item, ...)."""
    cdf, hazard = _tables(depth)
    steps = np.rint(predictors.reshape(len(predictors), -1) * LATTICE).astype(np.intp)
    behind = steps.max(axis=0) - steps
    result = np.empty(behind.shape, cdf.dtype)
    width = _LOOKUPS_A_PASS // len(behind)
    for start in range(0, behind.shape[1], width):
        rows = behind[:, start : start + width]
        all_below = cdf.take(rows, axis=0, mode="clip").prod(axis=0)
        result[:, start : start + width] = np.einsum(
            "idt,dt->id", hazard.take(rows, axis=0, mode="clip"), all_below
        )
    exact = result.astype(float)
    return (exact / exact.sum(axis=0)).reshape(predictors.shape)


def invert(target: Floats) -> tuple[Floats, Floats]:
    """The predictors that give these shares, and each one's slope ∂p_j/∂η_j there. All are (item, ...)."""
    predictors = ndtri(target)
    for _ in range(6):
        distance = nodes(12) - (predictors - predictors.max(axis=0))[..., None]
        cdf, hazard = _cdf_and_hazard(distance)
        integrand = hazard * cdf.prod(axis=0)
        integrand /= integrand.sum(axis=(0, -1))[..., None]
        current, slopes = integrand.sum(axis=-1), (integrand * distance).sum(axis=-1)
        predictors = predictors + np.log(target / current) * current * (1 - current) / slopes
    return predictors, slopes
