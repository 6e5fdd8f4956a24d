"""A group analysis as plain tables, for the page, the report and the workbook alike."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ahp_core.consistency import THRESHOLD
from ahp_core.decision import Outcome
from ahp_core.group.analysis import GroupAnalysis, Subgroup
from ahp_core.group.consensus import consensus_band
from ahp_core.group.outcome import AGGREGATIONS

Cell = str | float
# A column's heading, and the format of its numbers. Text has an empty format.
Column = tuple[str, str]
_SHARE, _ROUGH_SHARE, _COUNT, _RATIO = ".1%", ".0%", ",.0f", ".3f"
_MOST_SCORE_COLUMNS = 30


@dataclass(frozen=True)
class GroupTable:
    """`rows` hold text and unrounded numbers, with NaN for a blank. `note` says how to read them."""

    title: str
    note: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]

    @property
    def header(self) -> list[str]:
        return [heading for heading, _ in self.columns]

    @property
    def text_columns(self) -> int:
        """How many columns of text come before the first of numbers."""
        return next(index for index, (_, pattern) in enumerate(self.columns) if pattern)

    def formatted(self, most: int | None = None) -> list[list[str]]:
        return [
            [
                cell if isinstance(cell, str) else "–" if math.isnan(cell) else format(cell, pattern)
                for cell, (_, pattern) in zip(row, self.columns, strict=True)
            ]
            for row in self.rows[:most]
        ]


def group_tables(analysis: GroupAnalysis) -> dict[str, GroupTable]:
    """Every table that has something to say, by title. "People" names individuals; no other does."""
    tables = [
        aggregation_table(analysis),
        consensus_table(analysis),
        agenda_table(analysis),
        subgroup_table(analysis, "Camps", analysis.camps),
        *(subgroup_table(analysis, f"By {name}", analysis.compare_by(name)) for name in analysis.groupings),
        movement_table(analysis),
        people_table(analysis),
    ]
    return {table.title: table for table in tables if table.rows}


def aggregation_table(analysis: GroupAnalysis) -> GroupTable:
    outcome = analysis.outcome
    columns = [*(each.scores for each in analysis.by_aggregation.values()), analysis.first_choices]
    return GroupTable(
        "Ways of combining people",
        "Scores under each way. “First choice of” is the share of people whose own answers put it on top.",
        [
            ("Name", ""),
            *((label, _SHARE) for label in AGGREGATIONS.values()),
            ("First choice of", _ROUGH_SHARE),
        ],
        [[outcome.names[index], *(float(column[index]) for column in columns)] for index in outcome.order],
    )


def consensus_table(analysis: GroupAnalysis) -> GroupTable:
    def rows() -> Iterator[list[Cell]]:
        for node_id, value in analysis.consensus.items():
            voters = analysis.panel.voters(node_id)
            ratios = analysis.people.ratios.get(node_id, np.full(len(voters), np.nan))[voters]
            ratios = ratios[~np.isnan(ratios)]
            quality = (
                [float(np.median(ratios)), float((ratios > THRESHOLD).sum())] if ratios.size else [np.nan] * 2
            )
            yield [
                analysis.decision.labels[node_id],
                consensus_band(value),
                value,
                float(voters.sum()),
                *quality,
            ]

    columns = [("Under", ""), ("Consensus", ""), ("S*", _ROUGH_SHARE), ("People", _COUNT)]
    return GroupTable(
        "Consensus and consistency",
        "S* is 100% when all have the same weights. "
        "The consistency ratio (CR) is each person's own, since averaging hides contradictions.",
        [*columns, ("Median CR", _RATIO), (f"People over {THRESHOLD}", _COUNT)],
        list(rows()),
    )


def agenda_table(analysis: GroupAnalysis) -> GroupTable:
    labels = analysis.decision.labels
    return GroupTable(
        "Discussion agenda",
        "The contested pairs that matter most. “At stake” is how far a score moves between the two sides.",
        [
            *((heading, "") for heading in ("Under", "First", "Second", "Could put first")),
            *((heading, _ROUGH_SHARE) for heading in ("For first", "Equal", "For second")),
            ("At stake", _SHARE),
        ],
        [
            [
                labels[topic.node_id],
                topic.first,
                topic.second,
                topic.new_winner or "–",
                *topic.sides,
                topic.at_stake,
            ]
            for topic in analysis.agenda
        ],
    )


def _score_columns(outcome: Outcome) -> tuple[list[int], list[Column]]:
    shown = outcome.order[:_MOST_SCORE_COLUMNS]
    return shown, [(outcome.names[index], _SHARE) for index in shown]


def subgroup_table(analysis: GroupAnalysis, title: str, subgroups: Sequence[Subgroup]) -> GroupTable:
    shown, columns = _score_columns(analysis.outcome)

    def row(subgroup: Subgroup) -> list[Cell]:
        outcome, size = subgroup.outcome, len(subgroup.members)
        if outcome is None:
            return [subgroup.name, "too few answers", size, *[np.nan] * len(shown)]
        return [subgroup.name, outcome.names[outcome.order[0]], size, *outcome.scores[shown].tolist()]

    return GroupTable(
        title,
        "Each group's scores from its own answers.",
        [("Group", ""), ("Puts first", ""), ("People", _COUNT), *columns],
        [row(subgroup) for subgroup in subgroups],
    )


def movement_table(analysis: GroupAnalysis) -> GroupTable:
    shown, columns = _score_columns(analysis.outcome)
    return GroupTable(
        "How opinion moved",
        "The group's scores and consensus in each round.",
        [("Round", ""), ("People", _COUNT), ("Consensus", _ROUGH_SHARE), *columns],
        [
            [f"Round {number}", each.size, each.overall_consensus, *each.outcome.scores[shown].tolist()]
            for number, each in analysis.movement.items()
        ],
    )


def people_table(analysis: GroupAnalysis) -> GroupTable:
    panel, people = analysis.panel, analysis.people
    shown, columns = _score_columns(analysis.outcome)
    camps = {place: camp.name for camp in analysis.camps for place in camp.members.tolist()}
    numbers = np.column_stack(
        [
            panel.weights,
            people.answered / people.questions,
            people.worst_ratio,
            analysis.personal_scores[:, shown],
        ]
    )
    return GroupTable(
        "People",
        "Each person's completeness, highest consistency ratio (CR) and own scores. "
        "A weight of 0 leaves a person out.",
        [
            *((heading, "") for heading in ("Name", "Remark", "Camp")),
            *[("Weight", "g"), ("Answered", _ROUGH_SHARE), ("Highest CR", _RATIO), *columns],
        ],
        [
            [name, people.remark(place), camps.get(place, ""), *row]
            for place, (name, row) in enumerate(zip(panel.names, numbers.tolist(), strict=True))
        ],
    )
