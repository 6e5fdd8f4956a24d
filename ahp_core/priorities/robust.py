"""Robust regression with Andrews' wave (Laininen and Hämäläinen 1999, section 2).

The paper names neither a start nor a scale. docs/methods.md explains the two chosen here.
"""

from dataclasses import dataclass

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.errors import AHPError
from ahp_core.pairs import (
    Flags,
    Floats,
    differences,
    incidence,
    item_count,
    pair_indices,
    softmax,
    solve_laplacian,
    square,
)
from ahp_core.priorities.least_squares import fit_scores
from ahp_core.scale import to_steps

TUNING = 2.1
_SMOOTHING = np.concatenate([np.geomspace(1, 1e-4, 14), [1e-4] * 4])
_SCALE_FLOOR = 1e-3
_GRID = 2.0**-17


def andrews_weight(standardized: Floats, tuning: float = TUNING) -> Floats:
    z = standardized / (tuning * np.pi)
    return np.where(np.abs(z) < 1, np.sinc(z), 0.0)


def andrews_loss(standardized: Floats, tuning: float = TUNING) -> Floats:
    return tuning * (1 - np.cos(np.minimum(np.abs(standardized) / tuning, np.pi)))


def lad_scores(log_ratios: Floats) -> Floats:
    """Least absolute deviations, at the centre of the optimum where that is not a single point.

    Minimises Σ√(r² + e²) as e shrinks, by primal-dual Newton steps. Unlike the corner that a linear program
    returns, the centre does not depend on the order of the items.
    """
    answered = ~np.isnan(log_ratios)
    given = np.where(answered, log_ratios, 0.0)
    design = incidence(item_count(log_ratios)).T
    scores = fit_scores(log_ratios)
    signs = np.zeros_like(given)
    for smoothing in _SMOOTHING:
        residuals = (given - scores @ design) * answered
        size = np.hypot(residuals, smoothing)
        slope = residuals / size
        curvature = (1 - signs * slope) / size * answered
        step = solve_laplacian(curvature, slope)
        scores = scores + step
        signs = np.minimum(np.maximum(slope - curvature * (step @ design), -1), 1)
    return scores


def _scale(residuals: Floats) -> Floats:
    """The median size of each row's residuals, gaps aside, as a column."""
    ordered = np.sort(np.abs(residuals), axis=-1)
    count = (~np.isnan(ordered)).sum(axis=-1)
    rows = np.arange(len(ordered))
    median = (ordered[rows, (count - 1) // 2] + ordered[rows, count // 2]) / 2
    return np.maximum(median, _SCALE_FLOOR)[:, None]


def _reweighted_scores(log_ratios: Floats, tuning: float) -> Floats:
    scores = lad_scores(log_ratios)
    scale = np.zeros((len(scores), 1))
    active = np.arange(len(scores))
    for iteration in range(300):
        # Two judgments in an exact stand-off must stay in it. Unrounded, floating-point noise would grow
        # until one of them won.
        residuals = np.rint((log_ratios[active] - differences(scores[active])) / _GRID) * _GRID
        # In a few matrices the scale and the fit chase each other for ever unless the scale slows down.
        drift = _scale(residuals) - scale[active]
        scale[active] += drift * min(1, 0.97 ** (iteration - 30))
        trust = andrews_weight(residuals / scale[active], tuning)
        answered = ~np.isnan(residuals)
        # The floor keeps the graph connected. It is on the left side only, so it cannot bias the fit.
        step = solve_laplacian(trust + 1e-4 * answered, np.where(answered, trust * residuals, 0.0))
        scores[active] += step
        active = active[np.abs(step).max(axis=-1) > _GRID]
        if not active.size:
            break
    return scores


def andrews_scores(log_ratios: Floats, tuning: float = TUNING) -> Floats:
    """The loss has several minima, so items are put in an order that the judgments alone decide."""
    flat = log_ratios.reshape(-1, log_ratios.shape[-1])
    matrix = square(flat, -flat)
    order = np.lexsort(np.round([np.nansum(np.exp(matrix), axis=-1), fit_scores(flat)], 9))
    first, second = pair_indices(order.shape[-1])
    ordered = matrix[np.arange(len(flat))[:, None], order[:, first], order[:, second]]
    scores = np.take_along_axis(_reweighted_scores(ordered, tuning), order.argsort(), axis=-1)
    return scores.reshape(*log_ratios.shape[:-1], scores.shape[-1])


@dataclass(frozen=True)
class RobustFit:
    """`fitted`, `residuals` (log ratios), `trust` (0 to 1) and `outliers` are per pair."""

    weights: Floats
    fitted: Floats
    residuals: Floats
    trust: Floats
    outliers: Flags

    @property
    def misfit(self) -> Floats:
        """For shading a map: 0 where a judgment fits, up to 1 where it is off by a factor of five."""
        return np.minimum(np.abs(self.residuals) / np.log(5), 1)


def fit_robust(judged: Comparisons, tuning: float = TUNING) -> RobustFit:
    if not tuning > 0:
        raise AHPError(f"The tuning constant must be positive, not {tuning}.")
    scores = judged.apply(lambda log_ratios: andrews_scores(log_ratios, tuning))
    fitted = differences(scores)
    residuals = judged.log_ratios - fitted
    scale = _scale(residuals.reshape(-1, residuals.shape[-1])).reshape(*judged.batch_shape, 1)
    trust = andrews_weight(residuals / scale, tuning)
    # The scale collapses when most judgments agree exactly, so low trust alone does not make an outlier.
    # Nor does a 9 where the others imply 20: the scale offers nothing higher.
    given = to_steps(judged.log_ratios)
    reach = np.maximum(np.abs(given), 8)
    steps_off = np.abs(given - np.clip(to_steps(fitted), -reach, reach))
    return RobustFit(softmax(scores), fitted, residuals, trust, (trust < 0.5) & (steps_off > 1.01))
