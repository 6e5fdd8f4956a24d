"""How sure the ranking is: posterior draws of every node's weights, carried through the hierarchy."""

import zlib
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ahp_core.bayes.judgment_error import draw_weights
from ahp_core.comparisons import Comparisons
from ahp_core.decision.local import as_scaled, direct_scores, node_weights
from ahp_core.decision.model import Decision, Node
from ahp_core.pairs import Floats, normalized

DRAWS = 2000
SEED = 1
LEVEL = 0.9
_TIE = 1e-12


@dataclass(frozen=True)
class Certainty:
    """Summaries of `draws`, which is (draw, ranked). Tied items share their chances."""

    draws: Floats

    @cached_property
    def chance_best(self) -> Floats:
        return normalized((self.draws >= self.draws.max(axis=-1, keepdims=True) - _TIE) * 1.0).mean(axis=0)

    def interval(self, level: float = LEVEL) -> Floats:
        """Central intervals, (2, ranked)."""
        return np.quantile(self.draws, [(1 - level) / 2, (1 + level) / 2], axis=0)

    @cached_property
    def rank_chances(self) -> Floats:
        """(item, rank), with rank 0 the best."""
        draws, n = self.draws.shape
        tie_breaks = np.random.default_rng(SEED).random(self.draws.shape) * _TIE
        order = np.argsort(-(self.draws + tie_breaks), axis=-1)
        return np.bincount((order * n + np.arange(n)).ravel(), minlength=n * n).reshape(n, n) / draws

    def head_to_head(self, items: list[int]) -> Floats:
        """The chance that each of these items (row) beats each other (column)."""
        chosen = self.draws[:, items]
        lead = chosen[:, :, None] - chosen[:, None, :]
        return (lead > _TIE).mean(axis=0) + (np.abs(lead) <= _TIE).mean(axis=0) / 2


def node_rng(node_id: str, seed: int) -> np.random.Generator:
    """A stream for each node, so that editing one leaves the others' draws as they were."""
    return np.random.default_rng([seed, zlib.crc32(node_id.encode())])


@lru_cache(maxsize=96)
def _pair_draws(judged: Comparisons, node_id: str, ids: tuple[str, ...], draws: int, seed: int) -> Floats:
    # Drawing in the order of the ids keeps the chances the same when the items are reordered.
    order = np.argsort(ids)
    drawn = draw_weights(judged.reordered(order).log_ratios, draws, node_rng(node_id, seed))
    return drawn[:, np.argsort(order)]


def _rating_draws(decision: Decision, node: Node, draws: int, seed: int) -> Floats:
    """A rating places an item anywhere nearer to its level than to the next, on the log scale."""
    levels = np.unique(np.log([level.score for level in node.levels]))
    gaps = np.diff(levels) / 2 if len(levels) > 1 else np.zeros(1)
    scores = np.log(direct_scores(decision, node))
    at = np.abs(scores[:, None] - levels).argmin(axis=-1)
    below, above = np.r_[gaps[0], gaps][at], np.r_[gaps, gaps[-1]][at]
    by_id = np.argsort(np.argsort([item.id for item in decision.items(node)]))
    position = node_rng(node.id, seed).random((draws, len(scores)))[:, by_id]
    return normalized(np.exp(scores - below + position * (below + above)))


def node_draws(decision: Decision, node: Node, draws: int = DRAWS, seed: int = SEED) -> Floats:
    """(draws, items) under the judgment-error model. Measured values count as exact."""
    items = decision.items(node)
    if len(items) > 1 and node.entry == "pairs":
        judged = as_scaled(decision, node)
        judged.require_connected()
        return _pair_draws(judged, node.id, tuple(item.id for item in items), draws, seed)
    weights = node_weights(decision, node)
    if len(items) > 1 and node.entry == "ratings":
        return _rating_draws(decision, node, draws, seed)
    return np.broadcast_to(weights, (draws, len(items)))


def local_draws(decision: Decision, draws: int = DRAWS, seed: int = SEED) -> dict[str, Floats]:
    return {
        node.id: node_draws(decision, node, draws, seed)
        for node in decision.nodes.values()
        if decision.items(node)
    }
