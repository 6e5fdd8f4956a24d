"""The figures printed in Laininen and Hämäläinen (1999)."""

import numpy as np
import pytest

from ahp_core import Comparisons, check_consistency, prioritize
from ahp_core.priorities.robust import fit_robust
from tests.cases import upper

FOREST = "3 7 6 5 3 2"
CORRECT = [0.6878, 0.1376, 0.0983, 0.0764]


@pytest.mark.parametrize(
    ("judgments", "eigenvector", "least_squares", "ratio"),
    [
        (FOREST, [0.5762, 0.2648, 0.0874, 0.0716], [0.5834, 0.2604, 0.0851, 0.0711], 0.069),
        ("3 7 6 7/3 3 2", [0.6011, 0.2185, 0.1066, 0.0738], [0.5998, 0.2213, 0.1059, 0.0731], None),
        ("5 7 9 7/5 9/5 9/7", CORRECT, CORRECT, 0),
        ("5 7 9 7/5 9/5 7/9", [0.6878, 0.1376, 0.0872, 0.0874], [0.6887, 0.1377, 0.0868, 0.0868], 0.012),
        ("5 7 9 7/5 9/5 1/2", [0.6847, 0.1369, 0.0788, 0.0995], [0.6880, 0.1376, 0.0776, 0.0968], 0.042),
    ],
)
def test_printed_digits(judgments, eigenvector, least_squares, ratio):
    judged = upper(judgments)
    assert prioritize(judged, "eigenvector").weights.round(4).tolist() == eigenvector
    assert prioritize(judged, "lls").weights.round(4).tolist() == least_squares
    assert ratio is None or round(check_consistency(judged).ratio, 3) == ratio


@pytest.mark.parametrize("entry", ["9/7", "7/9", "1/2"])
def test_the_robust_fit_recovers_the_correct_weights(entry):
    assert prioritize(upper(f"5 7 9 7/5 9/5 {entry}"), "robust").weights == pytest.approx(CORRECT, abs=1e-4)


def test_only_a_judgment_more_than_a_step_off_is_called_an_outlier():
    assert not fit_robust(upper("5 7 9 7/5 9/5 7/9")).outliers.any()
    assert fit_robust(upper("5 7 9 7/5 9/5 1/2")).outliers.tolist() == [False] * 5 + [True]


def test_table_1():
    rng, runs = np.random.default_rng(1), 10_000
    ratios = np.array([5, 7, 9, 7 / 5, 9 / 5, 9 / 7]) * rng.normal(1, 0.1, (runs, 6))
    ratios[np.arange(runs), rng.integers(6, size=runs)] = 1
    weights = prioritize(Comparisons(tuple("ABCD"), np.log(ratios)), "robust").weights
    assert weights.mean(axis=0) == pytest.approx([0.6854, 0.1366, 0.0987, 0.0793], abs=0.004)
    assert (weights.std(axis=0) <= 1.1 * np.array([0.0184, 0.0114, 0.0085, 0.0076])).all()
