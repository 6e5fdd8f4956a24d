"""A group's result, in the same form as one person's."""

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.decision import Decision, Node, Outcome
from ahp_core.decision.local import LocalWeights, local_weights
from ahp_core.errors import AHPError, require_choice
from ahp_core.group.aggregation import TRIM, pool, shares, trimmed, weighted_mean
from ahp_core.group.doubt import Pulls, deviations, effective_count, group_draws, leverage
from ahp_core.group.panel import Panel, answered_nodes
from ahp_core.pairs import Floats
from ahp_core.priorities import prioritize
from ahp_core.scale import rescale

AGGREGATIONS = {
    "judgments": "Average of judgments",
    "priorities": "Average of priorities",
    "robust": "Robust average",
}


def solve_group(decision: Decision, panel: Panel, aggregation: str = "judgments") -> Outcome:
    """The outcome's `decision` holds the pooled judgments, and its draws reflect disagreement.

    Refuses while no one's answers count, or while the pooled answers leave a node unfinished.
    """
    require_choice(aggregation, AGGREGATIONS, "aggregation")
    nodes = answered_nodes(decision, panel)
    if not nodes:
        raise AHPError("The group has no answers that count yet.")
    pooled = pool(decision, panel, robust=aggregation == "robust")
    local, personal = local_weights(pooled), {}
    for node in nodes if aggregation == "priorities" else ():
        each = personal_weights(decision, panel, node)
        # Where no one has weights of their own yet, those of the pooled judgments stand in.
        if (parts := shares(each, panel.weights)).any():
            local[node.id], personal[node.id] = weighted_mean(each, parts), each

    def draw() -> LocalWeights:
        found = {node.id: _pulls(pooled, panel, node, aggregation, personal.get(node.id)) for node in nodes}
        return group_draws(pooled, local, {node_id: pulls for node_id, pulls in found.items() if pulls})

    return Outcome(pooled, local, draw)


def personal_weights(decision: Decision, panel: Panel, node: Node) -> Floats:
    """(people, items) by the decision's method. NaN for anyone whose answers do not connect the items."""
    log_ratios = rescale(panel.log_ratios[node.id], decision.settings.scale)
    return prioritize(
        Comparisons(decision.comparisons(node).items, log_ratios), decision.settings.method
    ).weights


def _pulls(pooled: Decision, panel: Panel, node: Node, aggregation: str, each: Floats | None) -> Pulls | None:
    """None where a single person speaks, so that there is no disagreement to measure."""
    values = rescale(panel.log_ratios[node.id], pooled.settings.scale)
    weights = panel.weights * (panel.voters(node.id) if each is None else ~np.isnan(each[:, 0]))
    if np.count_nonzero(weights) < 2:
        return None
    parts, count = shares(values, weights), effective_count(weights)
    if each is not None:
        parts_in_mean = shares(each, weights)
        pulls = deviations(each, parts_in_mean) / weighted_mean(each, parts_in_mean)
    else:
        values = trimmed(values, parts)[1] if aggregation == "robust" else values
        pulls = deviations(values, parts) @ leverage(pooled.comparisons(node).log_ratios)
    # Trimmed answers do not count towards the degrees of freedom (Tukey and McLaughlin).
    if aggregation == "robust" and count * TRIM > 1 - 1e-9:
        count *= 1 - 2 * TRIM
    return Pulls(pulls, parts, max(count - 1, 1))
