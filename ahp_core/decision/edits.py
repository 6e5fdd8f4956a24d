"""Changes to a decision's answers and settings. Each returns a new decision."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from ahp_core.decision.limits import check_values, checked
from ahp_core.decision.model import Decision, PairKey, pair_key
from ahp_core.errors import AHPError, StaleEdit
from ahp_core.pairs import Floats, pair_list
from ahp_core.scale import MAX_RATIO, RATIO_RULE, sentence

K = TypeVar("K")
V = TypeVar("V")


def _updated(entries: Mapping[K, V], changes: Mapping[K, V | None]) -> dict[K, V]:
    result = dict(entries)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = value
    return result


def judgments_of(node_id: str, item_ids: Sequence[str], log_ratios: Floats) -> dict[PairKey, float]:
    """The answered pairs of one matrix, keyed as a decision keeps them."""
    judgments = {}
    for (i, j), log_ratio in zip(pair_list(len(item_ids)), log_ratios.tolist(), strict=True):
        if not math.isnan(log_ratio):
            key, sign = pair_key(node_id, item_ids[i], item_ids[j])
            judgments[key] = sign * log_ratio
    return judgments


def _require_items(decision: Decision, node_id: str, *item_ids: str) -> None:
    present = {item.id for item in decision.items(decision.node(node_id))}
    if len(present.intersection(item_ids)) != len(item_ids):
        raise AHPError("That question is no longer part of this decision.")


def judge(
    decision: Decision, node_id: str, first: str, second: str, log_ratio: float, was: float | None = None
) -> Decision:
    """Set "first over second", or clear it with NaN.

    `was` is the value that the person saw. If the decision holds another by now, nothing is overwritten.
    """
    _require_items(decision, node_id, first, second)
    if abs(log_ratio) > math.log(MAX_RATIO) + 1e-9:
        raise AHPError(RATIO_RULE)
    key, sign = pair_key(node_id, first, second)
    current = sign * decision.judgments.get(key, math.nan)
    if was is not None and not _same(current, was) and not _same(current, log_ratio):
        now = sentence(decision.labels[first], decision.labels[second], math.exp(current))
        raise StaleEdit(
            f"That pair was changed in another tab, and now reads “{now}”. Answer again to replace it."
        )
    value = None if math.isnan(log_ratio) else sign * log_ratio
    return replace(decision, judgments=_updated(decision.judgments, {key: value}))


def _same(one: float, other: float) -> bool:
    """Equal as far as a page shows them, which is to two decimals."""
    return abs(one - other) < 0.006 or (math.isnan(one) and math.isnan(other))


def judge_all(decision: Decision, node_id: str, log_ratios: Floats) -> Decision:
    """Replace every judgment among a node's items with (pairs,) log ratios."""
    ids = [item.id for item in decision.items(decision.node(node_id))]
    present = set(ids)
    kept = {
        key: value for key, value in decision.judgments.items() if key[0] != node_id or key[1] not in present
    }
    return replace(decision, judgments=kept | judgments_of(node_id, ids, log_ratios))


def rate(decision: Decision, node_id: str, levels: Mapping[str, int | None]) -> Decision:
    """Give alternatives a position in the node's levels, or None to clear it."""
    _require_items(decision, node_id, *levels)
    if not set(levels.values()) <= {None, *range(len(decision.node(node_id).levels))}:
        raise AHPError("That rating level no longer exists.")
    changes = {(node_id, item_id): level for item_id, level in levels.items()}
    return replace(decision, ratings=_updated(decision.ratings, changes))


def measure(decision: Decision, node_id: str, values: Mapping[str, float | None]) -> Decision:
    _require_items(decision, node_id, *values)
    changes = {(node_id, item_id): value for item_id, value in values.items()}
    measured = replace(decision, values=_updated(decision.values, changes))
    check_values(measured)
    return measured


def configure(decision: Decision, **settings: str) -> Decision:
    return checked(replace(decision, settings=replace(decision.settings, **settings)))
