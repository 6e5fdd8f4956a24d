"""How alike people's weights are: Goepel's S*, the measure of AHP-OS."""

import numpy as np

from ahp_core.group.aggregation import shares, weighted_mean
from ahp_core.pairs import Floats

_BANDS = {0.875: "very high", 0.75: "high", 0.625: "moderate", 0.5: "low", 0.0: "very low"}


def _entropy(priorities: Floats) -> Floats:
    return -(priorities * np.log(priorities)).sum(axis=-1, keepdims=True)


def consensus(priorities: Floats, weights: Floats) -> float:
    """S* of (people, items), from 0 to 1. NaN until two people who count have priorities."""
    parts = shares(priorities[:, :1], weights)
    if np.count_nonzero(parts) < 2:
        return np.nan
    n = priorities.shape[-1]
    between = _entropy(weighted_mean(priorities, parts)) - weighted_mean(_entropy(priorities), parts)
    # As far apart as the scale lets people be: each puts another item nine times above the rest.
    least = np.exp(_entropy(np.r_[9, np.ones(n - 1)] / (n + 8))) / n
    return float(np.clip((np.exp(-between) - least) / (1 - least), 0, 1)[0])


def consensus_band(value: float) -> str:
    return next((word for start, word in _BANDS.items() if value >= start), "not measurable yet")
