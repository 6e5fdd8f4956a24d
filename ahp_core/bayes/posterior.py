"""The result of a fit: draws of the priorities, and what may be read from them."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ahp_core.bayes.diagnostics import Diagnostics, diagnose
from ahp_core.bayes.models import MODELS, robust_error
from ahp_core.bayes.models.base import Variables
from ahp_core.bayes.options import FitOptions
from ahp_core.bayes.respondents import Respondents
from ahp_core.bayes.summaries import (
    INTERVAL_LEVEL,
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


def model_label(model: str, pooled: bool) -> str:
    return MODELS[model].label + ", pooled" * (pooled and not MODELS[model].of_people)


@dataclass(frozen=True, eq=False)
class Posterior:
    """A model's draws. `variables` has them by name: "weights" always, and "sigma" or "tau" by model."""

    judged: Comparisons
    options: FitOptions
    variables: Variables
    divergences: int = 0
    # Whether a group's average was read as one judge's answers.
    pooled: bool = False

    @property
    def weights(self) -> Floats:
        """(chain, draw, item)."""
        return self.variables["weights"]

    @property
    def scale(self) -> Floats | None:
        """σ or τ, (chain, draw), whichever the model has."""
        return self.variables.get("sigma", self.variables.get("tau"))

    @property
    def items(self) -> tuple[str, ...]:
        return self.judged.items

    @property
    def label(self) -> str:
        return model_label(self.options.model, self.pooled)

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

    def summary(self, level: float = INTERVAL_LEVEL) -> Summary:
        return summarize(self.draws, level)

    def differences(self, level: float = INTERVAL_LEVEL) -> Summary:
        """The paper's Table 3: first minus second item, for each of `judged.pairs`."""
        if level not in self._differences:
            # An item at a time, since all pairs at once would take up to 15 times the draws' memory.
            by_item = np.ascontiguousarray(self.draws.T)
            rows = [
                vars(summarize((by_item[first] - by_item[first + 1 :]).T, level)).values()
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
        by_item = np.ascontiguousarray(self.draws.T)
        return np.count_nonzero(by_item[:, None] > by_item, axis=-1) / len(self.draws)

    def above(self, level: float = INTERVAL_LEVEL) -> Flags:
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
        if MODELS[self.options.model] is not robust_error.MODEL:
            return None
        return robust_error.trust(self.judged, self.draws, self.variables["sigma"].ravel())

    def conclusion(self, level: float = INTERVAL_LEVEL) -> str:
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


@dataclass(frozen=True, eq=False)
class GroupPosterior(Posterior):
    """The group model's fit. `weights` is the population's, and `judged` is the people's geometric mean."""

    people: Respondents = field(kw_only=True)

    @property
    def at_random(self) -> Floats:
        """Each person's chance of having answered at random."""
        return self.variables["at_random"]

    @property
    def person_weights(self) -> Floats:
        """Each person's posterior mean, (people, item). The population fills in what they left out."""
        return self.variables["person_weights"]

    @cached_property
    def groups(self) -> dict[str, Posterior]:
        """Each group's own priorities. They are drawn together, so their draws can be subtracted."""
        return {
            label: Posterior(
                Respondents(self.people.answers.member(self.people.group_numbers == number)).pooled,
                self.options,
                {"weights": self.variables["group_weights"][:, :, number]},
            )
            for number, label in enumerate(self.people.labels)
        }

    def group_differences(self, first: str, second: str) -> Floats:
        """Draws of each item's priority in the first group minus that in the second, (draws, item)."""
        return self.groups[first].draws - self.groups[second].draws

    @cached_property
    def diagnostics(self) -> Diagnostics:
        """For each item, the worst of the population's and the groups'."""
        found = [diagnose(self.weights), *(group.diagnostics for group in self.groups.values())]
        return Diagnostics(
            np.max([each.r_hat for each in found], axis=0),
            np.min([each.ess_bulk for each in found], axis=0),
            np.min([each.ess_tail for each in found], axis=0),
            self.weights,
            0.0,
        )
