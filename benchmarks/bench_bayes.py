"""Effective draws a second, against the same models written plainly for `pm.sample`.

Both sides are warm, run 4 chains of 1,000 draws, and are timed from the judgments to the draws of the
weights. The smallest bulk ESS is worked out afterwards, untimed on both sides. `pm.sample` keeps its
defaults, except that its progress bar and its own convergence checks are off. The last rows show what ArviZ's
diagnostics add to our side, as the page and the command pay it.
"""

import logging
import time
from collections.abc import Iterator
from functools import partial

import numpy as np

from ahp_core import Comparisons
from ahp_core.bayes import FitOptions, fit, fit_converged, trial_counts
from ahp_core.bayes.diagnostics import diagnose
from ahp_core.pairs import Floats
from benchmarks.timing import Row, seconds_each
from tests.cases import noisy


def plain_pymc(judged: Comparisons, link: str, draws: int = 1000) -> Floats:
    """Hahn's model as a PyMC user would write it. Returns the weights, (chain, draw, item)."""
    import pymc as pm
    import pytensor.tensor as pt

    logging.getLogger("pymc").setLevel(logging.CRITICAL)
    n = judged.n
    with pm.Model():
        eta = pt.concatenate([pt.zeros((n, 1)), pm.Normal("eta", 0, 1000, shape=(n, n - 1))], axis=1)
        if link == "logit":
            shares = pm.math.softmax(eta, axis=1)
        else:
            # The items share their nodes, as ours do. A rule for each item would be far slower.
            distance = np.linspace(-6, 5.5, 20) - (eta - eta.max(axis=1, keepdims=True))[:, :, None]
            log_cdf = pm.logcdf(pm.Normal.dist(), distance)
            integrals = pt.exp(log_cdf.sum(axis=1, keepdims=True) - log_cdf - distance**2 / 2).sum(axis=-1)
            shares = integrals / integrals.sum(axis=1, keepdims=True)
        pm.Potential("likelihood", (trial_counts(judged.log_ratios) * pt.log(shares)).sum())
        pm.Deterministic("weights", shares.mean(axis=0))
        trace = pm.sample(
            draws, tune=draws, chains=4, random_seed=1, progressbar=False, compute_convergence_checks=False
        )
    return trace["posterior"]["weights"].to_numpy()


def warm_plain_pymc(judged: Comparisons, link: str) -> tuple[float, Floats]:
    """The seconds that one plain fit takes once its code is compiled, and its weights."""
    plain_pymc(judged, link, draws=5)
    started = time.perf_counter()
    weights = plain_pymc(judged, link)
    return time.perf_counter() - started, weights


def _rate(seconds: float, weights: Floats) -> float:
    return float(diagnose(weights).ess_bulk.min()) / seconds


def run() -> Iterator[Row]:
    rng = np.random.default_rng(2004)
    matrices = {n: noisy(rng, n) for n in (4, 9, 15, 30)}
    for link, n, target in (("logit", 4, 1000), ("probit", 4, 200), ("probit", 9, 200)):
        baseline = _rate(*warm_plain_pymc(matrices[n], link))
        ours = partial(fit, matrices[n], link)
        rate = _rate(*seconds_each(ours), ours().weights)
        yield Row(f"{link}, {n} items, against plain PyMC", rate, baseline, target, "ESS/s")
    for n, judged in matrices.items():
        checked = (partial(fit_converged, judged, FitOptions(link)) for link in ("logit", "probit"))
        for link, seconds in zip(("logit", "probit"), seconds_each(*checked), strict=True):
            yield Row(f"{link}, {n} items, with diagnostics", seconds)
