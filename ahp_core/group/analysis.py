"""Everything that is said of a group, each part worked out when it is first asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import InitVar, dataclass, replace
from functools import cached_property

import numpy as np

from ahp_core.decision import Decision, Node, Outcome
from ahp_core.decision.edits import configure
from ahp_core.decision.settings import AGGREGATIONS
from ahp_core.decision.synthesis import synthesize
from ahp_core.errors import AHPError, require_choice
from ahp_core.group import wording
from ahp_core.group.agenda import Topic, agenda
from ahp_core.group.aggregation import averages_priorities, personal_weights, shares, weighted_mean
from ahp_core.group.anonymity import FEWEST_SHOWN, with_cover, without_small_groups
from ahp_core.group.at_random import chances_at_random
from ahp_core.group.camps import find_camps
from ahp_core.group.consensus import consensus, consensus_band
from ahp_core.group.narrowing import shared_items
from ahp_core.group.outcome import solve_screened
from ahp_core.group.panel import Panel, answered_nodes, as_assigned
from ahp_core.group.people import People, check_people
from ahp_core.group.reasons import Reason, peoples_reasons
from ahp_core.group.screening import screen
from ahp_core.group.uncertainty import GroupDraws
from ahp_core.names import name_key
from ahp_core.pairs import Flags, Floats, Indices, incidence, normalized
from ahp_core.portfolio.funding import Funding, funding_if_any

MOST_SUBGROUPS = 12
# A node helps to tell camps apart only if this share of the group has weights there.
_WELL_ANSWERED = 0.8
_LEAST_WORTH = 0.01


@dataclass(frozen=True, eq=False)
class Subgroup:
    """`members` are places in the panel. `outcome` is None if their own answers leave a node unfinished.

    It is also None if it is `withheld`, lest a thinly answered group's be found by subtraction.
    """

    name: str
    members: Indices
    outcome: Outcome | None
    withheld: bool = False


@dataclass(frozen=True, eq=False)
class GroupAnalysis:
    """A group's `outcome`, `consensus`, `camps`, `agenda` and `findings`.

    Parameters
    ----------
    decision
        What was asked.
    rounds
        The last is analysed; those before it show how opinion moved.
    aggregation
        "judgments", "priorities" or "robust", in place of the decision's own.
    anonymous
        Whether to say nothing of any part of the group that has fewer than three people.
    screened
        Whether the decision's rule for inconsistent answers has already been applied to `rounds`.
    """

    decision: Decision
    rounds: Sequence[Panel]
    aggregation: InitVar[str | None] = None
    anonymous: bool = False
    screened: bool = False

    def __post_init__(self, aggregation: str | None) -> None:
        if aggregation:
            object.__setattr__(self, "decision", configure(self.decision, aggregation=aggregation))
        rounds = self.rounds if self.screened else [screen(self.decision, each).panel for each in self.rounds]
        object.__setattr__(self, "rounds", [as_assigned(self.decision, panel) for panel in rounds])
        object.__setattr__(self, "screened", True)

    @property
    def panel(self) -> Panel:
        return self.rounds[-1]

    @cached_property
    def outcome(self) -> Outcome:
        return solve_screened(self.decision, self.panel)

    def enough(self, who: Flags) -> bool:
        """Whether a figure that rests on these people may be shown."""
        return not self.anonymous or int((who & (self.panel.weights > 0)).sum()) >= FEWEST_SHOWN

    @cached_property
    def thin_nodes(self) -> list[Node]:
        """Where the result rests on one or two people's answers to some question."""
        return [node for node in self.nodes if self._too_few(node, self._answered(node))]

    def has_thin_weights(self, node: Node) -> bool:
        """Whether some item's weight is one or two people's. A pair skipped by some does not make it so."""
        answered = self._answered(node)
        if node.id in self.panel.log_ratios:
            answered = answered @ (incidence(len(self.decision.items(node))) != 0)
        return self._too_few(node, answered)

    def _answered(self, node: Node) -> Flags:
        return ~np.isnan(self.panel.kind_at(node).poolable(self.decision, node, self.panel.given[node.id]))

    def _too_few(self, node: Node, answered: Flags) -> bool:
        if averages_priorities(self.decision, self.panel, node):
            answered = np.hstack([answered, ~np.isnan(self.personal[node.id])])
        counts = answered[self.panel.weights > 0].sum(axis=0)
        return bool(((counts > 0) & (counts < FEWEST_SHOWN)).any())

    @property
    def lone_nodes(self) -> list[Node]:
        """Where one person speaks for a larger group, so that the spread between people is assumed."""
        source = self.outcome.source
        assert isinstance(source, GroupDraws)
        return source.lone_nodes

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return answered_nodes(self.decision, self.panel)

    @cached_property
    def size(self) -> int:
        return int(self.panel.counted.sum())

    @cached_property
    def people(self) -> People:
        return check_people(self.decision, self.panel)

    @cached_property
    def at_random(self) -> Floats:
        """Each person's chance of having answered at random. NaN for anyone who cannot be checked yet."""
        chances = chances_at_random(self.decision, self.panel)
        return np.where(np.isnan(self.people.worst_ratio), np.nan, chances)

    @cached_property
    def personal(self) -> dict[str, Floats]:
        """Each person's weights by node id, (people, items), NaN for those who have none."""
        return {node.id: personal_weights(self.decision, self.panel, node) for node in self.nodes}

    @cached_property
    def personal_shares(self) -> dict[str, Floats]:
        """As positive shares of a whole, which consensus and camps compare on the log scale."""
        return {
            key: each if key in self.panel.log_ratios else normalized(np.maximum(each, _LEAST_WORTH))
            for key, each in self.personal.items()
        }

    @cached_property
    def personal_scores(self) -> Floats:
        """(people, ranked), NaN for those who left a node unfinished. Others' parts are the group's."""
        local = dict(self.outcome.local)
        for node in self.nodes:
            local[node.id] = np.where(
                self.panel.assigned(node)[:, None], self.personal[node.id], local[node.id]
            )
        scores = np.where(self.panel.took_part[:, None], synthesize(self.decision, local), np.nan)
        return np.where(np.isnan(scores).any(axis=-1, keepdims=True), np.nan, scores)

    @cached_property
    def first_choices(self) -> Floats:
        """The share of the weight that puts each ranked item first, among those who have scores."""
        scores = self.personal_scores
        on_top = np.where(np.isnan(scores), np.nan, scores >= scores.max(axis=-1, keepdims=True) - 1e-9)
        weights = self.panel.weights * self.enough(~np.isnan(scores[:, 0]))
        return weighted_mean(normalized(on_top), shares(scores, weights))

    @cached_property
    def consensus(self) -> dict[str, float]:
        return {
            node_id: consensus(each, self.panel.weights * self.enough(~np.isnan(each[:, 0])))
            for node_id, each in self.personal_shares.items()
        }

    @cached_property
    def overall_consensus(self) -> float:
        """The nodes' S*, each counting by its share of the goal."""
        values = np.array(list(self.consensus.values()))[:, None]
        importance = np.array([self.outcome.global_weights[node_id] for node_id in self.consensus])
        return float(weighted_mean(values, shares(values, importance))[0])

    @cached_property
    def agenda(self) -> list[Topic]:
        why = defaultdict(list)
        for reason in self.reasons:
            why[reason.node_id, reason.question].append(reason)
        return [
            replace(topic, reasons=tuple(why[topic.node_id, topic.pair]))
            for topic in agenda(self.outcome, self.panel)
            if self.enough(~np.isnan(self.panel.given[topic.node_id][:, topic.pair]))
        ]

    @cached_property
    def reasons(self) -> list[Reason]:
        return peoples_reasons(self.decision, self.panel, anonymous=self.anonymous)

    @cached_property
    def camps(self) -> list[Subgroup]:
        """Empty unless opinion really falls into separate camps."""
        present = {key: ~np.isnan(each[:, 0]) & self.panel.counted for key, each in self.personal.items()}
        most = max(map(np.count_nonzero, present.values()))
        used = [key for key, has in present.items() if has.sum() >= _WELL_ANSWERED * most]
        places = np.flatnonzero(np.all([present[key] for key in used], axis=0))
        importance = [float(self.outcome.global_weights[key]) for key in used]
        found = (
            find_camps([self.personal_shares[key][places] for key in used], importance) if places.size else []
        )
        return [self._subgroup(f"Camp {number}", places[rows]) for number, rows in enumerate(found, 1)]

    @cached_property
    def groupings(self) -> dict[str, dict[str, Indices]]:
        """The attributes that sort people into a few groups, with each group's places."""
        found, counting = {}, np.flatnonzero(self.panel.counted).tolist()
        for attribute, values in self.panel.attributes.items():
            if len(set(values)) > 4 * MOST_SUBGROUPS:
                continue
            spellings: dict[str, str] = {}
            shown = {value: spellings.setdefault(name_key(value), value) for value in dict.fromkeys(values)}
            members = defaultdict(list)
            for place in counting:
                members[shown[values[place]].strip() or "(blank)"].append(place)
            groups = {value: np.array(members[value]) for value in sorted(members)}
            groups = without_small_groups(groups) if self.anonymous else groups
            if len(groups) > 1 and len(members) <= min(MOST_SUBGROUPS, len(counting) - 1):
                found[attribute] = groups
        return found

    def split_by(self, attribute: str) -> dict[str, tuple[GroupAnalysis, frozenset[str]]]:
        """Each group's own analysis, and the ids of the nodes at which nothing may be said of it."""
        require_choice(attribute, self.groupings, "grouping column")
        groups = self.groupings[attribute]
        parts = {name: replace(self, rounds=[self.panel.subset(places)]) for name, places in groups.items()}
        withheld: dict[str, set[str]] = {name: set() for name in parts}
        for node in self.nodes if self.anonymous else ():
            voters = {name: int(each.panel.voters(node.id).sum()) for name, each in parts.items()}
            thin = [name for name, each in parts.items() if node in each.thin_nodes]
            for name in with_cover(thin, voters):
                withheld[name].add(node.id)
        return {name: (each, frozenset(withheld[name])) for name, each in parts.items()}

    def compare_by(self, attribute: str) -> list[Subgroup]:
        return [
            Subgroup(
                name,
                self.groupings[attribute][name],
                theirs.outcome if theirs.showable and not withheld else None,
                theirs.showable and bool(withheld),
            )
            for name, (theirs, withheld) in self.split_by(attribute).items()
        ]

    def _subgroup(self, name: str, members: Indices) -> Subgroup:
        theirs = replace(self, rounds=[self.panel.subset(members)])
        return Subgroup(name, members, theirs.outcome if theirs.showable else None)

    @property
    def showable(self) -> bool:
        return self.problem is None and not (self.anonymous and self.thin_nodes)

    @cached_property
    def movement(self) -> dict[int, GroupAnalysis]:
        """By number, each round that has a result for the items that all were asked. Empty unless two do."""
        if len(self.rounds) < 2:
            return {}
        decision, rounds = shared_items(self.decision, self.rounds)
        each = (replace(self, decision=decision, rounds=[panel]) for panel in rounds)
        solved = {number: one for number, one in enumerate(each, 1) if one.showable}
        return solved if len(solved) > 1 else {}

    @cached_property
    def problem(self) -> str | None:
        """Why there is no result yet, if there is none."""
        try:
            _ = self.outcome
        except AHPError as error:
            return str(error)
        return None

    @cached_property
    def by_aggregation(self) -> dict[str, Outcome]:
        chosen = self.decision.settings.aggregation
        ways = {name: self if name == chosen else replace(self, aggregation=name) for name in AGGREGATIONS}
        return {name: way.outcome for name, way in ways.items() if way is self or way.showable}

    @property
    def consensus_note(self) -> str | None:
        value = self.overall_consensus
        return None if np.isnan(value) else f"Consensus is {consensus_band(value)} ({value:.0%})."

    @property
    def camps_note(self) -> str:
        return wording.camps_note(self)

    @property
    def movement_note(self) -> str:
        """How the last two rounds compare, where their scores cannot stand beside the whole result's."""
        return wording.movement_note(self)

    @cached_property
    def funding(self) -> Funding | None:
        return funding_if_any(self.outcome)

    @cached_property
    def findings(self) -> list[str]:
        """What a reader should know besides the winner, in sentences."""
        return wording.findings(self)
