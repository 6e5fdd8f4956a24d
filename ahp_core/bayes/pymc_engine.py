"""The PyMC engine: NUTS by nutpie, with each model compiled once for a number of items."""

import warnings
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np

from ahp_core.bayes import probit_link
from ahp_core.bayes.counts import trial_counts
from ahp_core.bayes.options import FitOptions, Progress
from ahp_core.pairs import Floats, item_count, laplacian, softmax
from ahp_core.priorities.least_squares import fit_scores

_TUNING_STEPS = 500
_TARGET_ACCEPTANCE = 0.9
_POLL_SECONDS = 0.2


@cache
def compiled(model: str, n: int) -> Any:
    """Machine code is never freed, so forgetting a model would save nothing."""
    warnings.filterwarnings("ignore", r"\s*ArviZ is undergoing a major refactor", FutureWarning)
    import nutpie

    from ahp_core.bayes.pymc_models import build

    # The warning is about PyTensor's C back end, and nutpie uses Numba.
    warnings.filterwarnings("ignore", "PyTensor could not link to a BLAS")
    return nutpie.compile_pymc_model(build(model, n), freeze_model=False)


def sample(
    log_ratios: Floats, options: FitOptions, rng: np.random.Generator, progress: Progress
) -> tuple[Floats, Floats | None, int]:
    """Weights (chain, draw, item), the model's scale if it has one, and the number of divergences."""
    counts = trial_counts(log_ratios, options.evidence_weight)
    # The best determined item goes first, as the one that the others are measured from.
    shared = options.model == "hierarchical-logit"
    order = np.argsort(-(counts.sum(axis=0, keepdims=True) if shared else counts), axis=-1, kind="stable")
    depth = probit_link.depth_for(counts)
    if options.model in ("judgment-error", "robust-error"):
        data = _regression_data(log_ratios)
    else:
        data = {"counts": np.take_along_axis(counts, order, axis=-1)}
    if options.model == "probit":
        data["nodes"] = probit_link.nodes(depth)
    model = compiled(options.model, item_count(log_ratios)).with_data(**data)

    def weights_of(drawn: Any) -> Floats:
        if "weights" in drawn:
            return drawn["weights"].to_numpy()[0]
        predictors = np.take_along_axis(drawn["predictors"].to_numpy()[0], order.argsort()[None], axis=-1)
        if options.model != "probit":
            return softmax(predictors).mean(axis=-2)
        return probit_link.shares(predictors.T, depth).T.mean(axis=-2)

    weights, scales, divergences = [], [], 0
    # One chain after another leaves the other cores to the server, and gives progress a measure.
    for chain in range(options.chains):
        trace = _run_chain(model, options.draws, rng, partial(progress, (chain + 0.5) / options.chains))
        weights.append(weights_of(trace["posterior"]))
        if "scale" in trace["posterior"]:
            scales.append(trace["posterior"]["scale"].to_numpy()[0])
        divergences += int(trace["sample_stats"]["diverging"].sum())
    return np.array(weights), np.array(scales) if scales else None, divergences


def _regression_data(log_ratios: Floats) -> dict[str, Floats]:
    answered = 1.0 - np.isnan(log_ratios)
    root = np.linalg.inv(np.linalg.cholesky(laplacian(answered)[1:, 1:]))
    return {
        "log_ratios": np.nan_to_num(log_ratios),
        "answered": answered,
        "centre": fit_scores(log_ratios),
        "root": np.pad(root, [(0, 0), (1, 0)]),
    }


def _run_chain(model: Any, draws: int, rng: np.random.Generator, still_wanted: partial[None]) -> Any:
    import nutpie

    sampler = nutpie.sample(
        model,
        draws=draws,
        tune=_TUNING_STEPS,
        chains=1,
        seed=int(rng.integers(2**63)),
        target_accept=_TARGET_ACCEPTANCE,
        save_warmup=False,
        progress_bar=False,
        blocking=False,
    )
    try:
        while True:
            still_wanted()
            with suppress(TimeoutError):
                return sampler.wait(timeout=_POLL_SECONDS)
    except BaseException:
        sampler.cancel()
        raise
