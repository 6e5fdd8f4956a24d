"""Section 4 of Hahn (2004): three options for a luxury car."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ahp_core.bayes import extremity, fit, mean_absolute_deviation, trial_counts
from tests.cases import upper

CAR = upper("7 3 1/2", ["Camera", "Rollover", "Drowsy"])
PRINTED = {
    "logit": {
        "priorities": [0.6809, 0.1025, 0.2166],
        "mean": [0.578, 0.464, -0.114],
        "sd": [0.153, 0.187, 0.126],
        "low": [0.240, 0.067, -0.365],
        "high": [0.838, 0.789, 0.132],
        "mad": 0.0005,
    },
    "probit": {
        "priorities": [0.6546, 0.1193, 0.2260],
        "mean": [0.535, 0.429, -0.107],
        "sd": [0.155, 0.183, 0.127],
        "low": [0.202, 0.042, -0.359],
        "high": [0.801, 0.750, 0.144],
        "mad": 0.018,
    },
}


@pytest.mark.parametrize("link", PRINTED)
def test_priorities_and_table_3(link):
    posterior, printed = fit(CAR, link, draws=100_000), PRINTED[link]
    table = posterior.differences()
    assert_allclose(posterior.mean, printed["priorities"], atol=0.003)
    assert_allclose(table.mean, printed["mean"], atol=0.004)
    assert_allclose(table.sd, printed["sd"], atol=0.004)
    assert_allclose([table.low, table.high], [printed["low"], printed["high"]], atol=0.012)
    assert posterior.mad == pytest.approx(printed["mad"], abs=0.002)
    assert posterior.conclusion() == (
        "At the 95% level, Camera is above every other item. Only Rollover and Drowsy cannot be told apart."
    )


def test_mad_and_kappa_from_the_printed_priorities():
    eigenvector, probit = np.array([0.6817, 0.1025, 0.2158]), np.array(PRINTED["probit"]["priorities"])
    assert mean_absolute_deviation(eigenvector, probit) == pytest.approx(0.018, abs=5e-4)
    assert extremity(eigenvector, probit) == pytest.approx((0.0271 + 0.0168 + 0.0102) / 3)
    assert extremity(probit, eigenvector) < 0


def test_a_trial_is_a_column_over_its_smallest_entry():
    assert_allclose(trial_counts(CAR.log_ratios, 1.0), [[7, 1, 7 / 3], [7, 1, 2], [6, 1, 2]])


def test_gaps_are_filled_and_weigh_less():
    assert_allclose(trial_counts(upper("2 - 3").log_ratios, 1.0), np.tile([6, 3, 1], (3, 1)) * 2 / 3)
