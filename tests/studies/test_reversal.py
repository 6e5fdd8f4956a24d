import numpy as np
import pytest

from ahp_core.examples import classics
from ahp_core.studies.reversal import add_copies, belton_gear

A, B = 0, 1


def test_a_copy_of_the_winner_dethrones_it_only_under_distributive_synthesis():
    results = add_copies(belton_gear(), B, 1)
    distributive = results["distributive"]
    assert distributive.before[A] == pytest.approx((1 / 11 + 9 / 11 + 8 / 18) / 3)
    assert distributive.after[A] == pytest.approx((1 / 20 + 9 / 12 + 8 / 27) / 3)
    assert distributive.after[[B, 3]] == pytest.approx((9 / 20 + 1 / 12 + 9 / 27) / 3)
    assert [result.swaps for result in results.values()] == [[(A, B)], [], []]


def test_a_newcomer_that_is_best_reverses_ideal_synthesis_too():
    results = add_copies(belton_gear(), B, 1, strength=1.5)
    assert (results["ideal"].swaps, results["multiplicative"].swaps) == ([(A, B)], [])


@pytest.mark.parametrize("original", range(6))
def test_exact_copies_keep_every_ratio_under_ideal_synthesis(original):
    ideal = add_copies(classics.family_car(), original, 3)["ideal"]
    assert ideal.after[:6] / ideal.after[:6].sum() == pytest.approx(ideal.before)


def test_no_copy_changes_nothing():
    for result in add_copies(classics.house(), A, 0).values():
        assert np.allclose(result.before, result.after)
