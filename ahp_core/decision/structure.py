"""Changes to a decision's criteria and alternatives, keeping every answer that still applies."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.decision.limits import checked
from ahp_core.decision.model import Alternative, Decision, Level, Node, new_id
from ahp_core.errors import AHPError
from ahp_core.names import name_key, tidy

T = TypeVar("T")


def restructure(decision: Decision, goal: Node, alternatives: Sequence[Alternative]) -> Decision:
    shape = Decision(_answerable(goal, len(alternatives)), tuple(alternatives))
    homes = ((shape.home_of(key), value) for key, value in decision.judgments.items())

    def applies(key: tuple[str, str]) -> bool:
        node_id, item_id = key
        if item_id in shape.parents:
            return shape.parents[item_id].id == node_id
        return node_id in shape.nodes and item_id in shape.alternative_ids

    return checked(
        replace(
            decision,
            goal=shape.goal,
            alternatives=shape.alternatives,
            judgments={home: value for home, value in homes if home},
            ratings={key: level for key, level in decision.ratings.items() if applies(key)},
            values={key: value for key, value in decision.values.items() if applies(key)},
        )
    )


def _answerable(node: Node, alternatives: int) -> Node:
    """Switch a node's way of answering where the new shape rules the old one out."""
    children = tuple(_answerable(child, alternatives) for child in node.children)
    if children and node.entry == "ratings":
        return replace(node, children=children, entry="pairs")
    if not children and node.entry == "pairs" and alternatives > MAX_ITEMS:
        return replace(node, entry="ratings")
    return replace(node, children=children)


def _changed(tree: Node, node_id: str, change: Callable[[Node], Node]) -> Node:
    if tree.id == node_id:
        return change(tree)
    return replace(tree, children=tuple(_changed(child, node_id, change) for child in tree.children))


def _without(tree: Node, node_id: str) -> Node:
    return replace(
        tree, children=tuple(_without(child, node_id) for child in tree.children if child.id != node_id)
    )


def _inserted(items: Sequence[T], item: T, position: int | None) -> tuple[T, ...]:
    at = len(items) if position is None else max(position, 0)
    return (*items[:at], item, *items[at:])


def update_node(decision: Decision, node_id: str, **fields: Any) -> Decision:
    """Set a node's `entry` or `more_is_better`."""
    goal = _changed(decision.goal, decision.node(node_id).id, lambda node: replace(node, **fields))
    return checked(replace(decision, goal=goal))


def set_levels(decision: Decision, node_id: str, levels: Sequence[Level]) -> Decision:
    """Ratings follow their level's name, or its position if it was renamed."""
    old = [name_key(level.name) for level in decision.node(node_id).levels]
    new = [name_key(level.name) for level in levels]
    moved = {index: new.index(name) for index, name in enumerate(old) if name in new}
    moved |= {
        index: index for index, name in enumerate(new[: len(old)]) if name not in old and index not in moved
    }
    ratings = {
        key: moved[level] if key[0] == node_id else level
        for key, level in decision.ratings.items()
        if key[0] != node_id or level in moved
    }
    return update_node(replace(decision, ratings=ratings), node_id, levels=tuple(levels))


def rename(decision: Decision, item_id: str, name: str) -> Decision:
    if item_id in decision.alternative_ids:
        renamed = [
            replace(item, name=tidy(name)) if item.id == item_id else item for item in decision.alternatives
        ]
        return restructure(decision, decision.goal, renamed)
    return update_node(decision, item_id, name=tidy(name))


def add_criterion(decision: Decision, parent_id: str, name: str) -> Decision:
    return _attach(decision, decision.goal, Node(new_id(), tidy(name)), parent_id, None)


def add_alternative(decision: Decision, name: str) -> Decision:
    return restructure(decision, decision.goal, [*decision.alternatives, Alternative(new_id(), tidy(name))])


def remove(decision: Decision, item_id: str) -> Decision:
    """Remove an alternative, or a criterion with all that is under it."""
    alternatives = [item for item in decision.alternatives if item.id != item_id]
    return restructure(decision, _without(decision.goal, item_id), alternatives)


def move(decision: Decision, node_id: str, parent_id: str, position: int | None = None) -> Decision:
    node = decision.node(node_id)
    if any(below.id == parent_id for below in node.walk()):
        raise AHPError(f"“{node.name}” cannot be moved under itself.")
    return _attach(decision, _without(decision.goal, node_id), node, parent_id, position)


def _attach(decision: Decision, tree: Node, node: Node, parent_id: str, position: int | None) -> Decision:
    def adopt(parent: Node) -> Node:
        entry = parent.entry if decision.node(parent_id).children else "pairs"
        return replace(parent, children=_inserted(parent.children, node, position), entry=entry)

    return restructure(decision, _changed(tree, decision.node(parent_id).id, adopt), decision.alternatives)


def shift(decision: Decision, item_id: str, places: int) -> Decision:
    """Move an alternative or criterion up (negative) or down among its siblings."""
    if item_id in decision.alternative_ids:
        others = list(decision.alternatives)
        index = [item.id for item in others].index(item_id)
        moved = others.pop(index)
        return restructure(decision, decision.goal, _inserted(others, moved, index + places))
    parent, index = _place(decision, item_id)
    return move(decision, item_id, parent.id, index + places)


def indent(decision: Decision, node_id: str) -> Decision:
    """Make a criterion the last sub-criterion of the one above it."""
    parent, index = _place(decision, node_id)
    return move(decision, node_id, parent.children[index - 1].id) if index else decision


def outdent(decision: Decision, node_id: str) -> Decision:
    """Make a sub-criterion the next sibling of its parent."""
    parent, _ = _place(decision, node_id)
    if parent is decision.goal:
        return decision
    grandparent, index = _place(decision, parent.id)
    return move(decision, node_id, grandparent.id, index + 1)


def _place(decision: Decision, node_id: str) -> tuple[Node, int]:
    node = decision.node(node_id)
    if node is decision.goal:
        raise AHPError("The goal cannot be moved.")
    parent = decision.parents[node_id]
    return parent, parent.children.index(node)
