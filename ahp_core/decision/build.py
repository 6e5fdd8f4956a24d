"""Make a decision from names and judgments."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from ahp_core.comparisons import MAX_ITEMS, Comparisons
from ahp_core.decision.edits import judgments_of
from ahp_core.decision.limits import MAX_CRITERIA, checked
from ahp_core.decision.model import (
    DEFAULT_LEVELS,
    Alternative,
    Decision,
    Entry,
    Item,
    Level,
    Node,
    PairKey,
    Settings,
)
from ahp_core.errors import AHPError
from ahp_core.names import name_key, tidy


@dataclass(frozen=True)
class Branch:
    """A goal or criterion with its answers, all by name. Letter case and order need not match."""

    name: str
    children: Sequence[Branch] = ()
    judged: Comparisons | None = None
    values: Mapping[str, float] = field(default_factory=dict)
    more_is_better: bool = True
    ratings: Mapping[str, str] = field(default_factory=dict)
    levels: Sequence[Level] = DEFAULT_LEVELS
    entry: Entry | None = None


def build(
    goal: Branch, alternatives: Iterable[str] = (), *, settings: Settings | None = None, source: str = ""
) -> Decision:
    """Ids follow position, so the same input always gives an equal decision."""
    options = tuple(Alternative(f"a{index:03}", tidy(name)) for index, name in enumerate(alternatives))
    numbers = count()
    branches: dict[str, Branch] = {}

    def grow(branch: Branch) -> Node:
        number = next(numbers)
        if number > MAX_CRITERIA:
            raise AHPError(f"A decision holds up to {MAX_CRITERIA} criteria.")
        branches[f"n{number:03}"] = branch
        children = tuple(grow(child) for child in branch.children)
        rated = branch.ratings or (not children and len(options) > MAX_ITEMS)
        entry = branch.entry or ("values" if branch.values else "ratings" if rated else "pairs")
        return Node(
            f"n{number:03}", tidy(branch.name), children, entry, branch.more_is_better, tuple(branch.levels)
        )

    decision = checked(Decision(grow(goal), options, settings=settings or Settings(), source=source))
    judgments: dict[PairKey, float] = {}
    ratings, values = {}, {}
    for node in decision.nodes.values():
        branch, items = branches[node.id], decision.items(node)
        if branch.judged is not None:
            judgments |= judgments_of(
                node.id, ids_of(branch.judged.items, items, node), branch.judged.log_ratios
            )
        for item_id, value in zip(ids_of(branch.values, items, node), branch.values.values(), strict=True):
            values[node.id, item_id] = float(value)
        levels = {name_key(level.name): index for index, level in enumerate(node.levels)}
        for item_id, level in zip(ids_of(branch.ratings, items, node), branch.ratings.values(), strict=True):
            if name_key(level) not in levels:
                raise AHPError(f"“{level}” is not one of the rating levels of “{node.name}”.")
            ratings[node.id, item_id] = levels[name_key(level)]
    return checked(replace(decision, judgments=judgments, ratings=ratings, values=values))


def from_comparisons(judged: Comparisons, goal: str = "Priorities", *, source: str = "") -> Decision:
    """The smallest decision: one goal whose criteria are the items of one matrix."""
    return build(Branch(goal, [Branch(name) for name in judged.items], judged), source=source)


def ids_of(names: Iterable[str], items: Sequence[Item], node: Node) -> list[str]:
    known = {name_key(item.name): item.id for item in items}
    for name in names:
        if name_key(name) not in known:
            raise AHPError(f"“{name}” is not among the items under “{node.name}”.")
    return [known[name_key(name)] for name in names]
