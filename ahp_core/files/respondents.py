"""People's answers, from a file's terms to a panel."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.decision import Decision, Node
from ahp_core.errors import AHPError
from ahp_core.files.limits import require_at_most
from ahp_core.group.panel import MAX_PEOPLE, Panel, check_weights
from ahp_core.names import MAX_NAME_LENGTH, name_key, tidy

# The names of the criteria from the top down to a node. The goal's is empty.
Path = tuple[str, ...]
UNNAMED = "Respondent"


def turns(things: Iterable[Hashable]) -> list[int]:
    """For each, how many times it has come so far."""
    seen, counts = Counter[Hashable](), []
    for thing in things:
        seen[thing] += 1
        counts.append(seen[thing])
    return counts


def distinct(names: Iterable[str], unnamed: str, key: Callable[[str], str] = str) -> tuple[str, ...]:
    """Number the names that are missing, or that have the `key` of an earlier one, by their position."""
    used: dict[str, str] = {}
    for position, given in enumerate(names, 1):
        name = tidy(given)[: MAX_NAME_LENGTH - 20] if given else f"{unnamed} {position}"
        while key(name) in used:
            name = f"{name} ({position})"
        used[key(name)] = name
    return tuple(used.values())


def roster(
    names: Sequence[str],
    weights: Sequence[float] | None = None,
    attributes: Mapping[str, tuple[str, ...]] | None = None,
) -> Panel:
    """People without their answers."""
    require_at_most(len(names), MAX_PEOPLE, "respondents")
    shares = np.ones(len(names)) if weights is None else np.array(weights, dtype=float)
    check_weights(shares)
    return Panel(distinct(names, UNNAMED), shares, {}, attributes or {})


def in_order(judged: Comparisons, items: Sequence[str]) -> Comparisons:
    if judged.items == tuple(items):
        return judged
    keys = [name_key(item) for item in judged.items]
    order = [keys.index(name_key(item)) for item in items]
    return judged if order == sorted(order) else judged.reordered(order)


def node_at(decision: Decision, path: Sequence[str]) -> Node:
    node = decision.goal
    for name in path:
        child = next((child for child in node.children if name_key(child.name) == name_key(name)), None)
        if child is None:
            raise AHPError(f"There is no criterion “{name}” under “{node.name}”.")
        node = child
    return node


def panel_of(decision: Decision, people: Panel, answers: Mapping[Path, Comparisons]) -> Panel:
    for path, judged in answers.items():
        node = node_at(decision, path)
        ordered = in_order(judged, [item.name for item in decision.items(node)])
        people = people.with_answers(node, ordered.log_ratios, ordered.ranges)
    return people
