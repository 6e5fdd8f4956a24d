import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special, stats

from ahp_core import Comparisons
from ahp_core.bayes import draw_weights, fit, probit_link, trial_counts
from ahp_core.comparisons import numbered_items
from tests.cases import noisy, upper

NINE = np.log(9)
SHAPES = {
    "noisy": lambda rng, n, first, second: noisy(rng, n).log_ratios,
    "equal": lambda rng, n, first, second: 0.0 * first,
    "all nines": lambda rng, n, first, second: np.full(len(first), NINE),
    "one giant": lambda rng, n, first, second: NINE * (first == 0),
    "at random": lambda rng, n, first, second: rng.uniform(-NINE, NINE, len(first)),
    "gaps": lambda rng, n, first, second: noisy(rng, n, gaps=0.6).log_ratios,
    "chain of nines": lambda rng, n, first, second: np.where(second == first + 1, NINE, np.nan),
    "chain of equals": lambda rng, n, first, second: np.where(second == first + 1, 0.0, np.nan),
}


def shaped(name, n):
    return Comparisons(numbered_items(n), SHAPES[name](np.random.default_rng(n), n, *np.triu_indices(n, 1)))


def test_logit_has_the_moments_of_a_mean_of_dirichlets():
    judged = noisy(np.random.default_rng(3), 6, gaps=0.3)
    trials = [stats.dirichlet(counts) for counts in trial_counts(judged.log_ratios)]
    summary = fit(judged, "logit", draws=25_000).summary()
    assert_allclose(summary.mean, np.mean([trial.mean() for trial in trials], axis=0), atol=6e-4)
    assert_allclose(summary.sd, np.sqrt(sum(trial.var() for trial in trials)) / 6, rtol=0.02)


@pytest.mark.parametrize("predictors", [[0, 1], [0, 1.5, -0.75], [2, 0, 0.25, -1, 0.5, 1.875]])
def test_the_probit_link_is_the_papers_multivariate_normal_integral(predictors):
    eta = np.array(predictors, dtype=float)
    differenced = stats.multivariate_normal(cov=np.eye(len(eta) - 1) + 1, seed=1)
    expected = [differenced.cdf(eta[j] - np.delete(eta, j)) for j in range(len(eta))]
    assert_allclose(probit_link.shares(eta, 12), expected, atol=3e-5)


def test_the_probit_link_holds_far_into_the_tail():
    assert np.log(probit_link.shares(np.array([0.0, -30.0]), 50)[1]) == pytest.approx(
        special.log_ndtr(-30 / np.sqrt(2))
    )


def reference_log_shares(free):
    """Gauss–Hermite around each item, where the product shares a trapezoid rule and looks it up."""
    points, masses = np.polynomial.hermite_e.hermegauss(20)
    eta = np.concatenate([np.zeros((*free.shape[:-1], 1)), free], axis=-1)
    others = np.array([np.delete(np.arange(eta.shape[-1]), j) for j in range(eta.shape[-1])])
    beats = special.ndtr((eta[..., None] - eta[..., others])[..., None] + points).prod(axis=-2)
    return np.log(beats @ masses / masses.sum() + 1e-300)


def reference_moments(counts, rng):
    """One trial's mean and variance, by importance sampling from a t around the mode."""

    def cost(free):
        return -reference_log_shares(free) @ counts

    mode = optimize.minimize(cost, np.zeros(len(counts) - 1)).x
    steps = np.eye(len(mode)) * 1e-3
    hessian = sum(a * b * cost(mode + a * steps[:, None] + b * steps) for a in (1, -1) for b in (1, -1)) / (
        4 * 1e-6
    )
    proposal = stats.multivariate_t(mode, 1.2 * np.linalg.inv(hessian), df=5, seed=rng)
    free = proposal.rvs(12_000).reshape(12_000, -1)
    log_shares = reference_log_shares(free)
    importance = special.softmax(log_shares @ counts - proposal.logpdf(free))
    mean = importance @ np.exp(log_shares)
    return mean, importance @ (np.exp(log_shares) - mean) ** 2


@pytest.mark.parametrize(
    "judged",
    [upper("9"), upper("9 - - 9 - 9"), upper("2 - - 1 - 3"), shaped("at random", 6), shaped("all nines", 8)],
    ids=["two", "lopsided gaps", "small counts", "inconsistent", "lopsided"],
)
def test_probit_agrees_with_an_independent_calculation(judged):
    rng = np.random.default_rng(0)
    trials = np.array([reference_moments(counts, rng) for counts in trial_counts(judged.log_ratios)])
    mean, sd = trials[:, 0].mean(axis=0), np.sqrt(trials[:, 1].sum(axis=0)) / judged.n
    summary = fit(judged, "probit", draws=10_000).summary()
    assert_allclose((summary.mean - mean) / sd, 0, atol=0.06)
    assert_allclose(summary.sd, sd, rtol=0.05)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("n", [2, 5, 15])
def test_default_probit_fits_converge(shape, n):
    checks = fit(shaped(shape, n), "probit").diagnostics
    assert checks.r_hat.max() < 1.01
    assert checks.ess_bulk.min() > 1000


@pytest.mark.parametrize("model", ["logit", "probit", "judgment-error"])
def test_thirty_items(model):
    posterior = fit(shaped("gaps", 30), model)
    assert posterior.diagnostics.problem is None
    assert_allclose(posterior.weights.sum(axis=-1), 1)
    assert stats.spearmanr(posterior.mean, posterior.eigenvector).statistic > 0.98


@pytest.mark.parametrize("link", ["logit", "probit"])
@pytest.mark.parametrize("weight", [0.1, 10])
def test_the_widest_ratios_at_either_end_of_the_evidence_weight(link, weight):
    posterior = fit(upper("1000000 - - 1 - 1000000"), link, evidence_weight=weight)
    assert posterior.diagnostics.problem is None
    assert posterior.mean[0] > 0.99


@pytest.mark.parametrize("model", ["logit", "probit", "judgment-error"])
def test_a_batch_matches_single_fits_and_marks_the_unconnected(model):
    members = [upper("7 3 1/2"), upper("2 - -"), upper("1/5 - 2")]
    batch = Comparisons(members[0].items, np.array([member.log_ratios for member in members]))
    drawn = draw_weights(batch, model, 8000, np.random.default_rng(0))
    assert np.isnan(drawn[1]).all()
    for place in (0, 2):
        assert_allclose(drawn[place].mean(axis=0), fit(members[place], model, draws=5000).mean, atol=0.008)
