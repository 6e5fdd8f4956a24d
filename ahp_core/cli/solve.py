"""`ahp solve`: priorities and consistency from a file."""

import json
import math
from dataclasses import replace
from typing import Any

import click

from ahp_core.cli.reading import reads_files
from ahp_core.cli.tables import format_table, printable
from ahp_core.consistency import RANDOM_INDICES, THRESHOLD, check_consistency
from ahp_core.decision import Decision, Outcome, Settings
from ahp_core.decision.edits import configure
from ahp_core.decision.synthesis import SYNTHESES
from ahp_core.errors import AHPError
from ahp_core.files import Matrix, Reading
from ahp_core.files.tables import (
    Cell,
    Table,
    consistency_table,
    methods_table,
    ranking_table,
    weights_by_method,
    weights_table,
)
from ahp_core.group.outcome import AGGREGATIONS
from ahp_core.group.panel import Panel, answered_nodes
from ahp_core.group.people import check_people
from ahp_core.names import counted
from ahp_core.priorities import METHODS


@click.command("solve")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, unrounded, in place of tables.")
@click.option(
    "--mode", type=click.Choice(list(SYNTHESES)), help="How criteria are combined. [default: distributive]"
)
@click.option(
    "--method", type=click.Choice(list(METHODS)), help="The weights to rank by. [default: eigenvector]"
)
@click.option(
    "--random-index",
    type=click.Choice(list(RANDOM_INDICES)),
    metavar="TABLE",
    help=f"The table behind CR: {', '.join(RANDOM_INDICES)}. [default: saaty1980]",
)
@click.option(
    "--aggregation",
    type=click.Choice(list(AGGREGATIONS)),
    default="judgments",
    show_default=True,
    help="What of a group's is averaged for the ranking. R ahp averages priorities.",
)
@reads_files
def command(
    reading: Reading,
    as_json: bool,
    mode: str | None,
    method: str | None,
    random_index: str | None,
    aggregation: str,
) -> None:
    """Print the priorities and consistency of the judgments in FILE.

    FILE holds matrices, a list of pairs, a questionnaire or a survey (CSV, TSV, XLSX, XLS or ODS), an R ahp
    model, an AHP-OS project or a decision file, whose own settings are then the defaults. Use - for standard
    input. Several files are read together.

    \b
    ahp solve matrix.csv
    ahp solve survey.xlsx --coding negative-left --json
    ahp solve returned/*.xlsx
    """
    given = {"synthesis": mode, "method": method, "random_index": random_index}
    chosen = {name: value for name, value in given.items() if value}
    if reading.decision:
        reading = replace(reading, decision=configure(reading.decision, **chosen))
    settings = reading.decision.settings if reading.decision else Settings(**chosen)
    outcome, unfinished = _outcome(reading, aggregation)
    if as_json:
        click.echo(json.dumps(_as_data(reading, settings, outcome, unfinished), allow_nan=False))
    else:
        click.echo(printable("\n\n".join([*_sections(reading, settings, outcome), *unfinished])))


def _outcome(reading: Reading, aggregation: str) -> tuple[Outcome | None, list[str]]:
    """The result, or what is left to judge. With nothing at all to show, that is a refusal."""
    unfinished = []
    try:
        if reading.decision:
            return reading.outcome(aggregation), []
    except AHPError as error:
        unfinished.append(str(error))
    for matrix in () if reading.decision else reading.matrices:
        try:
            matrix.judged.require_connected()
        except AHPError as error:
            unfinished.append(f"“{matrix.name}” is unfinished. {error}")
    weighted = reading.decision and (reading.decision.values or reading.decision.ratings)
    if not weighted and not any(matrix.judged.connected for matrix in reading.matrices):
        raise AHPError("\n".join(unfinished))
    return None, unfinished


def _as_data(
    reading: Reading, settings: Settings, outcome: Outcome | None, unfinished: list[str]
) -> dict[str, Any]:
    ranks = outcome and outcome.decision.alternatives
    return {
        "matrices": [
            _matrix_data(matrix, settings) for matrix in reading.matrices if matrix.judged.connected
        ],
        "alternatives": dict(zip(outcome.names, outcome.scores.tolist(), strict=True))
        if outcome and ranks
        else None,
        "mode": settings.synthesis,
        "method": settings.method,
        "respondents": len(reading.rounds[-1].names) if reading.rounds else None,
        "unfinished": [line for message in unfinished for line in message.splitlines()],
    }


def _matrix_data(matrix: Matrix, settings: Settings) -> dict[str, Any]:
    found = check_consistency(matrix.judged, settings.random_index)
    return {
        "name": matrix.name,
        "items": matrix.judged.items,
        "weights": {
            name: weights.tolist() for name, weights in weights_by_method(matrix.judged, settings).items()
        },
        "lambda_max": float(found.lambda_max),
        "cr": None if math.isnan(found.ratio) else float(found.ratio),
        "random_index": found.random_index_source,
    }


def _sections(reading: Reading, settings: Settings, outcome: Outcome | None) -> list[str]:
    matrices = [matrix for matrix in reading.matrices if matrix.judged.connected]
    sections, tables = [], [methods_table(matrices, settings), consistency_table(matrices, settings)]
    if outcome:
        sections += [outcome.headline, *filter(None, [outcome.synthesis_note])]
        several = len(outcome.decision.questioned) > 1
        tables = [ranking_table(outcome), *([weights_table(outcome)] if several else []), *tables]
    elif reading.decision is None:
        sections.append(
            f"These {len(reading.matrices)} matrices form no hierarchy, so each stands alone. "
            "If they are different people's answers, add --people."
        )
    sections += [_formatted(table) for table in tables if table.rows]
    if reading.decision and reading.rounds:
        return [*sections, _people_summary(reading.decision, reading.rounds[-1])]
    if len(matrices) == 1:
        sections.append(check_consistency(matrices[0].judged, settings.random_index).verdict)
    return sections


def _people_summary(decision: Decision, panel: Panel) -> str:
    """Pooling hides contradictions, so the group's CR says little."""
    ratios = check_people(decision, panel).ratios
    lines = [f"These are the group's results, from {counted(int(panel.counted.sum()), 'respondent')}."]
    for node in answered_nodes(decision, panel):
        voters = panel.voters(node.id)
        # Two items have no CR to test.
        over = (voters & (ratios.get(node.id, 0) > THRESHOLD)).sum()
        count = f"{over:,} of {voters.sum():,}"
        lines.append(f"Under {decision.labels[node.id]}, {count} have a CR above {THRESHOLD}.")
    return "\n".join(lines)


def _formatted(table: Table) -> str:
    def shown(cell: Cell) -> str:
        return ("–" if math.isnan(cell) else f"{cell:.4f}") if isinstance(cell, float) else str(cell)

    # A column that names the one and only matrix in every row says nothing.
    skip = int(table.header[0] == "Under" and len({row[0] for row in table.rows}) == 1)
    rows = [list(map(shown, row[skip:])) for row in table.rows]
    text_columns = sum(isinstance(cell, str) for cell in table.rows[0][skip:])
    return f"{table.name}\n{format_table(table.header[skip:], rows, text_columns)}"
