"""From local weights to overall scores. Every function here takes batch axes."""

import numpy as np

from ahp_core.decision.local import LocalWeights
from ahp_core.decision.model import Decision, Node
from ahp_core.errors import require_choice
from ahp_core.pairs import Floats, normalized, softmax

SYNTHESES = {"distributive": "Distributive", "ideal": "Ideal", "multiplicative": "Multiplicative"}
# Keeps the log of a measured zero finite.
_TINY = 1e-300


def global_weights(decision: Decision, local: LocalWeights) -> dict[str, Floats]:
    """Each node's share of the goal. Nodes below one that is missing from `local` are left out."""
    shares: dict[str, Floats] = {decision.goal.id: np.ones(())}
    for node in decision.nodes.values():
        if node.id in shares and node.id in local:
            for index, child in enumerate(node.children):
                shares[child.id] = shares[node.id] * local[node.id][..., index]
    return shares


def leaf_merit(decision: Decision, local: LocalWeights, leaf: Node, mode: str) -> Floats:
    """What a lowest criterion adds to each ranked item, per unit of its global weight."""
    if not decision.alternatives:
        return np.array([float(other is leaf) for other in decision.leaves])
    weights = local[leaf.id]
    if mode == "ideal":
        return weights / weights.max(axis=-1, keepdims=True)
    return np.log(np.maximum(weights, _TINY)) if mode == "multiplicative" else weights


def merit(decision: Decision, local: LocalWeights, mode: str | None = None) -> Floats:
    """Scores before they are scaled to sum to 1. They are linear in each criterion's weight."""
    mode = mode or decision.settings.synthesis
    require_choice(mode, SYNTHESES, "synthesis")
    shares = global_weights(decision, local)
    if not decision.alternatives:
        return np.stack(np.broadcast_arrays(*(shares[leaf.id] for leaf in decision.leaves)), axis=-1)
    terms = (shares[leaf.id][..., None] * leaf_merit(decision, local, leaf, mode) for leaf in decision.leaves)
    return sum(terms, start=np.zeros(()))


def synthesize(decision: Decision, local: LocalWeights, mode: str | None = None) -> Floats:
    """The scores of `decision.ranked`, (..., ranked), summing to 1."""
    mode = mode or decision.settings.synthesis
    totals = merit(decision, local, mode)
    return softmax(totals) if mode == "multiplicative" and decision.alternatives else normalized(totals)


def contributions(decision: Decision, local: LocalWeights) -> Floats:
    """How much of each score comes from each child of the goal, (children, ranked). Not for a batch.

    A product has no parts that add up, so multiplicative scores are split as the distributive ones are.
    """
    mode = "ideal" if decision.settings.synthesis == "ideal" else "distributive"
    shares = global_weights(decision, local)
    parts = np.array(
        [
            sum(
                shares[leaf.id] * leaf_merit(decision, local, leaf, mode)
                for leaf in child.walk()
                if not leaf.children
            )
            for child in decision.goal.children or [decision.goal]
        ]
    )
    return parts / np.maximum(parts.sum(axis=0), _TINY) * synthesize(decision, local)
