"""One set of judgments from many people's. Kernels take (people, pairs) and one weight a person."""

import math

import numpy as np

from ahp_core.decision import Decision
from ahp_core.decision.edits import judge_all
from ahp_core.group.panel import Panel, answered_nodes
from ahp_core.pairs import Floats
from ahp_core.scale import MAX_RATIO, rescale

TRIM = 0.2


def shares(values: Floats, weights: Floats) -> Floats:
    """Each person's part in each column: their weight over that of all who answered it. A gap has none."""
    present = weights[:, None] * ~np.isnan(values)
    totals = present.sum(axis=0)
    return present / np.where(totals > 0, totals, 1)


def weighted_mean(values: Floats, parts: Floats) -> Floats:
    """NaN for a column that no one has a part in. Of log ratios, this is the geometric mean."""
    return np.where(parts.any(axis=0), (parts * np.nan_to_num(values)).sum(axis=0), np.nan)


def trimmed(values: Floats, parts: Floats) -> tuple[Floats, Floats]:
    """Each column's trimmed mean, and every answer's pull on it per unit of the person's part.

    A fifth of the weight goes from each end, or the heaviest person's if that is more. So the mean stays
    within the others' answers, whatever anyone with under half of the weight says.
    """
    order = np.argsort(values, axis=0)
    ordered, ordered_parts = (np.take_along_axis(array, order, axis=0) for array in (values, parts))
    cut = np.clip(parts.max(axis=0), TRIM, 0.5 - 1e-6)
    upto = ordered_parts.cumsum(axis=0)
    kept = (np.minimum(upto, 1 - cut) - np.maximum(upto - ordered_parts, cut)).clip(0)
    kept = np.where(kept > 1e-12, kept, 0.0)
    mean = weighted_mean(ordered, kept / np.maximum(kept.sum(axis=0), 1e-12))
    # Yuen's winsorized deviations. Few people leave too little between the cuts to show their spread.
    low = np.where(kept > 0, ordered, np.inf).min(axis=0)
    high = np.where(kept > 0, ordered, -np.inf).max(axis=0)
    pulls = np.clip(values, low, high) / (1 - 2 * cut)
    return mean, np.where(cut <= TRIM + 1e-9, pulls, values * math.sqrt(math.pi / 2))


def pool(decision: Decision, panel: Panel, *, robust: bool = False) -> Decision:
    """The decision with the group's judgments in place of its own: each pair's weighted geometric mean."""
    scale, pooled = decision.settings.scale, decision
    for node in answered_nodes(decision, panel):
        values = rescale(panel.log_ratios[node.id], scale)
        parts = shares(values, panel.weights)
        mean = trimmed(values, parts)[0] if robust else weighted_mean(values, parts)
        pooled = judge_all(pooled, node.id, _unscaled(mean, scale))
    return pooled


def _unscaled(log_ratios: Floats, scale: str) -> Floats:
    """A scale applies to each person's words, but a decision keeps its judgments on Saaty's."""
    if scale == "saaty":
        return log_ratios
    grid = np.linspace(0, math.log(MAX_RATIO), 20_000)
    return np.sign(log_ratios) * np.interp(np.abs(log_ratios), rescale(grid, scale), grid)
