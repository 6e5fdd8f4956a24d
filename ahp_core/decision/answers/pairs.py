"""Items compared two at a time. An answer is the log ratio of the first to the second."""

import math
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from cachetools import LRUCache, cached

from ahp_core.bayes.at_random import own_misfit
from ahp_core.bayes.bounds import bounds_of
from ahp_core.bayes.gibbs_steps import NO_MISFIT, Misfit
from ahp_core.bayes.models.judgment_error import draw_weights
from ahp_core.comparisons import Comparisons
from ahp_core.decision.answers.kind import Kind, node_rng
from ahp_core.decision.model import Decision, Node, PairKey, pair_key
from ahp_core.errors import AHPError
from ahp_core.pairs import Floats, pair_list
from ahp_core.priorities import prioritize
from ahp_core.scale import MAX_RATIO, RATIO_RULE, rescale, unscale


@lru_cache(maxsize=512)
def _first_seen(judged: Comparisons) -> Comparisons:
    """Equal judgments become one object, so that an edit refits only the node it touched."""
    return judged


def as_given(decision: Decision, node: Node) -> Comparisons:
    """A node's judgments on Saaty's scale, which is what the random indices assume."""
    return _first_seen(decision.comparisons(node))


def as_scaled(decision: Decision, node: Node) -> Comparisons:
    """A node's judgments on the decision's chosen scale."""
    return _first_seen(decision.comparisons(node).on_scale(decision.settings.scale))


@lru_cache(maxsize=512)
def misfit_of(judged: Comparisons) -> Misfit:
    """How far these answers contradict each other."""
    squares, _, spare = own_misfit(bounds_of(judged))
    return Misfit(float(squares), int(spare))


# Bounded by bytes, since a cache with fewer places than a hierarchy has nodes never hits.
@cached(LRUCache(64 * 2**20, getsizeof=lambda drawn: drawn.nbytes), lock=threading.Lock())
def _draws(
    judged: Comparisons, node_id: str, ids: tuple[str, ...], draws: int, seed: int, known: Misfit
) -> Floats:
    # Drawing in the order of the ids keeps the chances the same when the items are reordered.
    order = np.argsort(ids)
    drawn = draw_weights(judged.reordered(order), draws, node_rng(node_id, seed), known)
    return drawn[:, np.argsort(order)]


def keyed_pairs(
    node_id: str, pairs: Sequence[Sequence[str]], log_ratios: Floats, ranges: Floats
) -> tuple[dict[PairKey, float], dict[PairKey, tuple[float, float]]]:
    """The answers to these pairs of ids, as a decision keeps them: its `judgments` and its `ranges`."""
    judgments, ends = {}, {}
    for (first, second), log_ratio, (low, high) in zip(
        pairs, log_ratios.tolist(), ranges.tolist(), strict=True
    ):
        if not math.isnan(log_ratio):
            key, sign = pair_key(node_id, first, second)
            judgments[key] = sign * log_ratio
            if low < high:
                ends[key] = (low, high) if sign > 0 else (-high, -low)
    return judgments, ends


class Pairs(Kind):
    label, noun, field, paired = "Compare in pairs", "pair", "log_ratios", True

    def questions(self, decision: Decision, node: Node) -> list[tuple[str, ...]]:
        ids = decision.item_ids(node)
        return [(ids[i], ids[j]) for i, j in pair_list(len(ids))]

    def own(self, decision: Decision, node: Node) -> Floats:
        return decision.comparisons(node).log_ratios

    def check(self, node: Node, given: Floats) -> None:
        if np.any(np.abs(given) > math.log(MAX_RATIO) + 1e-9):
            raise AHPError(RATIO_RULE)

    def with_answers(
        self, decision: Decision, node: Node, given: Floats, ranges: Floats | None = None
    ) -> Decision:
        """`ranges` is (pairs, 2). Without it, an answer that stays the same keeps its range."""
        present = set(decision.item_ids(node))
        judgments = {
            key: value
            for key, value in decision.judgments.items()
            if key[0] != node.id or key[1] not in present
        }
        kept = {key: ends for key, ends in decision.ranges.items() if key in judgments}
        if ranges is None:
            own = decision.comparisons(node)
            ranges = np.where((given == own.log_ratios)[:, None], own.ends, np.nan)
        new, ends = keyed_pairs(node.id, self.questions(decision, node), given, ranges)
        return replace(decision, judgments=judgments | new, ranges=kept | ends)

    def problem(self, decision: Decision, node: Node) -> str | None:
        try:
            as_given(decision, node).require_connected()
        except AHPError as error:
            return str(error)
        return None

    def weights(self, decision: Decision, node: Node, given: Floats) -> Floats:
        judged = Comparisons(decision.comparisons(node).items, given).on_scale(decision.settings.scale)
        return prioritize(judged, decision.settings.method).weights

    def own_weights(self, decision: Decision, node: Node, method: str | None = None) -> Floats:
        return prioritize(as_scaled(decision, node), method or decision.settings.method).weights

    def draws(
        self, decision: Decision, node: Node, draws: int, seed: int, known: Misfit = NO_MISFIT
    ) -> Floats:
        return _draws(as_scaled(decision, node), node.id, decision.item_ids(node), draws, seed, known)

    def poolable(self, decision: Decision, node: Node, given: Floats) -> Floats:
        """A scale applies to each person's words, so their mean is geometric on that scale."""
        return rescale(given, decision.settings.scale)

    def with_pooled(
        self, decision: Decision, node: Node, mean: Floats, ranges: Floats | None = None
    ) -> Decision:
        scale = decision.settings.scale
        ends = np.full((len(mean), 2), np.nan) if ranges is None else unscale(ranges, scale)
        return self.with_answers(decision, node, unscale(mean, scale), ends)

    def prompt(self, decision: Decision, node: Node) -> str:
        if node is decision.goal:
            return "Which matters more?" if node.children else "Which do you prefer?"
        name = decision.labels[node.id]
        return f"Within {name}, what matters more?" if node.children else f"Which is better on {name}?"

    def described(self, decision: Decision, node: Node) -> list[str]:
        judged = decision.comparisons(node)
        return [judged.describe(pair) for pair in range(len(judged.pairs))]
