"""Each person's completeness and consistency. Pooling hides inconsistency, so the pooled CR is no guide."""

from dataclasses import dataclass

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.consistency import THRESHOLD, check_consistency
from ahp_core.decision import Decision
from ahp_core.group.panel import Panel, asked
from ahp_core.pairs import Flags, Floats, Indices


@dataclass(frozen=True)
class People:
    """Arrays over people. `ratios[node_id]` is each one's CR, NaN where it is not testable.

    `questions` counts the pairs of the nodes that anyone answered.
    """

    answered: Indices
    questions: int
    ratios: dict[str, Floats]
    worst_ratio: Floats
    all_equal: Flags

    @property
    def inconsistent(self) -> Flags:
        return self.worst_ratio > THRESHOLD

    def remark(self, place: int) -> str:
        if self.all_equal[place]:
            return "equal throughout"
        return "inconsistent" if self.worst_ratio[place] > THRESHOLD else ""


def check_people(decision: Decision, panel: Panel) -> People:
    given = {node: panel.log_ratios[node.id] for node in asked(decision) if node.id in panel.log_ratios}
    ratios = {
        node.id: check_consistency(
            Comparisons(decision.comparisons(node).items, log_ratios), decision.settings.random_index
        ).ratio
        for node, log_ratios in given.items()
        if log_ratios.shape[-1] > 1
    }
    everything = np.hstack([np.empty((len(panel.names), 0)), *given.values()])
    answered = (~np.isnan(everything)).sum(axis=-1)
    worst = np.fmax.reduce([np.full(len(panel.names), np.nan), *ratios.values()])
    all_equal = (answered > 1) & ~np.nan_to_num(everything).any(axis=-1)
    return People(answered, everything.shape[-1], ratios, worst, all_equal)
