"""What to talk about: the contested pairs that matter most to the outcome."""

import math
from dataclasses import dataclass

import numpy as np

from ahp_core.decision import Node, Outcome
from ahp_core.decision.synthesis import synthesize
from ahp_core.group.aggregation import shares, weighted_mean
from ahp_core.group.doubt import leverage
from ahp_core.group.panel import Panel, answered_nodes
from ahp_core.pairs import Floats, softmax
from ahp_core.scale import STEPS, rescale, round_to_scale, to_steps

# The typical answer lies this far from the group's: a factor of two.
CONTESTED = math.log(2)


@dataclass(frozen=True)
class Topic:
    """`votes` are the shares of the weight on each of the 17 steps, from first item 9× to second item 9×.

    `at_stake` is the most that any score differs between the two wings having their way on this pair, and
    `new_winner` who would come first instead under one of them.
    """

    node_id: str
    pair: int
    first: str
    second: str
    votes: Floats
    at_stake: float
    new_winner: str | None

    @property
    def sides(self) -> tuple[float, float, float]:
        """The shares for the first item, for equal and for the second item."""
        return float(self.votes[:8].sum()), float(self.votes[8]), float(self.votes[9:].sum())


def agenda(outcome: Outcome, panel: Panel, most: int = 5) -> list[Topic]:
    """Those that could change the winner come first."""
    topics = [
        topic
        for node in answered_nodes(outcome.decision, panel)
        for topic in _topics(outcome, panel, node, most)
    ]
    return sorted(topics, key=lambda topic: (topic.new_winner is None, -topic.at_stake))[:most]


def _topics(outcome: Outcome, panel: Panel, node: Node, most: int) -> list[Topic]:
    decision, given = outcome.decision, panel.log_ratios[node.id]
    judged, parts = decision.comparisons(node), shares(given, panel.weights)
    pairs = np.flatnonzero(_spread(given, parts) >= CONTESTED)
    if not pairs.size:
        return []
    # A wing is one standard deviation from the group's judgment.
    reach = _spread(rescale(given, decision.settings.scale), parts)[:, None] * leverage(judged.log_ratios)
    wings = softmax(np.log(outcome.local[node.id]) + np.stack([reach[pairs], -reach[pairs]]))
    scores = synthesize(decision, {**outcome.local, node.id: wings})
    at_stake = np.abs(scores[0] - scores[1]).max(axis=-1)
    overtaking = (scores - scores[..., outcome.order[:1]]).max(axis=0)
    flips = overtaking.max(axis=-1) > 1e-9
    topics = []
    for index in np.lexsort([-at_stake, ~flips])[:most]:
        pair = int(pairs[index])
        steps = 8 - np.rint(to_steps(round_to_scale(np.nan_to_num(given[:, pair])))).astype(int)
        first, second = (judged.items[item] for item in judged.pairs[pair])
        winner = outcome.names[overtaking[index].argmax()] if flips[index] else None
        votes = np.bincount(steps, parts[:, pair], minlength=len(STEPS)).astype(float)
        topics.append(Topic(node.id, pair, first, second, votes, float(at_stake[index]), winner))
    return topics


def _spread(values: Floats, parts: Floats) -> Floats:
    return np.sqrt(weighted_mean((values - weighted_mean(values, parts)) ** 2, parts))
