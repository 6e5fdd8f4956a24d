"""From local weights to overall scores. Every function here takes batch axes."""

import numpy as np

from ahp_core.decision.local import LocalWeights
from ahp_core.decision.model import Decision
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


def leaf_merit(weights: Floats, mode: str) -> Floats:
    """What a lowest criterion adds to each alternative, per unit of its global weight."""
    if mode == "ideal":
        return weights / weights.max(axis=-1, keepdims=True)
    return np.log(np.maximum(weights, _TINY)) if mode == "multiplicative" else weights


def to_scores(decision: Decision, merit: Floats, mode: str) -> Floats:
    return softmax(merit) if mode == "multiplicative" and decision.alternatives else normalized(merit)


def synthesize(decision: Decision, local: LocalWeights, mode: str | None = None) -> Floats:
    """The scores of `decision.ranked`, (..., ranked), summing to 1."""
    mode = mode or decision.settings.synthesis
    require_choice(mode, SYNTHESES, "synthesis")
    shares = global_weights(decision, local)
    if not decision.alternatives:
        return np.stack(np.broadcast_arrays(*(shares[leaf.id] for leaf in decision.leaves)), axis=-1)
    terms = (shares[leaf.id][..., None] * leaf_merit(local[leaf.id], mode) for leaf in decision.leaves)
    return to_scores(decision, sum(terms, start=np.zeros(())), mode)
