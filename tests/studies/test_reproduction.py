import numpy as np
import pytest

from ahp_core.studies.reproduction import Figure, monte_carlo_allowance


def figure(printed, computed, allowance=0):
    return Figure("Paper", "Section", "Name", printed, computed, allowance)


@pytest.mark.parametrize(
    ("printed", "tolerance"), [("0.6880", 5e-5), ("-0.114", 5e-4), ("4/7", 1e-9), ("0", 1e-9)]
)
def test_a_tolerance_follows_the_printed_digits_and_not_the_gap(printed, tolerance):
    assert figure(printed, 0.1).tolerance == figure(printed, 99).tolerance == pytest.approx(tolerance)


def test_a_figure_differs_once_it_would_print_differently():
    assert [figure("0.069", value).differs for value in (0.0694, 0.0696, np.nan)] == [False, True, True]
    assert not figure("0.069", 5, allowance=None).differs


def test_the_allowance_is_three_standard_errors_of_both_runs():
    runs = np.random.default_rng(1).normal(size=(2000, 100, 1)).mean(axis=1)
    expected = 3 * np.sqrt(1 / 1000 + 1 / 200_000)
    assert monte_carlo_allowance(runs, share_of_paper=0.1) == pytest.approx(expected, rel=0.05)
