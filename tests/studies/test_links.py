import numpy as np
import pytest
from scipy.stats import linregress

from ahp_core import AHPError
from ahp_core.scale import to_steps
from ahp_core.studies.links import compare_links, consistent_matrices, regress


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_hahns_conclusions_hold(seed):
    cells = compare_links(np.random.default_rng(seed))
    assert [(cell.link, cell.n) for cell in cells] == [
        ("logit", 3),
        ("logit", 4),
        ("probit", 3),
        ("probit", 4),
    ]
    for logit, probit in zip(cells[:2], cells[2:], strict=True):
        # Halfway between the paper's largest logit intercept and its smallest probit one.
        assert abs(logit.line("consistency").intercept) < 0.003 < probit.line("consistency").intercept
        assert logit.line("consistency").t > 2
        # Equal priorities, which one of these seeds draws, have a κ of 0 by definition.
        assert np.array_equal(np.sign(probit.kappa), probit.covariates["dispersion"] > 1e-12)
        assert probit.line("dispersion").slope > logit.line("dispersion").slope


@pytest.mark.parametrize(("n", "random_index"), [(3, 0.52), (4, 0.89), (5, 1.11)])
def test_matrices_are_on_the_scale_and_consistent_enough(n, random_index):
    judged = consistent_matrices(n, 15, np.random.default_rng(1))
    largest = np.linalg.eigvals(judged.matrix).real.max(axis=-1)
    assert judged.batch_shape == (15,)
    assert ((largest - n) / (n - 1) / random_index <= 0.1).all()
    assert to_steps(judged.log_ratios) == pytest.approx(np.rint(to_steps(judged.log_ratios)))


def test_regression_matches_scipy():
    x, y = np.random.default_rng(1).random((2, 20))
    line, expected = regress(x, y), linregress(x, y)
    assert (line.intercept, line.slope, line.t) == pytest.approx(
        (expected.intercept, expected.slope, expected.slope / expected.stderr)
    )


def test_progress_counts_the_matrices():
    shares = []
    cells = compare_links(np.random.default_rng(1), [3], 25, draws=50, progress=shares.append)
    assert shares == [0.4, 0.8, 1]
    assert len(cells[0].mad) == 25


@pytest.mark.parametrize("settings", [{"sizes": [7]}, {"matrices": 101}])
def test_a_study_that_would_not_end_is_refused(settings):
    with pytest.raises(AHPError, match="must be from"):
        compare_links(np.random.default_rng(1), **settings)
