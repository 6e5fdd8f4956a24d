import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import approx_fprime, linprog, minimize
from scipy.special import softmax

from ahp_core import AHPError, Comparisons, check_consistency, prioritize
from ahp_core.pairs import incidence, square
from ahp_core.priorities import METHODS, least_squares
from ahp_core.priorities.agreement import find_disagreement
from ahp_core.priorities.robust import fit_robust, lad_scores
from tests.cases import MATRICES, noisy, upper


@pytest.mark.parametrize("case", MATRICES.values(), ids=MATRICES)
def test_published_matrices(case):
    judged = Comparisons.from_matrix(upper(case["upper"]).matrix, case["items"])
    for key, method in {
        "eigenvector": "eigenvector",
        "geometric_mean": "lls",
        "column_mean": "column-mean",
    }.items():
        for expected, tolerance in ((case["printed"], case["tolerance"]), (case["recomputed"], 1e-6)):
            if key in expected:
                assert prioritize(judged, method).weights == pytest.approx(expected[key], abs=tolerance)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("judgments", "weights"),
    [
        ("1/2 1/4 1/2", [1 / 7, 2 / 7, 4 / 7]),
        ("9 1/9 9", [1 / 3] * 3),
        ("2 - 3", [0.6, 0.3, 0.1]),
        ("3", [0.75, 0.25]),
    ],
)
def test_cases_that_other_tools_get_wrong(judgments, weights, method):
    assert prioritize(upper(judgments), method).weights == pytest.approx(weights)


@pytest.mark.parametrize("n", [3, 4, 9, 16, 30])
def test_the_eigenvector_agrees_with_lapack(n):
    judged = noisy(np.random.default_rng(n), n, (20,), noise=3)
    roots, vectors = np.linalg.eig(judged.matrix)
    principal = np.abs(vectors[np.arange(20), :, roots.real.argmax(axis=-1)])
    assert prioritize(judged).weights == pytest.approx(
        principal / principal.sum(axis=-1, keepdims=True), abs=1e-10
    )
    assert check_consistency(judged).lambda_max == pytest.approx(roots.real.max(axis=-1))


def test_extreme_ratios_stay_finite():
    assert prioritize(upper("1000000 1/1000000 1000000")).weights == pytest.approx([1 / 3] * 3)
    chain = Comparisons.from_pairs({(str(k), str(k + 1)): 9 for k in range(29)})
    weights = prioritize(chain).weights
    assert weights[:-1] / weights[1:] == pytest.approx(9)


@pytest.mark.parametrize(("n", "noise"), [(4, 0.4), (6, 3), (9, 0.4)])
def test_gaps_are_completed_to_the_least_lambda(n, noise):
    judged = noisy(np.random.default_rng(n), n, noise=noise, gaps=0.5)
    gaps = ~judged.answered

    def largest_root(guesses):
        filled = judged.log_ratios.copy()
        filled[gaps] = guesses
        return np.linalg.eigvals(np.exp(square(filled, -filled))).real.max()

    assert check_consistency(judged).lambda_max == pytest.approx(
        minimize(largest_root, np.zeros(gaps.sum())).fun, abs=1e-7
    )


@pytest.mark.parametrize("gaps", [0, 0.4])
def test_least_squares_and_its_errors_agree_with_statsmodels(gaps):
    judged = noisy(np.random.default_rng(2), 6, gaps=gaps)
    fitted = sm.OLS(judged.log_ratios[judged.answered], incidence(6)[judged.answered, :-1]).fit()

    def weights(free):
        return softmax(np.r_[free, 0])

    jacobian = approx_fprime(fitted.params, weights)
    assert prioritize(judged, "lls").weights == pytest.approx(weights(fitted.params))
    expected = np.sqrt(np.diag(jacobian @ fitted.cov_params() @ jacobian.T))
    assert least_squares.standard_errors(judged.log_ratios) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("n", [4, 7, 12])
def test_least_absolute_deviations_reaches_the_linear_programs_optimum(n):
    judged = noisy(np.random.default_rng(n), n, gaps=0.2)
    given, design = judged.log_ratios[judged.answered], incidence(n)[judged.answered]
    slack = np.eye(len(given))
    best = linprog(
        np.r_[np.zeros(n), np.ones(2 * len(given))],
        A_eq=np.c_[design, slack, -slack],
        b_eq=given,
        bounds=[(None, None)] * n + [(0, None)] * 2 * len(given),
    )
    assert np.abs(given - design @ lad_scores(judged.log_ratios)).sum() == pytest.approx(best.fun, abs=1e-3)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("n", "noise", "gaps"), [(4, 0.4, 0), (5, 2, 0), (6, 0.4, 0.5), (6, 3, 0.5), (9, 0.4, 0.3)]
)
def test_reordering_never_changes_a_result(n, noise, gaps, method):
    rng = np.random.default_rng(n)
    judged, order = noisy(rng, n, (400,), noise, gaps), rng.permutation(n)
    moved = prioritize(judged.reordered(order), method).weights
    np.testing.assert_allclose(moved, prioritize(judged, method).weights[:, order], atol=1e-6)


def test_three_items_cannot_locate_an_outlier():
    judged = noisy(np.random.default_rng(3), 3, (200,), noise=2)
    np.testing.assert_allclose(
        prioritize(judged, "robust").weights, prioritize(judged, "lls").weights, atol=1e-6
    )
    assert not fit_robust(judged).outliers.any()


def test_a_nine_is_no_outlier_where_the_scale_offers_nothing_higher():
    assert not fit_robust(upper("3 6 9 9 2 3 9 3/2 9/2 3")).outliers.any()


def test_differing_ranks_point_to_the_judgment_responsible():
    found = find_disagreement(upper("5 7 9 7/5 9/5 1/2", "ABCD"))
    assert (found.ahead, found.behind, found.pair) == ("D", "C", 5)
    assert "D is slightly preferred to C (2×)" in found.message
    assert find_disagreement(upper("5 7 9 7/5 9/5 9/7")) is None


def test_an_unknown_method_lists_the_known_ones():
    with pytest.raises(AHPError, match="eigenvector, lls, robust, lad, column-mean"):
        prioritize(upper("3"), "magic")
