"""Changes to a decision's answers and settings. Each returns a new decision."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from ahp_core.decision.answers import PAIRS, RATINGS
from ahp_core.decision.budget import Budget
from ahp_core.decision.by_node import by_node
from ahp_core.decision.limits import check_judgment, check_values, checked, checked_text
from ahp_core.decision.model import Decision, answer_key, pair_key
from ahp_core.errors import AHPError, StaleEdit
from ahp_core.names import name_key, tidy
from ahp_core.pairs import Floats
from ahp_core.scale import Judgment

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


def _require_items(decision: Decision, node_id: str, *item_ids: str) -> None:
    present = set(decision.item_ids(decision.node(node_id)))
    if len(present.intersection(item_ids)) != len(item_ids):
        raise AHPError("That question is no longer part of this decision.")


def judge(
    decision: Decision,
    node_id: str,
    first: str,
    second: str,
    log_ratio: float,
    was: float | None = None,
    ends: tuple[float, float] | None = None,
    was_ends: tuple[float, float] | None = None,
) -> Decision:
    """Set "first over second", or clear it with NaN.

    `was` is the value that the person saw. If the decision holds another by now, nothing is overwritten.
    `ends` are the low and high log ratios of an answer given as a range, whose middle is `log_ratio`.
    `was_ends` are those that the person saw.
    """
    _require_items(decision, node_id, first, second)
    low, high = ends or (log_ratio, log_ratio)
    check_judgment(decision, log_ratio, ends)
    key, sign = pair_key(node_id, first, second)
    current = sign * decision.judgments.get(key, math.nan)
    held = sorted(sign * end for end in decision.ranges[key]) if key in decision.ranges else [current] * 2
    if was is not None and not any(
        all(map(_same, (current, *held), (middle, *(span or (middle, middle)))))
        for middle, span in ((was, was_ends), (log_ratio, ends))
    ):
        names = decision.labels[first], decision.labels[second]
        now = Judgment(*map(math.exp, (current, *held))).sentence(*names)
        raise StaleEdit(
            f"That pair was changed in another tab, and now reads “{now}”. Answer again to replace it."
        )
    value = None if math.isnan(log_ratio) else sign * log_ratio
    stored = None if not low < high else (low, high) if sign > 0 else (-high, -low)
    return replace(
        decision,
        judgments=_updated(decision.judgments, {key: value}),
        ranges=_updated(decision.ranges, {key: stored}),
    )


def _same(one: float, other: float) -> bool:
    """Equal as far as a page shows them, which is to two decimals."""
    return abs(one - other) < 0.006 or (math.isnan(one) and math.isnan(other))


def judge_all(decision: Decision, node_id: str, log_ratios: Floats, ranges: Floats | None = None) -> Decision:
    """Replace every judgment among a node's items with (pairs,) log ratios.

    `ranges` is (pairs, 2), as `Comparisons.ends`. Without it, a judgment that stays the same keeps its range.
    """
    return PAIRS.with_answers(decision, decision.node(node_id), log_ratios, ranges)


def rate(decision: Decision, node_id: str, levels: Mapping[str, int | None]) -> Decision:
    """Give alternatives a position in the node's levels, or None to clear it."""
    _require_items(decision, node_id, *levels)
    RATINGS.check(decision.node(node_id), np.array(list(levels.values()), dtype=float))
    return replace(decision, ratings=by_node(decision.ratings).updated(node_id, levels))


def measure(decision: Decision, node_id: str, values: Mapping[str, float | None]) -> Decision:
    """Give alternatives their numbers or criteria their weights, or None to clear one."""
    _require_items(decision, node_id, *values)
    check_values(decision, node_id, {key: value for key, value in values.items() if value is not None})
    return replace(decision, values=by_node(decision.values).updated(node_id, values))


def give_reason(decision: Decision, node_id: str, item_ids: Sequence[str], reason: str) -> Decision:
    """Say why, for the answer about one item or a pair of them. Empty text clears it."""
    _require_items(decision, node_id, *item_ids)
    text = checked_text(reason, "reason")
    return replace(
        decision, reasons=_updated(decision.reasons, {answer_key(node_id, item_ids): text or None})
    )


def fill_column(decision: Decision, name: str, cells: Mapping[str, float | str | None]) -> Decision:
    """Set cells, by alternative id, of a column that is not scored. A new name adds the column."""
    if not decision.alternative_ids.issuperset(cells):
        raise AHPError("That alternative is no longer part of this decision.")
    name = next((known for known in decision.columns if name_key(known) == name_key(name)), tidy(name))
    tidied = {key: (tidy(cell) or None) if isinstance(cell, str) else cell for key, cell in cells.items()}
    column = _updated(decision.columns.get(name, {}), tidied)
    return checked(replace(decision, columns={**decision.columns, name: column}))


def rename_column(decision: Decision, name: str, new_name: str) -> Decision:
    new_name = tidy(new_name)
    if new_name != name and new_name in decision.columns:
        raise AHPError(f"There is a column called “{new_name}” already.")
    columns = {new_name if known == name else known: cells for known, cells in decision.columns.items()}
    budget = decision.budget
    if budget and name_key(budget.cost) == name_key(name):
        budget = replace(budget, cost=new_name)
    return checked(replace(decision, columns=columns, budget=budget))


def remove_column(decision: Decision, name: str) -> Decision:
    return replace(decision, columns=_updated(decision.columns, {name: None}))


def set_budget(decision: Decision, budget: Budget | None) -> Decision:
    return checked(replace(decision, budget=budget))


def configure(decision: Decision, **settings: Any) -> Decision:
    return checked(replace(decision, settings=replace(decision.settings, **settings)))
