"""Every test has six items, so that each model is compiled once."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ahp_core import AHPError, Comparisons
from ahp_core.bayes import FitOptions, fit, fit_converged, pymc_engine
from ahp_core.bayes.tables import discount_table
from ahp_core.pairs import differences
from tests.cases import noisy, upper

TRUTH = np.array([0.36, 0.24, 0.16, 0.11, 0.08, 0.05])


def simulated(noise, seed=0):
    errors = np.random.default_rng(seed).normal(0, noise, 15)
    return Comparisons(tuple("ABCDEF"), differences(np.log(TRUTH)) + errors)


def assert_sound(posterior):
    assert posterior.diagnostics.problem is None
    assert posterior.diagnostics.ess_bulk.min() > 1000


@pytest.mark.parametrize("model", ["logit", "probit", "judgment-error"])
def test_the_engines_agree(model):
    for judged in (noisy(np.random.default_rng(5), 6, gaps=0.3), upper(" ".join(["9"] * 15))):
        nuts = fit(judged, model, engine="pymc", draws=1500)
        assert_sound(nuts)
        drawn, expected = nuts.summary(0.8), fit(judged, model, draws=10_000).summary(0.8)
        assert_allclose((drawn.mean - expected.mean) / expected.sd, 0, atol=0.08)
        assert_allclose((drawn.low - expected.low) / expected.sd, 0, atol=0.15)
        assert_allclose((drawn.high - expected.high) / expected.sd, 0, atol=0.15)


def test_robust_error_recovers_the_weights_and_discounts_a_reversed_judgment():
    judged = simulated(0.1)
    judged.log_ratios[4] *= -1
    judged.log_ratios[7] = np.nan
    posterior = fit(judged, "robust-error")
    assert_sound(posterior)
    assert_allclose(posterior.mean, TRUTH, atol=0.04)
    assert np.abs(fit(judged, "judgment-error").mean - TRUTH).max() > 0.1
    assert posterior.trust[4] < 0.1
    assert np.nanmin(np.delete(posterior.trust, 4)) > 0.7
    rows = discount_table(posterior).rows
    assert len(rows) == 14
    assert rows[0][0] == judged.describe(4)


def test_hierarchical_logit_recovers_the_weights_and_learns_the_scale():
    careful, careless = (fit(simulated(noise), "hierarchical-logit") for noise in (0.1, 1.5))
    assert_sound(careful)
    assert_sound(careless)
    assert_allclose(careful.mean, TRUTH, atol=0.02)
    assert careless.scale.mean() > 2 * careful.scale.mean()


def test_a_refit_reuses_the_compiled_model_and_the_seed_decides_it():
    first = fit(simulated(0.3), "robust-error", draws=50, seed=3).weights
    compilations = pymc_engine.compiled.cache_info().misses
    fit(simulated(0.5), "robust-error", draws=50)
    assert_array_equal(fit(simulated(0.3), "robust-error", draws=50, seed=3).weights, first)
    assert pymc_engine.compiled.cache_info().misses == compilations


def test_progress_can_stop_the_sampler():
    def stop_halfway(share):
        if share > 0.5:
            raise AHPError("Enough.")

    with pytest.raises(AHPError, match="Enough"):
        fit_converged(simulated(0.3), FitOptions("robust-error"), stop_halfway)
