"""Hahn's Model 1. With flat priors each trial's shares are exactly Dirichlet, so no chain is needed."""

import numpy as np

from ahp_core.pairs import Floats


def draw_weights(counts: Floats, draws: int, rng: np.random.Generator) -> Floats:
    """Independent draws: (..., trial, item) to (..., draws, item)."""
    n = counts.shape[-1]
    total = np.zeros((*counts.shape[:-2], n, draws))
    # A trial at a time, so that memory does not grow with the square of the items.
    for trial in np.moveaxis(counts, -2, 0):
        gammas = rng.standard_gamma(trial[..., None], total.shape)
        total += gammas / gammas.sum(axis=-2, keepdims=True)
    return np.ascontiguousarray(total.mT) / n
