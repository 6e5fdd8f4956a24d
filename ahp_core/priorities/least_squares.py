"""Log least squares: log r_ij = β_i − β_j + ε (Laininen and Hämäläinen 1999, section 2)."""

import numpy as np

from ahp_core.pairs import Floats, differences, incidence, item_count, laplacian, softmax, solve_laplacian


def fit_scores(log_ratios: Floats) -> Floats:
    """β, summing to zero, from the answered pairs."""
    n = item_count(log_ratios)
    answered = ~np.isnan(log_ratios)
    if answered.all():
        return log_ratios @ incidence(n) / n
    return solve_laplacian(answered.astype(float), np.where(answered, log_ratios, 0.0))


def weights(log_ratios: Floats) -> Floats:
    return softmax(fit_scores(log_ratios))


def fill_gaps(log_ratios: Floats) -> Floats:
    return np.where(np.isnan(log_ratios), differences(fit_scores(log_ratios)), log_ratios)


def redundancy(log_ratios: Floats) -> Floats:
    """Answers beyond the n − 1 that connect the items: the residual degrees of freedom."""
    return (~np.isnan(log_ratios)).sum(axis=-1) - (item_count(log_ratios) - 1.0)


def squared_error(log_ratios: Floats) -> Floats:
    return np.nansum((log_ratios - differences(fit_scores(log_ratios))) ** 2, axis=-1)


def residual_variance(log_ratios: Floats) -> Floats:
    """The estimate of σ², which is also the geometric consistency index. NaN with no redundant answer."""
    spare = redundancy(log_ratios)
    return squared_error(log_ratios) / np.where(spare > 0, spare, np.nan)


def unit_covariance(log_ratios: Floats) -> Floats:
    """The covariance of β when σ² is 1."""
    n = item_count(log_ratios)
    return np.linalg.inv(laplacian((~np.isnan(log_ratios)).astype(float)) + 1.0) - 1 / n**2


def standard_errors(log_ratios: Floats) -> Floats:
    """Standard errors of the weights, by the delta method."""
    shares = weights(log_ratios)
    jacobian = shares[..., :, None] * (np.eye(shares.shape[-1]) - shares[..., None, :])
    variances = np.einsum("...ij,...ij->...i", jacobian @ unit_covariance(log_ratios), jacobian)
    return np.sqrt(np.maximum(variances, 0) * residual_variance(log_ratios)[..., None])
