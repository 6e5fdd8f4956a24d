"""One result from many people's answers."""

import numpy as np

from ahp_core.decision import Decision
from ahp_core.decision.edits import judge_all
from ahp_core.group.panel import Panel
from ahp_core.pairs import Floats


def geometric_mean(log_ratios: Floats, weights: Floats) -> Floats:
    """Each pair's weighted geometric mean over the people who answered it: (people, pairs) to (pairs,)."""
    answered = ~np.isnan(log_ratios)
    totals = weights @ answered
    return weights @ np.where(answered, log_ratios, 0.0) / np.where(totals > 0, totals, np.nan)


def pool(decision: Decision, panel: Panel) -> Decision:
    """The decision with the group's judgments in place of its own."""
    for node_id, log_ratios in panel.log_ratios.items():
        pooled = geometric_mean(log_ratios, panel.weights)
        if not np.isnan(pooled).all():
            decision = judge_all(decision, node_id, pooled)
    return decision
