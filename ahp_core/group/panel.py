"""Many people's answers to one decision: a survey, or one round of a workshop."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ahp_core.decision import Decision, Node
from ahp_core.decision.edits import judge_all
from ahp_core.errors import AHPError
from ahp_core.pairs import Flags, Floats, Indices, pair_list
from ahp_core.scale import MAX_RATIO, RATIO_RULE

MAX_PEOPLE = 100_000
MAX_ROUNDS = 20
MAX_WEIGHT = 1e9


@dataclass(frozen=True, eq=False)
class Panel:
    """`log_ratios[node_id]` is (people, pairs), in the order of `decision.comparisons(node).pairs`.

    A node that is missing, or that no one answered, falls back on the decision's own answers. A weight of 0
    excludes a person. `attributes` are a survey's other columns, such as a department, one text a person.
    """

    names: tuple[str, ...]
    weights: Floats
    log_ratios: Mapping[str, Floats]
    attributes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def voters(self, node_id: str) -> Flags:
        """Who counts at a node: those who are not excluded and gave an answer there."""
        if node_id not in self.log_ratios:
            return np.zeros(len(self.names), dtype=bool)
        return (self.weights > 0) & ~np.isnan(self.log_ratios[node_id]).all(axis=-1)

    @property
    def counted(self) -> Flags:
        """Who counts anywhere."""
        return np.any([np.zeros(len(self.names), dtype=bool), *map(self.voters, self.log_ratios)], axis=0)

    def subset(self, places: Sequence[int] | Indices) -> Panel:
        return Panel(
            tuple(self.names[place] for place in places),
            self.weights[places],
            {node_id: log_ratios[places] for node_id, log_ratios in self.log_ratios.items()},
            {name: tuple(values[place] for place in places) for name, values in self.attributes.items()},
        )


def asked(decision: Decision) -> tuple[Node, ...]:
    """The nodes that a group answers. Ratings and measured values stay the decision's own."""
    return tuple(node for node in decision.questioned if node.entry == "pairs")


def answered_nodes(decision: Decision, panel: Panel) -> tuple[Node, ...]:
    return tuple(node for node in asked(decision) if panel.voters(node.id).any())


def as_answered_by(decision: Decision, panel: Panel, place: int) -> Decision:
    """The decision with one person's judgments, gaps and all, at every node that the panel was asked."""
    for node_id, log_ratios in panel.log_ratios.items():
        decision = judge_all(decision, node_id, log_ratios[place])
    return decision


def check_weights(weights: Floats) -> None:
    if not ((weights >= 0) & (weights <= MAX_WEIGHT)).all():
        raise AHPError(f"A person's weight is a number from 0 to {MAX_WEIGHT:,.0f}.")


def check_log_ratios(log_ratios: Floats | float) -> None:
    if np.any(np.abs(log_ratios) > math.log(MAX_RATIO) + 1e-9):
        raise AHPError(RATIO_RULE)


def check_panel(decision: Decision, panel: Panel) -> None:
    count = len(panel.names)
    if count > MAX_PEOPLE:
        raise AHPError(f"A group holds up to {MAX_PEOPLE:,} people, not {count:,}.")
    if {len(panel.weights), *map(len, panel.attributes.values())} != {count}:
        raise AHPError(f"Each of the {count:,} people needs one weight, and one value of each attribute.")
    check_weights(panel.weights)
    for node_id, log_ratios in panel.log_ratios.items():
        node = decision.node(node_id)
        shape = (count, len(pair_list(len(decision.items(node)))))
        if log_ratios.shape != shape or not shape[1]:
            raise AHPError(f"The answers under “{node.name}” have the shape {log_ratios.shape}, not {shape}.")
        check_log_ratios(log_ratios)
