"""The result of a fit: draws of the priorities, and what may be read from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ahp_core.bayes.diagnostics import Diagnostics, diagnose
from ahp_core.bayes.options import MODELS, FitOptions
from ahp_core.bayes.summaries import (
    LEVEL,
    Summary,
    extremity,
    format_level,
    mean_absolute_deviation,
    summarize,
)
from ahp_core.comparisons import Comparisons
from ahp_core.names import in_words
from ahp_core.pairs import Flags, Floats, square
from ahp_core.priorities import prioritize

# The degrees of freedom of the robust-error model's Student t.
TAIL_DEGREES = 4


@dataclass(frozen=True, eq=False)
class Posterior:
    """`weights` is (chain, draw, item).

    `scale` is (chain, draw): σ of the error models under PyMC, or τ of the hierarchical logit.
    """

    judged: Comparisons
    options: FitOptions
    weights: Floats
    scale: Floats | None = None
    divergences: int = 0

    @property
    def items(self) -> tuple[str, ...]:
        return self.judged.items

    @property
    def label(self) -> str:
        return MODELS[self.options.model].label

    @property
    def draws(self) -> Floats:
        """All the chains' draws together, (draws, item)."""
        return self.weights.reshape(-1, self.judged.n)

    @cached_property
    def mean(self) -> Floats:
        return self.draws.mean(axis=0)

    @cached_property
    def diagnostics(self) -> Diagnostics:
        return diagnose(self.weights, self.divergences)

    def summary(self, level: float = LEVEL) -> Summary:
        return summarize(self.draws, level)

    def differences(self, level: float = LEVEL) -> Summary:
        """The paper's Table 3: first minus second item, for each of `judged.pairs`."""
        if level not in self._differences:
            # An item at a time, since all pairs at once would take up to 15 times the draws' memory.
            rows = [
                vars(summarize(self.draws[:, [first]] - self.draws[:, first + 1 :], level)).values()
                for first in range(self.judged.n - 1)
            ]
            self._differences[level] = Summary(*map(np.concatenate, zip(*rows, strict=True)))
        return self._differences[level]

    @cached_property
    def _differences(self) -> dict[float, Summary]:
        return {}

    @cached_property
    def chance_greater(self) -> Floats:
        """P(row item > column item), (item, item)."""
        return (self.draws[:, :, None] > self.draws[:, None, :]).mean(axis=0)

    def above(self, level: float = LEVEL) -> Flags:
        """Whether the interval for row item minus column item lies wholly above zero."""
        interval = self.differences(level)
        return square(interval.low > 0, interval.high < 0)

    @property
    def eigenvector(self) -> Floats:
        return prioritize(self.judged, "eigenvector").weights

    @property
    def mad(self) -> float:
        return float(mean_absolute_deviation(self.eigenvector, self.mean))

    @property
    def kappa(self) -> float:
        return float(extremity(self.eigenvector, self.mean))

    @cached_property
    def trust(self) -> Floats | None:
        """Under robust-error, each pair's weight in the fit: 1 if it fits exactly, NaN if unanswered."""
        if self.options.model != "robust-error" or self.scale is None:
            return None
        scores, scale = np.log(self.draws).T, self.scale.ravel()
        misfits = (
            (given - scores[first] + scores[second]) / scale
            for given, (first, second) in zip(self.judged.log_ratios, self.judged.pairs, strict=True)
        )
        return np.array([np.mean(TAIL_DEGREES / (TAIL_DEGREES + misfit**2)) for misfit in misfits])

    def conclusion(self, level: float = LEVEL) -> str:
        """What the intervals for the differences support, in the paper's sense."""
        above, names, pairs = self.above(level), self.items, len(self.judged.pairs)
        start = f"At the {format_level(level)} level,"
        order = np.argsort(-self.mean)
        if not above.any():
            return f"{start} no item can be told apart from another."
        if above.sum() == pairs:
            ranked = in_words([names[index] for index in order], most=len(names))
            return f"{start} the whole order holds: {ranked}."
        top, *rest = order
        beaten = in_words([names[index] for index in rest if above[top, index]], most=4)
        rivals = in_words([names[index] for index in rest if not above[top, index]], most=4)
        if not rivals:
            finding = f"{names[top]} is above every other item"
        elif beaten:
            finding = f"{names[top]} is above {beaten}, but cannot be told apart from {rivals}"
        else:
            finding = f"{names[top]} cannot be told apart from any other item"
        if pairs - above.sum() == 1 and not rivals:
            ((first, second),) = np.argwhere(np.triu(~above & ~above.T, 1))
            return f"{start} {finding}. Only {names[first]} and {names[second]} cannot be told apart."
        return f"{start} {finding}. In all, {above.sum()} of the {pairs} pairs can be told apart."
