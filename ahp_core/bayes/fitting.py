"""Fit a model to one set of judgments."""

from dataclasses import replace

import numpy as np

from ahp_core.bayes import direct
from ahp_core.bayes.counts import EVIDENCE_WEIGHT
from ahp_core.bayes.options import CHAINS, DRAWS, MODELS, SEED, FitOptions, Progress, no_progress
from ahp_core.bayes.posterior import Posterior
from ahp_core.comparisons import Comparisons
from ahp_core.errors import AHPError

_EXTENSIONS = 2
_GROWTH = 3


def fit(
    judged: Comparisons,
    model: str = "logit",
    *,
    engine: str | None = None,
    draws: int = DRAWS,
    chains: int = CHAINS,
    seed: int = SEED,
    evidence_weight: float = EVIDENCE_WEIGHT,
) -> Posterior:
    """Exactly the draws asked for. Diagnostics wait until they are read; `fit_converged` acts on them."""
    return _sample(judged, FitOptions(model, engine, draws, chains, seed, evidence_weight), no_progress)


def fit_converged(judged: Comparisons, options: FitOptions, progress: Progress = no_progress) -> Posterior:
    """A fit that passes its diagnostics, with more draws than were asked for if need be, or a refusal."""
    for _ in range(1 + _EXTENSIONS):
        posterior = _sample(judged, options, progress)
        if posterior.diagnostics.problem is None:
            return posterior
        longer = min(max(options.draws * _GROWTH, DRAWS), options.most_draws(judged.n))
        if longer == options.draws:
            break
        options = replace(options, draws=longer)
    raise AHPError(
        f"The {MODELS[options.model].label.lower()} fit is withheld, because it has not converged after "
        f"{posterior.options.draws:,} draws a chain: {posterior.diagnostics.problem}. "
        "Try more draws or another seed."
    )


def _sample(judged: Comparisons, options: FitOptions, progress: Progress) -> Posterior:
    options.check(judged)
    progress(0.0)
    # Drawing in the order of the names keeps the result the same when the items are reordered.
    order = np.argsort(judged.items)
    log_ratios = judged.reordered(order).log_ratios
    rng = np.random.default_rng(options.seed)
    if options.engine == "direct":
        weights, scale, divergences = direct.sample(log_ratios, options, rng, progress), None, 0
    else:
        from ahp_core.bayes import pymc_engine

        weights, scale, divergences = pymc_engine.sample(log_ratios, options, rng, progress)
    return Posterior(judged, options, weights.take(np.argsort(order), axis=-1), scale, divergences)
