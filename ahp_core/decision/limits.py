"""What makes a decision valid."""

import math

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.consistency import RANDOM_INDICES
from ahp_core.decision.model import Decision, Node
from ahp_core.decision.synthesis import SYNTHESES
from ahp_core.errors import AHPError, refuse_if_any, require_choice
from ahp_core.names import checked_names
from ahp_core.priorities import METHODS
from ahp_core.scale import SCALES

MAX_LEVELS = 6
MAX_CRITERIA = 300
MAX_ALTERNATIVES = 500
MAX_RATING_LEVELS = 12
MAX_VALUE = 1e15
ENTRIES = {"pairs": "Compare in pairs", "ratings": "Rate on levels", "values": "Enter numbers"}


def checked(decision: Decision) -> Decision:
    if len(decision.alternatives) > MAX_ALTERNATIVES:
        raise AHPError(
            f"A decision holds up to {MAX_ALTERNATIVES} alternatives, not {len(decision.alternatives)}."
        )
    if len(decision.nodes) - 1 > MAX_CRITERIA:
        raise AHPError(f"A decision holds up to {MAX_CRITERIA} criteria, not {len(decision.nodes) - 1}.")
    checked_names([decision.goal.name], "goal")
    checked_names((alternative.name for alternative in decision.alternatives), "alternative")
    for node in decision.nodes.values():
        _check_node(decision, node)
    settings = decision.settings
    require_choice(settings.method, METHODS, "priority method")
    require_choice(settings.synthesis, SYNTHESES, "synthesis")
    require_choice(settings.scale, SCALES, "judgment scale")
    require_choice(settings.random_index, RANDOM_INDICES, "random index")
    check_values(decision)
    return decision


def _check_node(decision: Decision, node: Node) -> None:
    require_choice(node.entry, ENTRIES, "way to answer")
    checked_names((child.name for child in node.children), "criterion")
    if len(decision.path(node)) - 1 > MAX_LEVELS:
        raise AHPError(f"“{node.name}” lies too deep: criteria go down {MAX_LEVELS} levels.")
    count = len(decision.items(node))
    if count > MAX_ITEMS and (node.children or node.entry == "pairs"):
        advice = "Group some as sub-criteria." if node.children else "Rate them or enter numbers instead."
        raise AHPError(
            f"“{node.name}” has {count} items; up to {MAX_ITEMS} can be compared in pairs. {advice}"
        )
    if node.children and node.entry == "ratings":
        raise AHPError(f"Only alternatives can be rated on levels, not the criteria under “{node.name}”.")
    checked_names((level.name for level in node.levels), "level")
    if not 2 <= len(node.levels) <= MAX_RATING_LEVELS:
        raise AHPError(f"“{node.name}” needs between 2 and {MAX_RATING_LEVELS} rating levels.")
    refuse_if_any(
        [
            f"The level “{level.name}” needs a score above 0."
            for level in node.levels
            if not 1 / MAX_VALUE < level.score < MAX_VALUE
        ]
    )


def check_values(decision: Decision) -> None:
    problems = []
    for (node_id, item_id), value in decision.values.items():
        node = decision.nodes[node_id]
        if not (math.isfinite(value) and (value == 0 or 1 / MAX_VALUE < value < MAX_VALUE)):
            rule = "Numbers are used as ratios, so they must be zero or more, with at most 15 digits."
        elif value == 0 and not node.more_is_better and item_id in decision.alternative_ids:
            rule = "Where less is better, zero would be infinitely good: enter a small number instead."
        else:
            continue
        problems.append(f"“{decision.labels[item_id]}” has {value:g} under “{node.name}”. {rule}")
    refuse_if_any(problems)
