"""The Bayesian form of the log least squares regression. Every verdict on a decision rests on it.

β is flat and σ² has a scaled inverse χ² prior, so the posterior is exact and gaps need no filling.
"""

import numpy as np

from ahp_core.pairs import Floats, laplacian, softmax
from ahp_core.priorities.least_squares import fit_scores, redundancy, squared_error

PRIOR_DEGREES = 3
PRIOR_SCALE = 0.5


def error_posterior(log_ratios: Floats) -> tuple[Floats, Floats]:
    """The degrees of freedom and the squared scale of σ²'s posterior."""
    degrees = PRIOR_DEGREES + redundancy(log_ratios)
    return degrees, (PRIOR_DEGREES * PRIOR_SCALE**2 + squared_error(log_ratios)) / degrees


def draw_scores(log_ratios: Floats, draws: int, rng: np.random.Generator) -> Floats:
    """Independent draws of β, each up to a constant: (..., pairs) to (..., draws, n)."""
    centre = fit_scores(log_ratios)
    n = centre.shape[-1]
    # The normal draws come first, so that they stay the same when one more answer changes the degrees.
    noise = rng.standard_normal((*centre.shape[:-1], draws, n))
    degrees, variance = (value[..., None] for value in error_posterior(log_ratios))
    sigma = np.sqrt(degrees * variance / rng.chisquare(degrees, noise.shape[:-1]))
    root = np.linalg.inv(np.linalg.cholesky(laplacian((~np.isnan(log_ratios)).astype(float)) + 1.0))
    return centre[..., None, :] + sigma[..., None] * (noise @ root)


def draw_weights(log_ratios: Floats, draws: int, rng: np.random.Generator) -> Floats:
    return softmax(draw_scores(log_ratios, draws, rng))
