import numpy as np
import pytest

from ahp_core import Comparisons, check_consistency
from ahp_core.scale import STEPS, from_steps
from tests.cases import MATRICES, noisy, upper


@pytest.mark.parametrize("case", MATRICES.values(), ids=MATRICES)
def test_published_matrices(case):
    printed, judged = case["printed"], upper(case["upper"])
    check = check_consistency(judged, printed.get("ri_table", "saaty1980"))
    assert check.lambda_max == pytest.approx(case["recomputed"]["lambda_max"], abs=1e-6)
    if judged.complete:
        assert check.geometric_index == pytest.approx(case["recomputed"]["gci"], abs=1e-6)
        assert check.ratio == pytest.approx(printed.get("cr", 0), abs=case["tolerance"])
    else:
        # The source divides by the index of a complete matrix. Two of the three redundant pairs are answered.
        assert check.ratio * 2 / 3 == pytest.approx(printed["cr"], abs=case["tolerance"])


def test_tools_differ_by_their_random_index():
    judged = upper("2 3 4")
    assert check_consistency(judged).ratio == pytest.approx(0.093, abs=5e-4)
    assert check_consistency(judged, "alonso_lamata_fit").ratio == pytest.approx(0.113, abs=5e-4)


def test_past_a_tables_end_the_fit_is_used_and_named():
    check = check_consistency(noisy(np.random.default_rng(1), 16))
    assert check.random_index == pytest.approx(1.59780667) and "Alonso–Lamata" in check.random_index_source


def test_rounded_reciprocals_give_no_negative_ratio():
    check = check_consistency(Comparisons.from_matrix([[1, 7, 7], [0.14, 1, 1], [0.14, 1, 1]]))
    assert 0 <= check.ratio < 1e-12


def test_two_items_are_consistent_and_a_bare_chain_is_not_testable():
    assert check_consistency(upper("5")).ratio == 0
    chain = check_consistency(upper("2 - 3"))
    assert np.isnan(chain.ratio) and not chain.testable and "not testable yet" in chain.verdict


@pytest.mark.parametrize(("n", "missing"), [(5, 2), (7, 5), (9, 11), (9, 20)])
def test_random_answers_with_gaps_have_a_ratio_near_one(n, missing):
    rng = np.random.default_rng(n)
    log_ratios = from_steps(rng.choice(STEPS, (1500, n * (n - 1) // 2)))
    log_ratios[rng.random(log_ratios.shape).argsort() < missing] = np.nan
    ratios = check_consistency(Comparisons(tuple(map(str, range(n))), log_ratios)).ratio
    assert np.nanmean(ratios) == pytest.approx(1, abs=0.12)
