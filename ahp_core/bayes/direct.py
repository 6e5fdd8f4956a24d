"""The direct engine: samplers that use each model's structure, and take a batch."""

import numpy as np

from ahp_core.bayes import judgment_error, logit
from ahp_core.bayes.counts import EVIDENCE_WEIGHT, trial_counts
from ahp_core.bayes.options import FitOptions, Progress, no_progress
from ahp_core.comparisons import Comparisons
from ahp_core.pairs import Floats


def sample(
    log_ratios: Floats, options: FitOptions, rng: np.random.Generator, progress: Progress = no_progress
) -> Floats:
    """(..., pairs) to (..., chain, draw, item)."""
    draws, chains = options.draws, options.chains
    if options.model == "judgment-error":
        weights = judgment_error.draw_weights(log_ratios, chains * draws, rng)
    elif options.model == "logit":
        weights = logit.draw_weights(trial_counts(log_ratios, options.evidence_weight), chains * draws, rng)
    else:
        from ahp_core.bayes import probit

        counts = trial_counts(log_ratios, options.evidence_weight)
        weights = probit.draw_weights(counts, draws, chains, rng, progress)
    return weights.reshape(*log_ratios.shape[:-1], chains, draws, -1)


def draw_weights(
    judged: Comparisons,
    model: str,
    draws: int,
    rng: np.random.Generator,
    evidence_weight: float = EVIDENCE_WEIGHT,
) -> Floats:
    """Bare draws for simulations, (..., draws, item): one chain for each member of a batch, unchecked."""
    options = FitOptions(model, "direct", draws, 1, evidence_weight=evidence_weight)
    return judged.apply(lambda log_ratios: sample(log_ratios, options, rng)[..., 0, :, :])
