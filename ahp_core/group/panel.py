"""Many people's answers to one decision: a survey, or one round of a workshop."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.decision import Decision, Node
from ahp_core.decision.answers import PAIRS, RATINGS, Kind, kind_of
from ahp_core.decision.limits import checked_text
from ahp_core.decision.model import answer_key
from ahp_core.errors import AHPError
from ahp_core.names import name_key
from ahp_core.pairs import Flags, Floats, Indices

MAX_PEOPLE = 100_000
MAX_ROUNDS = 20
MAX_WEIGHT = 1e9
_ARRAYS = ("log_ratios", "ranges", "ratings", "values")

# Why, by a person's place and the position of a question.
Reasons = Mapping[tuple[int, int], str]


@dataclass(frozen=True, eq=False)
class Panel:
    """People and their answers, by node id. NaN is unanswered.

    A node that is listed is the group's, answered or not; at any other the owner's answers count.

    Attributes
    ----------
    names, weights
        One a person. A weight of 0 excludes them.
    log_ratios
        (people, pairs), in the order of `decision.comparisons(node).pairs`.
    attributes
        A survey's other columns, such as a department, one text a person.
    ranges
        (people, pairs, 2), as `Comparisons.ranges`, for the nodes where anyone gave a range.
    ratings
        (people, alternatives), each a position in the node's levels.
    values
        (people, items): measurements of alternatives, or weights given outright to criteria.
    reasons
        By a person's place and the position of the pair or item.
    """

    names: tuple[str, ...]
    weights: Floats
    log_ratios: Mapping[str, Floats] = field(default_factory=dict)
    attributes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    ranges: Mapping[str, Floats] = field(default_factory=dict)
    ratings: Mapping[str, Floats] = field(default_factory=dict)
    values: Mapping[str, Floats] = field(default_factory=dict)
    reasons: Mapping[str, Reasons] = field(default_factory=dict)

    @cached_property
    def given(self) -> dict[str, Floats]:
        """(people, questions) at every listed node, whatever its kind."""
        return {**self.log_ratios, **self.ratings, **self.values}

    def kind_at(self, node: Node) -> Kind:
        """Also right for a node of the pooled decision, which holds mean ratings as numbers."""
        return RATINGS if node.id in self.ratings else kind_of(node)

    def judged(self, decision: Decision, node: Node) -> Comparisons:
        """Everyone's judgments at a node that is compared in pairs, as one batch."""
        return Comparisons(
            decision.comparisons(node).items, self.log_ratios[node.id], self.ranges.get(node.id)
        )

    def voters(self, node_id: str) -> Flags:
        """Who counts at a node: those who are not excluded and gave an answer there."""
        if node_id not in self.given:
            return np.zeros(len(self.names), dtype=bool)
        return (self.weights > 0) & ~np.isnan(self.given[node_id]).all(axis=-1)

    @property
    def counted(self) -> Flags:
        """Who counts anywhere."""
        return np.any([np.zeros(len(self.names), dtype=bool), *map(self.voters, self.given)], axis=0)

    @property
    def took_part(self) -> Flags:
        """Who gave any answer, whether it counts or not."""
        return replace(self, weights=np.ones(len(self.names))).counted

    def assigned(self, node: Node) -> Flags:
        """Who is meant to answer a node that is the group's."""
        if not isinstance(node.answered_by, tuple):
            return np.ones(len(self.names), dtype=bool)
        named = set(map(name_key, node.answered_by))
        return np.array([key in named for key in self._name_keys], dtype=bool)

    @cached_property
    def _name_keys(self) -> list[str]:
        return list(map(name_key, self.names))

    def with_answers(
        self, node: Node, given: Floats, ranges: Floats | None = None, reasons: Reasons | None = None
    ) -> Panel:
        """With these (people, questions) answers at a node, of the node's own kind."""
        rest, held_in = self.without([node.id]), kind_of(node).field
        added = {held_in: given, "ranges": ranges, "reasons": reasons or None}
        fields: dict[str, Any] = {
            name: {**getattr(rest, name), node.id: new} for name, new in added.items() if new is not None
        }
        return replace(rest, **fields)

    def unanswered_by(self, node: Node, who: Flags) -> Panel:
        """As if these people had skipped a node."""
        ranges = self.ranges.get(node.id)
        return self.with_answers(
            node,
            np.where(who[:, None], np.nan, self.given[node.id]),
            None if ranges is None else np.where(who[:, None, None], np.nan, ranges),
            {key: text for key, text in self.reasons.get(node.id, {}).items() if not who[key[0]]},
        )

    def without(self, node_ids: Collection[str]) -> Panel:
        fields: dict[str, Any] = {
            name: {key: each for key, each in getattr(self, name).items() if key not in node_ids}
            for name in (*_ARRAYS, "reasons")
        }
        return replace(self, **fields)

    def _arrays(self, change: Callable[[Floats], Floats]) -> dict[str, dict[str, Floats]]:
        return {name: {key: change(each) for key, each in getattr(self, name).items()} for name in _ARRAYS}

    def subset(self, places: Sequence[int] | Indices) -> Panel:
        moved = {int(place): new for new, place in enumerate(places)} if self.reasons else {}
        return Panel(
            tuple(self.names[place] for place in places),
            self.weights[places],
            attributes={
                name: tuple(texts[place] for place in places) for name, texts in self.attributes.items()
            },
            reasons={
                node_id: {(moved[place], at): text for (place, at), text in reasons.items() if place in moved}
                for node_id, reasons in self.reasons.items()
            },
            **self._arrays(lambda given: given[places]),
        )


