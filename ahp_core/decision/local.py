"""Each node's weights for its own items, from whichever kind of answers it has."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.decision.model import Decision, Node
from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.names import in_words
from ahp_core.pairs import Floats, normalized
from ahp_core.priorities import prioritize
from ahp_core.scale import rescale

# Weights by node id, (..., items). Any of them may have batch axes, which must broadcast.
LocalWeights = Mapping[str, Floats]


@dataclass(frozen=True)
class Progress:
    """`enough` is whether the node has weights yet."""

    answered: int
    total: int
    enough: bool


@lru_cache(maxsize=512)
def _first_seen(judged: Comparisons) -> Comparisons:
    """Equal judgments become one object, so that an edit refits only the node it touched."""
    return judged


def as_given(decision: Decision, node: Node) -> Comparisons:
    """A node's judgments on Saaty's scale, which is what the random indices assume."""
    return _first_seen(decision.comparisons(node))


def as_scaled(decision: Decision, node: Node) -> Comparisons:
    """A node's judgments on the decision's chosen scale."""
    judged = as_given(decision, node)
    if decision.settings.scale == "saaty":
        return judged
    return _first_seen(Comparisons(judged.items, rescale(judged.log_ratios, decision.settings.scale)))


def direct_scores(decision: Decision, node: Node) -> Floats:
    """The merit of each item of a rated or measured node. NaN where it is unanswered."""
    keys = [(node.id, item.id) for item in decision.items(node)]
    if node.entry == "ratings":
        return np.array(
            [node.levels[decision.ratings[key]].score if key in decision.ratings else np.nan for key in keys]
        )
    values = np.array([decision.values.get(key, np.nan) for key in keys])
    return values if node.more_is_better or node.children else 1 / values


def progress(decision: Decision, node: Node) -> Progress:
    if node.entry == "pairs":
        judged = as_given(decision, node)
        return Progress(int(judged.answered.sum()), len(judged.pairs), bool(judged.connected))
    scores = direct_scores(decision, node)
    return Progress(int((~np.isnan(scores)).sum()), len(scores), bool(scores.sum() > 0))


def node_weights(decision: Decision, node: Node, method: str | None = None) -> Floats:
    items = decision.items(node)
    if len(items) == 1:
        return np.ones(1)
    if node.entry == "pairs":
        return prioritize(as_scaled(decision, node), method or decision.settings.method).weights
    scores = direct_scores(decision, node)
    if missing := [item.name for item, score in zip(items, scores, strict=True) if np.isnan(score)]:
        raise AHPError(
            f"There is no {'rating' if node.entry == 'ratings' else 'number'} yet for {in_words(missing)}."
        )
    if not scores.any():
        raise AHPError("All the numbers are zero, so they give no proportions.")
    return normalized(scores)


def unfinished(decision: Decision) -> list[Node]:
    return [node for node in decision.questioned if not progress(decision, node).enough]


def local_weights(decision: Decision, method: str | None = None) -> dict[str, Floats]:
    """The weights of every node that has items. An unfinished node is refused by name."""
    if len(decision.ranked) < 2:
        raise AHPError("There is nothing to rank yet. Add at least two alternatives or criteria.")
    weights, problems = {}, []
    for node in decision.nodes.values():
        try:
            if decision.items(node):
                weights[node.id] = node_weights(decision, node, method)
        except AHPError as error:
            problems.append(f"“{decision.labels[node.id]}” is unfinished. {error}")
    refuse_if_any(problems)
    return weights
