import numpy as np
import pytest

from ahp_core import AHPError, Comparisons, check_consistency
from ahp_core.studies.random_matrices import check_gap_rule, random_indices, random_matrices, random_pairs


@pytest.mark.parametrize(("n", "alonso_lamata"), [(3, 0.5247), (4, 0.8816), (7, 1.3417)])
def test_simulation_gives_the_published_random_index(n, alonso_lamata):
    indices = random_indices(n, 20_000, np.random.default_rng(1))
    assert indices.mean() == pytest.approx(alonso_lamata, abs=4 * indices.std() / np.sqrt(len(indices)))


@pytest.mark.parametrize("n", [4, 5, 7, 10])
def test_random_index_shrinks_with_the_share_of_redundant_pairs_answered(n):
    check = check_gap_rule(n, 3000, np.random.default_rng(2))
    assert (np.diff(check.simulated) > 0).all()
    # The rule is an approximation. A tenth either way moves a CR of 0.1 by 0.01.
    assert check.simulated == pytest.approx(check.rule, rel=0.1)


@pytest.mark.parametrize("unanswered", [0, 4, 8, 12])
def test_random_answers_have_a_mean_cr_near_one_whatever_the_gaps(unanswered):
    rng = np.random.default_rng(3)
    full = random_matrices(7, 2000, rng)
    gaps = random_pairs(full.log_ratios.shape, unanswered, rng)
    ratios = check_consistency(Comparisons(full.items, np.where(gaps, np.nan, full.log_ratios))).ratio
    assert np.nanmean(ratios) == pytest.approx(1, abs=0.1)


def test_random_pairs_picks_the_number_asked_for_and_favours_none():
    picked = random_pairs((6000, 6), 2, np.random.default_rng(4))
    assert (picked.sum(axis=-1) == 2).all()
    assert picked.mean(axis=0) == pytest.approx(1 / 3, abs=0.025)


def test_too_large_a_simulation_is_refused():
    with pytest.raises(AHPError, match="from 100 to 20,000, not 1,000,000"):
        random_indices(5, 10**6, np.random.default_rng(0))
