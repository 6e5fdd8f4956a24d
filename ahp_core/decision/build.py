"""Make a decision from names and judgments."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, count
from typing import TypeVar

from ahp_core.comparisons import MAX_ITEMS, Comparisons
from ahp_core.decision.answers.pairs import keyed_pairs
from ahp_core.decision.by_node import ByNode
from ahp_core.decision.curve import Curve
from ahp_core.decision.limits import MAX_CRITERIA, checked, checked_text
from ahp_core.decision.model import (
    DEFAULT_LEVELS,
    Alternative,
    Answerers,
    Decision,
    Entry,
    Item,
    Level,
    Node,
    Settings,
    answer_key,
)
from ahp_core.errors import AHPError
from ahp_core.names import name_key, tidy

V = TypeVar("V")
# A table names the same alternatives under each of its criteria.
_key = lru_cache(maxsize=2048)(name_key)


@dataclass(frozen=True)
class Branch:
    """A goal or criterion with its answers, all by name. Letter case and order need not match.

    Attributes
    ----------
    name, description
        What it is called, and what that means, for whoever answers it.
    children
        Its sub-criteria. Without any, it weighs the alternatives.
    judged
        Its items compared in pairs.
    values
        A measurement of each alternative, or a weight for each sub-criterion.
    more_is_better, curve
        Which way a measurement is better, or the worst and best values that it is scored between.
    ratings, levels
        The name of each alternative's level, and the levels to choose from.
    entry
        "pairs", "ratings" or "values". By default, whichever is given.
    reasons
        Why, by the name of an item or by a pair of names.
    answered_by
        Who answers it in a group: "owner", "everyone" or some people's names.
    """

    name: str
    children: Sequence[Branch] = ()
    judged: Comparisons | None = None
    values: Mapping[str, float] = field(default_factory=dict)
    more_is_better: bool = True
    ratings: Mapping[str, str] = field(default_factory=dict)
    levels: Sequence[Level] = DEFAULT_LEVELS
    entry: Entry | None = None
    description: str = ""
    curve: Curve | None = None
    reasons: Mapping[str | tuple[str, ...], str] = field(default_factory=dict)
    answered_by: Answerers = None


def build(
    goal: Branch,
    alternatives: Iterable[str] = (),
    *,
    settings: Settings | None = None,
    source: str = "",
    descriptions: Mapping[str, str] | None = None,
    columns: Mapping[str, Mapping[str, float | str]] | None = None,
) -> Decision:
    """A decision from a tree of criteria and the names of the alternatives.

    Ids follow position, so the same input always gives an equal decision.

    Parameters
    ----------
    goal
        The top of the tree, with the answers given at every branch.
    alternatives
        Their names. Without any, the criteria are ranked.
    settings
        `Settings(synthesis="absolute")` scores out of 100, which is the default if any branch has a `curve`.
    source
        The credit for a published example.
    descriptions
        Of the alternatives, by name.
    columns
        Facts that are kept but not scored, such as a cost: by heading, then by the alternative's name.

    Raises
    ------
    AHPError
        If a name is unknown or used twice, or the decision is past a limit.
    """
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
        entry = branch.entry or (
            "values" if branch.values or branch.curve else "ratings" if rated else "pairs"
        )
        return Node(
            f"n{number:03}",
            tidy(branch.name),
            children,
            entry,
            branch.more_is_better,
            tuple(branch.levels),
            checked_text(branch.description, "description"),
            branch.curve,
            branch.answered_by,
        )

    tree = grow(goal)
    if settings is None:
        settings = Settings(synthesis="absolute") if any(node.curve for node in tree.walk()) else Settings()
    described = _by_id(descriptions or {}, options, tree)
    decision = Decision(
        tree,
        tuple(
            replace(one, description=checked_text(described.get(one.id, ""), "description"))
            for one in options
        ),
        settings=settings,
        source=source,
        columns={tidy(name): _by_id(cells, options, tree) for name, cells in (columns or {}).items()},
    )
    return checked(_with_answers(checked(decision), branches))


def _with_answers(decision: Decision, branches: Mapping[str, Branch]) -> Decision:
    ratings, values, reasons = {}, {}, {}
    for node in decision.nodes.values():
        branch, items = branches[node.id], decision.items(node)
        if branch.judged is not None:
            decision = _with_judged(decision, node, branch.judged)
        values[node.id] = {key: float(value) for key, value in _by_id(branch.values, items, node).items()}
        positions = {name_key(level.name): index for index, level in enumerate(node.levels)}
        named = {
            level: positions.get(name_key(level), -1) for level in dict.fromkeys(branch.ratings.values())
        }
        if unknown := [level for level, position in named.items() if position < 0]:
            raise AHPError(f"“{unknown[0]}” is not one of the rating levels of “{node.name}”.")
        ratings[node.id] = {key: named[level] for key, level in _by_id(branch.ratings, items, node).items()}
        for about, reason in branch.reasons.items():
            ids = ids_of([about] if isinstance(about, str) else about, items, node)
            if len(set(ids)) != len(ids) or len(ids) not in (1, 2):
                raise AHPError(f"A reason under “{node.name}” must be about one item, or two different ones.")
            if text := checked_text(reason, "reason"):
                reasons[answer_key(node.id, ids)] = text
    return replace(decision, ratings=ByNode(ratings), values=ByNode(values), reasons=reasons)


def _with_judged(decision: Decision, node: Node, judged: Comparisons) -> Decision:
    """`judged` may hold only some of the node's items, in any order."""
    ids = ids_of(judged.items, decision.items(node), node)
    judgments, ranges = keyed_pairs(node.id, list(combinations(ids, 2)), judged.log_ratios, judged.ends)
    return replace(
        decision, judgments={**decision.judgments, **judgments}, ranges={**decision.ranges, **ranges}
    )


def _by_id(named: Mapping[str, V], items: Sequence[Item], node: Node) -> dict[str, V]:
    return dict(zip(ids_of(named, items, node), named.values(), strict=True)) if named else {}


def from_comparisons(judged: Comparisons, goal: str = "Priorities", *, source: str = "") -> Decision:
    """The smallest decision: one goal whose criteria are the items of one matrix."""
    return build(Branch(goal, [Branch(name) for name in judged.items], judged), source=source)


def ids_of(names: Iterable[str], items: Sequence[Item], node: Node) -> list[str]:
    known = {_key(item.name): item.id for item in items}
    for name in names:
        if _key(name) not in known:
            raise AHPError(f"“{name}” is not among the items under “{node.name}”.")
    return [known[_key(name)] for name in names]