def stacked(decision: Decision, people: Panel, panels: Sequence[Panel]) -> Panel:
    """The answers of several panels, one below another, for `people`, who are all of theirs in that order."""
    starts = np.cumsum([0, *(len(panel.names) for panel in panels)]).tolist()
    for node in (node for node in decision.questioned if any(node.id in panel.given for panel in panels)):
        given = np.full((starts[-1], len(kind_of(node).own(decision, node))), np.nan)
        ranged = any(node.id in panel.ranges for panel in panels)
        ranges, reasons = np.full((*given.shape, 2), np.nan) if ranged else None, dict[tuple[int, int], str]()
        for panel, start, end in zip(panels, starts, starts[1:], strict=False):
            given[start:end] = panel.given.get(node.id, np.nan)
            if ranges is not None:
                ranges[start:end] = panel.ranges.get(node.id, np.nan)
            reasons |= {
                (start + place, at): text for (place, at), text in panel.reasons.get(node.id, {}).items()
            }
        people = people.with_answers(node, given, ranges, reasons)
    return people


def same_answers(panel: Panel, place: int, other: Panel, other_place: int) -> bool:
    """Whether a person in `other` gave just what this one did, at the nodes where this one answered."""
    return all(
        node_id in other.given
        and np.allclose(given[place], other.given[node_id][other_place], equal_nan=True)
        for node_id, given in panel.given.items()
        if not np.isnan(given[place]).all()
    )


def asked(decision: Decision, name: str | None = None) -> tuple[Node, ...]:
    """The nodes that are put to a group, or to the person with this name."""

    def is_put(node: Node) -> bool:
        if isinstance(node.answered_by, tuple):
            return name is None or name_key(name) in map(name_key, node.answered_by)
        return node.answered_by == "everyone" if node.answered_by else kind_of(node).paired

    return tuple(filter(is_put, decision.questioned))


def group_nodes(decision: Decision, panel: Panel) -> tuple[Node, ...]:
    return tuple(
        node for node in decision.questioned if node.id in panel.given and node.answered_by != "owner"
    )


def answered_nodes(decision: Decision, panel: Panel) -> tuple[Node, ...]:
    return tuple(node for node in group_nodes(decision, panel) if panel.voters(node.id).any())


