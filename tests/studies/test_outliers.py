import numpy as np
import pytest
from scipy.stats import ttest_1samp

from ahp_core import AHPError
from ahp_core.priorities.robust import TUNING
from ahp_core.studies.bad_judgment import RATIOS, shifts_over_scale
from ahp_core.studies.outliers import simulate_outliers
from ahp_core.studies.papers import MATRIX_5


def simulate(**settings):
    return simulate_outliers(MATRIX_5, np.random.default_rng(1), **settings)


def test_the_papers_conclusions_hold():
    study = simulate()
    assert study.biased("eigenvector").all()
    assert (study.sd("robust") < study.sd("eigenvector") / 3).all()


def test_stars_are_those_of_a_t_test():
    study = simulate(outliers=0, noise=0.2)
    stars = [study.biased(method) for method in study.weights]
    expected = [ttest_1samp(drawn, study.correct).pvalue < 0.05 for drawn in study.weights.values()]
    assert np.array_equal(stars, expected)
    assert 0 < np.sum(stars) < np.size(stars)


def test_exact_judgments_give_the_correct_weights_and_no_stars():
    study = simulate(noise=0, outliers=0)
    for method in study.weights:
        assert study.mean(method) == pytest.approx([0.6878, 0.1376, 0.0983, 0.0764], abs=5e-5)
        assert not study.biased(method).any()


def test_nothing_but_outliers_gives_equal_weights():
    assert simulate(outliers=6).mean("eigenvector") == pytest.approx([0.25] * 4)


def test_the_most_noise_leaves_every_judgment_usable():
    assert np.isfinite(simulate(noise=0.3, replications=5000).weights["lls"]).all()


@pytest.mark.parametrize("settings", [{"outliers": 7}, {"noise": -0.1}, {"replications": 10**7}])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(AHPError, match="must be from"):
        simulate(**settings)


@pytest.mark.parametrize("pair", range(6))
def test_only_the_robust_fit_holds_whichever_judgment_is_wrong(pair):
    shifts = shifts_over_scale(pair, TUNING)
    far_off = np.abs(np.log(RATIOS) - MATRIX_5.log_ratios[pair]) > np.log(2)
    assert shifts["robust"].max() < 0.0005
    assert min(shifts["eigenvector"][far_off].min(), shifts["lls"][far_off].min()) > 0.01
