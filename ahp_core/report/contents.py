"""The tables and charts that can be taken away from one result."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import plotly.graph_objects as go

from ahp_core.decision import Node, Outcome, sensitivity
from ahp_core.decision.local import as_given, as_scaled
from ahp_core.figures import ranking
from ahp_core.figures.group import group_figures
from ahp_core.figures.priorities import methods_chart, residual_chart
from ahp_core.figures.sensitivity import sensitivity_chart
from ahp_core.files.tables import Cell, Table, result_tables
from ahp_core.group import GroupAnalysis
from ahp_core.group.tables import GroupTable, group_tables
from ahp_core.report import findings


@dataclass(frozen=True)
class Contents:
    """`whose` completes "Based on …". A group's result is `pooled`; `analysis` shows its members."""

    outcome: Outcome
    whose: str | None = None
    pooled: bool = False
    analysis: GroupAnalysis | None = None

    def anonymous(self) -> "Contents":
        if self.analysis is None:
            return self
        rounds = [
            replace(panel, names=tuple(f"Participant {number + 1}" for number in range(len(panel.names))))
            for panel in self.analysis.rounds
        ]
        return replace(self, analysis=replace(self.analysis, rounds=rounds))

    @cached_property
    def flips(self) -> list[sensitivity.Flip]:
        return sensitivity.flips(self.outcome)

    @cached_property
    def paired(self) -> list[Node]:
        return findings.paired_nodes(self.outcome)

    @cached_property
    def group_tables(self) -> dict[str, GroupTable]:
        return group_tables(self.analysis) if self.analysis else {}

    @cached_property
    def group_charts(self) -> dict[str, go.Figure]:
        return group_figures(self.analysis) if self.analysis else {}

    def tables(self) -> list[Table]:
        """Unrounded, for spreadsheets."""
        outcome = self.outcome
        labels, names = outcome.decision.labels, outcome.names
        flips: list[list[Cell]] = [
            [labels[flip.criterion.id], names[flip.winner], flip.current, flip.threshold]
            for flip in self.flips
        ]
        tables = [
            *(table for table in result_tables(outcome) if not (self.pooled and table.name == "Consistency")),
            Table(
                "Weights that flip the winner", ["Criterion", "New winner", "Weight now", "Flips at"], flips
            ),
            Table("Answers that matter most", *findings.influence_table(outcome)),
            *(Table(table.title, table.header, table.rows) for table in self.group_tables.values()),
        ]
        return [table for table in tables if table.rows]

    def charts(self) -> dict[str, Callable[[], go.Figure]]:
        """By title. Each is drawn only when it is called."""
        outcome, decision = self.outcome, self.outcome.decision
        charts: dict[str, Callable[[], go.Figure]] = {"Ranking": partial(ranking.ranking_chart, outcome)}
        if decision.alternatives and decision.goal.children:
            charts["What each criterion contributes"] = partial(ranking.contribution_chart, outcome)
        charts["Chance of each place"] = partial(ranking.rank_chart, outcome)
        charts["Chance that the row beats the column"] = partial(ranking.head_to_head_chart, outcome)
        for criterion in sensitivity.adjustable(outcome):
            charts[f"Sensitivity to {decision.labels[criterion.id]}"] = partial(
                sensitivity_chart, outcome, criterion
            )
        for node in self.paired:
            label = decision.labels[node.id]
            charts[f"Priorities by method: {label}"] = partial(methods_chart, as_scaled(decision, node))
            charts[f"Residual map: {label}"] = partial(residual_chart, as_given(decision, node))
        return charts | {title: partial(go.Figure, chart) for title, chart in self.group_charts.items()}
