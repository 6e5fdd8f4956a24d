"""Laininen and Hämäläinen's simulation: noisy judgments with outliers, solved by each method."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from ahp_core.comparisons import Comparisons
from ahp_core.pairs import Flags, Floats, differences
from ahp_core.priorities import MAIN_METHODS, prioritize
from ahp_core.studies.limits import Limit
from ahp_core.studies.random_matrices import random_pairs

ITEMS = Limit("The number of items in this simulation", 3, 10)
NOISE = Limit("The noise", 0, 0.3)
REPLICATIONS = Limit("The number of replications", 20, 20_000)
PAPER_NOISE = 0.1
PAPER_REPLICATIONS = 200
# A normal error could make a judgment negative. Even the most noise reaches this once in 700 judgments.
_SMALLEST_FACTOR = 0.1
# Without noise a spread is rounding error, against which any difference would count as significant.
_NEGLIGIBLE = 5e-5


@dataclass(frozen=True)
class OutlierStudy:
    """`weights` is (replication, item) by method."""

    items: tuple[str, ...]
    correct: Floats
    weights: dict[str, Floats]

    def mean(self, method: str) -> Floats:
        return self.weights[method].mean(axis=0)

    def sd(self, method: str) -> Floats:
        return self.weights[method].std(axis=0, ddof=1)

    def error(self, method: str) -> float:
        """The mean distance of a weight from the correct one."""
        return float(np.abs(self.weights[method] - self.correct).mean())

    def biased(self, method: str) -> Flags:
        """Whether each mean differs from the correct weight in a two-sided t test at the 5% level."""
        count = len(self.weights[method])
        margin = stdtrit(count - 1, 0.975) * self.sd(method) / np.sqrt(count)
        return np.abs(self.mean(method) - self.correct) > np.maximum(margin, _NEGLIGIBLE)


def simulate_outliers(
    judged: Comparisons,
    rng: np.random.Generator,
    noise: float = PAPER_NOISE,
    outliers: int = 1,
    replications: int = PAPER_REPLICATIONS,
) -> OutlierStudy:
    """The eigenvector of `judged` is the truth. `noise` is a share of each true ratio; an outlier is a 1."""
    ITEMS.check(judged.n)
    NOISE.check(noise)
    REPLICATIONS.check(replications)
    Limit(f"With {judged.n} items, the number of outliers", 0, len(judged.pairs)).check(outliers)
    correct = prioritize(judged).weights
    shape = (replications, len(judged.pairs))
    factors = np.maximum(1 + noise * rng.standard_normal(shape), _SMALLEST_FACTOR)
    noisy = differences(np.log(correct)) + np.log(factors)
    batch = Comparisons(judged.items, np.where(random_pairs(shape, outliers, rng), 0.0, noisy))
    weights = {method: prioritize(batch, method).weights for method in MAIN_METHODS}
    return OutlierStudy(judged.items, correct, weights)
