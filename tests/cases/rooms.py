"""Simulated groups, for the tests and benchmarks of group analysis."""

import numpy as np

from ahp_core.decision import Branch, build
from ahp_core.group import Panel
from ahp_core.pairs import differences
from ahp_core.scale import round_to_scale

GOAL = "n000"


def flat(n):
    return build(Branch("Goal", [Branch(chr(65 + index)) for index in range(n)]))


def panel_of(log_ratios, weights=None, **attributes):
    """`log_ratios` is the goal's (people, pairs), or a dict of those by node."""
    by_node = log_ratios if isinstance(log_ratios, dict) else {GOAL: np.array(log_ratios, dtype=float)}
    count = len(next(iter(by_node.values())))
    weights = np.ones(count) if weights is None else np.array(weights, dtype=float)
    return Panel(tuple(f"P{index + 1}" for index in range(count)), weights, by_node, attributes)


def opinions(rng, centre, people, spread=0.4, noise=0.3, gaps=0.0):
    """On-scale answers of people whose log weights scatter round `centre`."""
    exact = differences(np.asarray(centre) + rng.normal(0, spread, (people, len(centre))))
    log_ratios = round_to_scale(exact + rng.normal(0, noise, exact.shape))
    return np.where(rng.random(exact.shape) < gaps, np.nan, log_ratios)
