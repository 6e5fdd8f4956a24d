"""The models in PyMC. Judgments enter as data, so one compilation serves every matrix of a size.

Each model has `weights`, or `predictors` from which the engine computes them, and may have a `scale`.
"""

import numpy as np
import pymc as pm
import pytensor.tensor as pt

from ahp_core.bayes.judgment_error import PRIOR_DEGREES, PRIOR_SCALE
from ahp_core.bayes.posterior import TAIL_DEGREES
from ahp_core.pairs import incidence

_DEVIATION_PRIOR = 1.0


def marginal(n: int, link: str) -> pm.Model:
    """Hahn's Models 1 and 2. Each trial's first predictor is 0; the others are free, with flat priors."""
    with pm.Model() as model:
        counts = pm.Data("counts", np.ones((n, n)))
        free = pm.Flat("free", shape=(n, n - 1))
        predictors = pm.Deterministic("predictors", pt.concatenate([pt.zeros((n, 1)), free], axis=1))
        if link == "probit":
            predictors = _probit_log_shares(predictors, pm.Data("nodes", np.linspace(-6, 6, 25)))
        pm.Potential("likelihood", (counts * pt.special.log_softmax(predictors, axis=1)).sum())
    return model


def _probit_log_shares(predictors: pt.TensorVariable, nodes: pt.TensorVariable) -> pt.TensorVariable:
    """Up to a constant for each trial. The axes are trial, item and node."""
    distance = nodes - (predictors - predictors.max(axis=1, keepdims=True))[:, :, None]
    # No distance is below the lowest node, where Φ is still far from underflow.
    log_cdf = pt.log(pt.erfc(-distance / np.sqrt(2)) / 2)
    return pt.logsumexp(log_cdf.sum(axis=1, keepdims=True) - log_cdf - distance**2 / 2, axis=2)


def hierarchical_logit(n: int) -> pm.Model:
    """The trials' predictors deviate from common ones by a scale that the data decide."""
    with pm.Model() as model:
        counts = pm.Data("counts", np.ones((n, n)))
        common = pt.concatenate([pt.zeros(1), pm.Flat("common", shape=n - 1)])
        scale = pm.HalfNormal("scale", _DEVIATION_PRIOR)
        predictors = pm.Deterministic("predictors", common + scale * pm.Normal("deviations", shape=(n, n)))
        pm.Potential("likelihood", (counts * pt.special.log_softmax(predictors, axis=1)).sum())
    return model


def regression(n: int, robust: bool) -> pm.Model:
    """The judgment-error model, with normal or Student t errors."""
    design = incidence(n)
    with pm.Model() as model:
        given = pm.Data("log_ratios", np.zeros(len(design)))
        answered = pm.Data("answered", np.ones(len(design)))
        variance = pm.InverseGamma("variance", PRIOR_DEGREES / 2, PRIOR_DEGREES * PRIOR_SCALE**2 / 2)
        scale = pm.Deterministic("scale", pt.sqrt(variance))
        # β is flat, but is sampled in standard errors from least squares: otherwise it forms a funnel with σ.
        centre, root = pm.Data("centre", np.zeros(n)), pm.Data("root", np.eye(n)[1:])
        scores = centre + scale * (pm.Flat("standardized", shape=n - 1)[:, None] * root).sum(axis=0)
        pm.Potential("jacobian", (n - 1) * pt.log(scale))
        error = pm.StudentT.dist(TAIL_DEGREES, sigma=scale) if robust else pm.Normal.dist(sigma=scale)
        residuals = given - (design * scores).sum(axis=1)
        pm.Potential("likelihood", (answered * pm.logp(error, residuals)).sum())
        pm.Deterministic("weights", pt.special.softmax(scores, axis=0))
    return model


def build(model: str, n: int) -> pm.Model:
    if model in ("logit", "probit"):
        return marginal(n, model)
    return hierarchical_logit(n) if model == "hierarchical-logit" else regression(n, model == "robust-error")
