"""A decision: a tree of criteria, alternatives, and the answers given so far."""

from __future__ import annotations

import math
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.consistency import DEFAULT_RANDOM_INDEX
from ahp_core.errors import AHPError
from ahp_core.pairs import pair_list

Entry = Literal["pairs", "ratings", "values"]
# A node's id and two of its items' ids, the smaller first.
PairKey = tuple[str, str, str]
# A node's id and one of its items' ids.
ItemKey = tuple[str, str]


@dataclass(frozen=True)
class Level:
    """A grade that alternatives can be rated with. Only the ratios of the scores matter."""

    name: str
    score: float


DEFAULT_LEVELS = (
    Level("Excellent", 1.0),
    Level("Good", 0.6),
    Level("Fair", 0.35),
    Level("Weak", 0.2),
    Level("Poor", 0.1),
)


@dataclass(frozen=True)
class Alternative:
    id: str
    name: str


@dataclass(frozen=True)
class Node:
    """The goal or a criterion. It weighs its children or, if it has none, the alternatives.

    `entry` says how. "values" are measurements of alternatives, or weights given outright to children.
    `more_is_better` applies to measurements only.
    """

    id: str
    name: str
    children: tuple[Node, ...] = ()
    entry: Entry = "pairs"
    more_is_better: bool = True
    levels: tuple[Level, ...] = DEFAULT_LEVELS

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


Item = Node | Alternative


@dataclass(frozen=True)
class Settings:
    method: str = "eigenvector"
    synthesis: str = "distributive"
    scale: str = "saaty"
    random_index: str = DEFAULT_RANDOM_INDEX


@dataclass(frozen=True)
class Decision:
    """Answers refer to ids, which are never reused, so renaming and reordering cannot disturb them.

    `judgments` holds log ratios of a key's first item to its second, `ratings` positions in the node's
    `levels`, and `source` the credit for a published example. Make one with `build` and change it with
    `edits`: both check the limits.
    """

    goal: Node
    alternatives: tuple[Alternative, ...] = ()
    judgments: Mapping[PairKey, float] = field(default_factory=dict)
    ratings: Mapping[ItemKey, int] = field(default_factory=dict)
    values: Mapping[ItemKey, float] = field(default_factory=dict)
    settings: Settings = Settings()
    source: str = ""

    @cached_property
    def nodes(self) -> dict[str, Node]:
        """By id, in the order of the outline."""
        return {node.id: node for node in self.goal.walk()}

    @cached_property
    def parents(self) -> dict[str, Node]:
        return {child.id: node for node in self.nodes.values() for child in node.children}

    @cached_property
    def leaves(self) -> tuple[Node, ...]:
        return tuple(node for node in self.nodes.values() if not node.children)

    @cached_property
    def questioned(self) -> tuple[Node, ...]:
        """The nodes that have something to weigh."""
        return tuple(node for node in self.nodes.values() if len(self.items(node)) > 1)

    @property
    def depth(self) -> int:
        """The number of levels of criteria."""
        return max(len(self.path(leaf)) for leaf in self.leaves) - 1

    @property
    def ranked(self) -> tuple[Item, ...]:
        """What the result ranks: the alternatives or, without any, the lowest criteria."""
        return self.alternatives or (self.leaves if self.goal.children else ())

    @cached_property
    def labels(self) -> dict[str, str]:
        """A distinct name for each id: criteria that share a name are told apart by their path."""
        names = [node.name for node in self.nodes.values()]
        return {
            node.id: node.name
            if names.count(node.name) == 1
            else " › ".join(self.path(node)[1:] or [node.name])
            for node in self.nodes.values()
        } | {alternative.id: alternative.name for alternative in self.alternatives}

    def node(self, node_id: str) -> Node:
        if node_id not in self.nodes:
            raise AHPError("That criterion is no longer part of this decision.")
        return self.nodes[node_id]

    def items(self, node: Node) -> tuple[Item, ...]:
        return node.children or self.alternatives

    def path(self, node: Node) -> list[str]:
        """The names from the goal down to this node."""
        return [*(self.path(self.parents[node.id]) if node.id in self.parents else []), node.name]

    def comparisons(self, node: Node) -> Comparisons:
        if node.id not in self._comparisons:
            items, judgments, node_id = self.items(node), self.judgments, node.id
            ids = [item.id for item in items]
            log_ratios = [
                judgments.get((node_id, ids[i], ids[j]), math.nan)
                if ids[i] < ids[j]
                else -judgments.get((node_id, ids[j], ids[i]), math.nan)
                for i, j in pair_list(len(ids))
            ]
            self._comparisons[node_id] = Comparisons(tuple(item.name for item in items), np.array(log_ratios))
        return self._comparisons[node.id]

    @cached_property
    def _comparisons(self) -> dict[str, Comparisons]:
        return {}

    def pair_ids(self, node: Node, pair: int) -> tuple[str, str]:
        """The ids of the items in one pair of `comparisons(node)`."""
        items = self.items(node)
        first, second = pair_list(len(items))[pair]
        return items[first].id, items[second].id

    def home_of(self, key: PairKey) -> PairKey | None:
        """Where a judgment applies in this structure, if it still does.

        Two criteria that moved together take their judgment along. A criterion that gained sub-criteria
        keeps its judgments of alternatives, unused, for the day it loses them again.
        """
        node_id, first, second = key
        if first in self.parents and self.parents[first] is self.parents.get(second):
            return self.parents[first].id, first, second
        if node_id in self.nodes and first in self.alternative_ids and second in self.alternative_ids:
            return key
        return None

    @cached_property
    def alternative_ids(self) -> frozenset[str]:
        return frozenset(alternative.id for alternative in self.alternatives)


def pair_key(node_id: str, first: str, second: str) -> tuple[PairKey, int]:
    """A judgment's key, and the sign that turns "first over second" into the stored direction."""
    return ((node_id, first, second), 1) if first < second else ((node_id, second, first), -1)


def new_id() -> str:
    return secrets.token_hex(5)