def as_assigned(decision: Decision, panel: Panel) -> Panel:
    """Only the answers that count under each node's `answered_by`. The others stay stored, unused."""
    nodes = group_nodes(decision, panel)
    if owners := panel.given.keys() - {node.id for node in nodes}:
        panel = panel.without(owners)
    for node in (node for node in nodes if isinstance(node.answered_by, tuple)):
        theirs = panel.assigned(node)
        if not np.isnan(panel.given[node.id][~theirs]).all() or node.id in panel.reasons:
            panel = panel.unanswered_by(node, ~theirs)
    return panel


def without_reasons_at(decision: Decision, nodes: Sequence[Node]) -> Decision:
    """The owner's reasons go where the owner's answers do."""
    ids = {node.id for node in nodes}
    return replace(
        decision, reasons={key: text for key, text in decision.reasons.items() if key[0] not in ids}
    )


def as_answered_by(decision: Decision, panel: Panel, place: int) -> Decision:
    """The decision with one person's answers, gaps and all, at every node that the panel was asked."""
    own = as_assigned(decision, panel.subset([place]) if panel.given else panel)
    nodes = group_nodes(decision, own)
    answered, reasons = without_reasons_at(decision, nodes), dict[tuple[str, ...], str]()
    for node in nodes:
        kind, given = kind_of(node), own.given[node.id][0]
        if kind.paired:
            answered = PAIRS.with_answers(answered, node, given, own.judged(decision, node).ends[0])
        else:
            answered = kind.with_answers(answered, node, given)
        if why := own.reasons.get(node.id):
            questions = kind.questions(decision, node)
            reasons |= {answer_key(node.id, questions[at]): text for (_, at), text in why.items()}
    return replace(answered, reasons={**answered.reasons, **reasons})


def check_weights(weights: Floats) -> None:
    if not ((weights >= 0) & (weights <= MAX_WEIGHT)).all():
        raise AHPError(f"A person's weight is a number from 0 to {MAX_WEIGHT:,.0f}.")


def check_panel(decision: Decision, panel: Panel) -> None:
    count = len(panel.names)
    if count > MAX_PEOPLE:
        raise AHPError(f"A group holds up to {MAX_PEOPLE:,} people, not {count:,}.")
    if {len(panel.weights), *map(len, panel.attributes.values())} != {count}:
        raise AHPError(f"Each of the {count:,} people needs one weight, and one value of each attribute.")
    check_weights(panel.weights)
    for node in map(decision.node, {*panel.given, *panel.ranges, *panel.reasons}):
        kind = kind_of(node)
        shape = (count, len(kind.own(decision, node)))
        given = getattr(panel, kind.field).get(node.id)
        if given is None or given is not panel.given[node.id]:
            raise AHPError(f"The answers under “{node.name}” must be {kind.noun}s.")
        if given.shape != shape or not shape[1]:
            raise AHPError(f"The answers under “{node.name}” have the shape {given.shape}, not {shape}.")
        kind.check(node, given)
        if (ranges := panel.ranges.get(node.id)) is not None:
            _check_ranges(node, given, ranges)
        for (place, question), reason in panel.reasons.get(node.id, {}).items():
            if not (0 <= place < count and 0 <= question < shape[1]):
                raise AHPError(f"A reason under “{node.name}” belongs to no question of anyone's.")
            checked_text(reason, "reason")


def _check_ranges(node: Node, given: Floats, ranges: Floats) -> None:
    if not kind_of(node).paired or ranges.shape != (*given.shape, 2):
        raise AHPError(f"The ranges under “{node.name}” need a low and a high end for each pair.")
    PAIRS.check(node, ranges)
    if ((ranges[..., 0] > given + 1e-9) | (ranges[..., 1] < given - 1e-9)).any():
        raise AHPError(f"A range under “{node.name}” does not hold its own middle.")
