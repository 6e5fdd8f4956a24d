"""Bayesian models of one set of judgments. SciPy, ArviZ and PyMC load only when a call needs them."""

from ahp_core.bayes.counts import EVIDENCE_WEIGHT, trial_counts
from ahp_core.bayes.direct import draw_weights
from ahp_core.bayes.fitting import fit, fit_converged
from ahp_core.bayes.options import ENGINES, MODELS, FitOptions
from ahp_core.bayes.posterior import Posterior
from ahp_core.bayes.summaries import Summary, extremity, mean_absolute_deviation, summarize

__all__ = [
    "ENGINES",
    "EVIDENCE_WEIGHT",
    "MODELS",
    "FitOptions",
    "Posterior",
    "Summary",
    "draw_weights",
    "extremity",
    "fit",
    "fit_converged",
    "mean_absolute_deviation",
    "summarize",
    "trial_counts",
]
