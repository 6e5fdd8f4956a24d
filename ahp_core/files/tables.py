"""The results as named tables, defined once for the terminal, CSV and the workbook."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.consistency import check_consistency
from ahp_core.decision import Outcome, Settings
from ahp_core.files.model import Matrix, matrices_of
from ahp_core.pairs import Floats
from ahp_core.priorities import METHODS, prioritize, shown_methods
from ahp_core.scale import rescale

Cell = str | int | float
JUDGMENTS = "Judgments"


@dataclass(frozen=True)
class Table:
    """Numbers are unrounded, and NaN where there is none."""

    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def result_tables(outcome: Outcome) -> list[Table]:
    matrices, settings = matrices_of(outcome.decision), outcome.decision.settings
    tables = [
        ranking_table(outcome),
        weights_table(outcome),
        methods_table(matrices, settings),
        consistency_table(matrices, settings),
        judgments_table(matrices),
    ]
    return [table for table in tables if table.rows]


def ranking_table(outcome: Outcome) -> Table:
    scores, chances = outcome.scores, outcome.certainty.chance_best
    rows: list[list[Cell]] = [
        [
            outcome.names[at],
            int((scores > scores[at] + 1e-9).sum()) + 1,
            float(scores[at]),
            float(chances[at]),
        ]
        for at in outcome.order
    ]
    ranked = "Alternative" if outcome.decision.alternatives else "Criterion"
    return Table("Ranking", [ranked, "Rank", "Score", "Chance of being first"], rows)


def weights_table(outcome: Outcome) -> Table:
    decision = outcome.decision
    rows: list[list[Cell]] = [
        [decision.labels[node.id], item.name, weight, weight * float(outcome.global_weights[node.id])]
        for node in decision.questioned
        for item, weight in zip(decision.items(node), outcome.local[node.id].tolist(), strict=True)
    ]
    return Table("Weights", ["Under", "Item", "Weight", "Share of the goal"], rows)


def weights_by_method(judged: Comparisons, settings: Settings) -> dict[str, Floats]:
    """The main methods and the chosen one. NaN while the answers do not connect the items."""
    if settings.scale != "saaty":
        judged = Comparisons(judged.items, rescale(judged.log_ratios, settings.scale))
    return {
        method: prioritize(judged, method).weights if judged.connected else np.full(judged.n, np.nan)
        for method in shown_methods(settings.method)
    }


def methods_table(matrices: Sequence[Matrix], settings: Settings) -> Table:
    rows: list[list[Cell]] = []
    for matrix in matrices:
        by_item = np.transpose(list(weights_by_method(matrix.judged, settings).values())).tolist()
        rows += [
            [matrix.name, item, *weights] for item, weights in zip(matrix.judged.items, by_item, strict=True)
        ]
    return Table(
        "Weights by method",
        ["Under", "Item", *(METHODS[name].label for name in shown_methods(settings.method))],
        rows,
    )


def consistency_table(matrices: Sequence[Matrix], settings: Settings) -> Table:
    rows: list[list[Cell]] = []
    for matrix in matrices:
        judged = matrix.judged
        if judged.connected:
            found = check_consistency(judged, settings.random_index)
            counts = [int(judged.answered.sum()), len(judged.pairs)]
            figures = map(float, (found.lambda_max, found.index, found.ratio))
            rows.append([matrix.name, found.random_index_source, *counts, *figures])
    return Table(
        "Consistency", ["Under", "Random index", "Answered", "Pairs", "Lambda max", "CI", "CR"], rows
    )


def judgments_table(matrices: Sequence[Matrix]) -> Table:
    """A list of pairs, which the reader takes in again."""
    rows: list[list[Cell]] = [
        [
            matrix.name,
            judged.items[i],
            judged.items[j],
            float(f"{math.exp(value):.15g}"),
            judged.describe(pair),
        ]
        for matrix in matrices
        for judged in [matrix.judged]
        for pair, ((i, j), value) in enumerate(zip(judged.pairs, judged.log_ratios.tolist(), strict=True))
        if not math.isnan(value)
    ]
    return Table(JUDGMENTS, ["Under", "First", "Second", "Ratio", "In words"], rows)
