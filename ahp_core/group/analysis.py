"""Everything that is said of a group, each part worked out when it is first asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ahp_core.consistency import THRESHOLD
from ahp_core.decision import Decision, Node, Outcome
from ahp_core.decision.synthesis import synthesize
from ahp_core.errors import AHPError, require_choice
from ahp_core.group.agenda import Topic, agenda
from ahp_core.group.aggregation import shares, weighted_mean
from ahp_core.group.camps import find_camps
from ahp_core.group.consensus import consensus, consensus_band
from ahp_core.group.outcome import AGGREGATIONS, personal_weights, solve_group
from ahp_core.group.panel import Panel, answered_nodes, asked
from ahp_core.group.people import People, check_people
from ahp_core.names import counted, in_words, name_key
from ahp_core.pairs import Floats, Indices, normalized

MOST_SUBGROUPS = 12
# A node helps to tell camps apart only if this share of the group has weights there.
_WELL_ANSWERED = 0.8


@dataclass(frozen=True, eq=False)
class Subgroup:
    """`members` are places in the panel. `outcome` is None if their own answers leave a node unfinished."""

    name: str
    members: Indices
    outcome: Outcome | None


@dataclass(frozen=True, eq=False)
class GroupAnalysis:
    """The last of `rounds` is analysed; those before it show how opinion moved."""

    decision: Decision
    rounds: Sequence[Panel]
    aggregation: str = "judgments"

    @property
    def panel(self) -> Panel:
        return self.rounds[-1]

    @cached_property
    def outcome(self) -> Outcome:
        return solve_group(self.decision, self.panel, self.aggregation)

    def part(self, node: Node) -> GroupAnalysis:
        """One node as a decision of its own, which has a result however unfinished the others are."""
        goal = replace(node, children=tuple(replace(child, children=()) for child in node.children))
        alone = Decision(
            goal, () if node.children else self.decision.alternatives, settings=self.decision.settings
        )
        rounds = [
            replace(
                panel, log_ratios={key: given for key, given in panel.log_ratios.items() if key == node.id}
            )
            for panel in self.rounds
        ]
        return GroupAnalysis(alone, rounds, self.aggregation)

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return answered_nodes(self.decision, self.panel)

    @cached_property
    def size(self) -> int:
        return int(self.panel.counted.sum())

    @property
    def label(self) -> str:
        """Completes "Based on …"."""
        return f"the {AGGREGATIONS[self.aggregation].lower()} of {counted(self.size, 'participant')}"

    @cached_property
    def people(self) -> People:
        return check_people(self.decision, self.panel)

    @cached_property
    def personal(self) -> dict[str, Floats]:
        """Each person's weights by node id, (people, items), NaN for those who have none."""
        return {node.id: personal_weights(self.decision, self.panel, node) for node in self.nodes}

    @cached_property
    def personal_scores(self) -> Floats:
        """(people, ranked), NaN for those who left a node unfinished."""
        scores = synthesize(self.decision, {**self.outcome.local, **self.personal})
        return np.where(np.isnan(scores).any(axis=-1, keepdims=True), np.nan, scores)

    @cached_property
    def first_choices(self) -> Floats:
        """The share of the weight that puts each ranked item first, among those who have scores."""
        scores = self.personal_scores
        on_top = np.where(np.isnan(scores), np.nan, scores >= scores.max(axis=-1, keepdims=True) - 1e-9)
        return weighted_mean(normalized(on_top), shares(scores, self.panel.weights))

    @cached_property
    def consensus(self) -> dict[str, float]:
        return {node_id: consensus(each, self.panel.weights) for node_id, each in self.personal.items()}

    @cached_property
    def overall_consensus(self) -> float:
        """The nodes' S*, each counting by its share of the goal."""
        values = np.array(list(self.consensus.values()))[:, None]
        importance = np.array([self.outcome.global_weights[node_id] for node_id in self.consensus])
        return float(weighted_mean(values, shares(values, importance))[0])

    @cached_property
    def agenda(self) -> list[Topic]:
        return agenda(self.outcome, self.panel)

    @cached_property
    def camps(self) -> list[Subgroup]:
        """Empty unless opinion really falls into separate camps."""
        present = {key: ~np.isnan(each[:, 0]) & self.panel.counted for key, each in self.personal.items()}
        most = max(map(np.count_nonzero, present.values()))
        used = [key for key, has in present.items() if has.sum() >= _WELL_ANSWERED * most]
        places = np.flatnonzero(np.all([present[key] for key in used], axis=0))
        importance = [float(self.outcome.global_weights[key]) for key in used]
        found = find_camps([self.personal[key][places] for key in used], importance) if places.size else []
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
            if 2 <= len(members) <= min(MOST_SUBGROUPS, len(counting) - 1):
                found[attribute] = {value: np.array(members[value]) for value in sorted(members)}
        return found

    def compare_by(self, attribute: str) -> list[Subgroup]:
        require_choice(attribute, self.groupings, "grouping column")
        return [self._subgroup(value, places) for value, places in self.groupings[attribute].items()]

    def _subgroup(self, name: str, members: Indices) -> Subgroup:
        panel = self.panel.subset(members)
        # A node that none of them answered must not be filled in with someone else's view.
        whole = answered_nodes(self.decision, panel) == self.nodes
        return Subgroup(name, members, _solved(self.decision, panel, self.aggregation) if whole else None)

    @cached_property
    def movement(self) -> dict[int, GroupAnalysis]:
        """By round number, the rounds that have a result. Empty unless there are two."""
        earlier = (GroupAnalysis(self.decision, [panel], self.aggregation) for panel in self.rounds[:-1])
        solved = {number: each for number, each in enumerate([*earlier, self], 1) if each.problem is None}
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
        return {
            name: self.outcome if name == self.aggregation else solve_group(self.decision, self.panel, name)
            for name in AGGREGATIONS
        }

    @property
    def consensus_note(self) -> str | None:
        value = self.overall_consensus
        return None if np.isnan(value) else f"Consensus is {consensus_band(value)} ({value:.0%})."

    @property
    def borrowed_note(self) -> str | None:
        """Names the nodes where the decision's own answers stand in for the group's."""
        names = [self.decision.labels[node.id] for node in asked(self.decision) if node not in self.nodes]
        if not names:
            return None
        return f"The group has no result for {in_words(names)}, so the decision's own answers are used there."

    @cached_property
    def findings(self) -> list[str]:
        """What a reader should know besides the winner, in sentences."""
        counting, winner = self.panel.counted, self.outcome.order[0]
        inconsistent = int((self.people.inconsistent & counting).sum())
        all_equal = int((self.people.all_equal & counting).sum())
        others = [
            f"the {AGGREGATIONS[name].lower()} puts {other.names[other.order[0]]} first"
            for name, other in self.by_aggregation.items()
            if other.scores.max() - other.scores[winner] > 1e-9
        ]
        sizes = [f"{len(camp.members):,}" for camp in self.camps]
        sentences = [
            self.borrowed_note,
            self.consensus_note,
            sizes and f"Opinion falls into {counted(len(sizes), 'camp')}, of {in_words(sizes)} people.",
            others and f"The winner depends on how people are combined: {in_words(others)}.",
            inconsistent
            and f"{inconsistent:,} of {self.size:,} gave conflicting answers "
            f"(consistency ratio over {THRESHOLD}).",
            all_equal and f"{all_equal:,} of {self.size:,} answered “equal” throughout.",
        ]
        return [sentence for sentence in sentences if isinstance(sentence, str)]


def _solved(decision: Decision, panel: Panel, aggregation: str) -> Outcome | None:
    analysis = GroupAnalysis(decision, [panel], aggregation)
    return None if analysis.problem else analysis.outcome
