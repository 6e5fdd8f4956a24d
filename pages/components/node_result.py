"""One node's priorities and the checks on them. Each part is computed only if the page shows it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ahp_core import AHPError, Comparisons, check_consistency, prioritize
from ahp_core.consistency import THRESHOLD, Consistency
from ahp_core.consistency.revisions import Repair, suggest_repair
from ahp_core.consistency.triads import Contradiction, worst_contradiction
from ahp_core.decision import Decision, Node, edits
from ahp_core.decision.local import as_given, as_scaled, node_weights
from ahp_core.pairs import Floats
from ahp_core.priorities import METHODS, shown_methods
from ahp_core.priorities.agreement import Disagreement, find_disagreement
from ahp_core.priorities.least_squares import standard_errors
from ahp_core.priorities.robust import RobustFit, fit_robust


@dataclass(frozen=True)
class MapCell:
    """A judgment against what the robust fit expects. `misfit` runs from 0 to 1."""

    given: float
    fitted: float
    misfit: float
    doubted: bool


@dataclass(frozen=True)
class NodeResult:
    decision: Decision
    node: Node
    more_methods: bool

    @cached_property
    def problem(self) -> str | None:
        """Why there are no priorities yet."""
        try:
            node_weights(self.decision, self.node)
        except AHPError as error:
            return str(error)
        return None

    @cached_property
    def weights(self) -> Floats:
        return node_weights(self.decision, self.node)

    @cached_property
    def given(self) -> Comparisons:
        return as_given(self.decision, self.node)

    @cached_property
    def by_method(self) -> dict[str, list[float]]:
        shown = METHODS if self.more_methods else shown_methods(self.decision.settings.method)
        return {
            method: prioritize(as_scaled(self.decision, self.node), method).weights.tolist()
            for method in shown
        }

    @cached_property
    def errors(self) -> list[float]:
        return standard_errors(as_scaled(self.decision, self.node).log_ratios).tolist()

    @cached_property
    def longest_bar(self) -> float:
        return float(
            max(
                np.max(list(self.by_method.values())),
                np.max(self.by_method["lls"] + np.nan_to_num(self.errors)),
            )
        )

    @cached_property
    def consistency(self) -> Consistency:
        return check_consistency(self.given, self.decision.settings.random_index)

    @cached_property
    def contradiction(self) -> Contradiction | None:
        return worst_contradiction(self.given) if self.inconsistent else None

    @property
    def inconsistent(self) -> bool:
        return bool(self.consistency.ratio > THRESHOLD)

    @cached_property
    def repair(self) -> Repair | None:
        return suggest_repair(self.given, self.decision.settings.random_index)

    @cached_property
    def repaired_weights(self) -> Floats:
        revised = (self.repair.revised if self.repair else self.given).log_ratios
        return node_weights(edits.judge_all(self.decision, self.node.id, revised), self.node)

    @cached_property
    def disagreement(self) -> Disagreement | None:
        return find_disagreement(as_scaled(self.decision, self.node), self.given)

    @cached_property
    def robust(self) -> RobustFit:
        return self.given.once(fit_robust)

    @cached_property
    def doubted(self) -> list[int]:
        """The judgments that the robust fit distrusts, worst first."""
        if self.problem:
            return []
        return sorted(
            np.flatnonzero(self.robust.outliers).tolist(), key=lambda pair: -abs(self.robust.residuals[pair])
        )

    @cached_property
    def residual_map(self) -> dict[tuple[int, int], MapCell]:
        fit, given = self.robust, self.given
        misfit = fit.misfit
        return {
            given.pairs[pair]: MapCell(
                np.exp(given.log_ratios[pair]), np.exp(fit.fitted[pair]), misfit[pair], fit.outliers[pair]
            )
            for pair in np.flatnonzero(given.answered)
        }
