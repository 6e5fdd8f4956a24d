"""`ahp report`: a report, workbook or decision file from a file of judgments."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from ahp_core.bayes.options import SEED
from ahp_core.cli.reading import reads_files
from ahp_core.decision.edits import configure
from ahp_core.decision.synthesis import SYNTHESES
from ahp_core.errors import AHPError
from ahp_core.files import Reading
from ahp_core.files.csv_export import write_csv_archive
from ahp_core.files.decision_file import write_decision
from ahp_core.files.workbook import write_questionnaire, write_workbook
from ahp_core.group import GroupAnalysis
from ahp_core.group.panel import answered_nodes
from ahp_core.report.contents import Contents
from ahp_core.report.document import write_report


@click.command("report")
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. It is an HTML report unless it ends in .xlsx (workbook), .zip (a CSV for each "
    "table) or .json (decision file).",
)
@click.option(
    "--mode", type=click.Choice(list(SYNTHESES)), help="How criteria are combined. [default: distributive]"
)
@click.option(
    "--seed", type=click.IntRange(0), default=SEED, show_default=True, help="For the Bayesian comparison."
)
@click.option("--names", is_flag=True, help="Name a survey's respondents in the HTML report.")
@click.option("--blank", is_flag=True, help="Write a blank questionnaire workbook to send round.")
@reads_files
def command(reading: Reading, output: Path, mode: str | None, seed: int, names: bool, blank: bool) -> None:
    """Write a self-contained report on the judgments in FILE.

    \b
    ahp report decision.json -o report.html
    ahp report survey.csv --coding negative-left -o results.xlsx
    ahp report decision.json --blank -o questionnaire.xlsx
    """
    if output.exists() and any(
        output.samefile(path) for path in click.get_current_context().params["files"] if path.exists()
    ):
        raise AHPError(f"“{output.name}” is the file being read. Choose another name for the output.")
    decision = configure(reading.decision or reading.pooled(), **({"synthesis": mode} if mode else {}))
    reading = replace(reading, decision=decision)

    def contents() -> Contents:
        if reading.rounds and answered_nodes(decision, reading.rounds[-1]):
            analysis = GroupAnalysis(decision, reading.rounds)
            return Contents(analysis.outcome, analysis.label, True, analysis)
        return Contents(reading.outcome())

    def html() -> bytes:
        found = contents()
        click.echo("Fitting the Bayesian models…", err=True)
        return write_report(found if names else found.anonymous(), seed=seed).encode()

    writers: dict[str, Callable[[], bytes]] = {
        ".xlsx": lambda: write_workbook(decision, reading.rounds, contents().tables()),
        ".zip": lambda: write_csv_archive(contents().tables()),
        ".json": lambda: write_decision(decision, reading.rounds),
    }
    suffix = output.suffix.lower()
    if suffix == ".pdf":
        raise AHPError("For a PDF, write an .html report and print it from a browser.")
    if blank and suffix != ".xlsx":
        raise AHPError("A questionnaire is a workbook, so its name must end in .xlsx.")
    data = write_questionnaire(decision) if blank else writers.get(suffix, html)()
    try:
        output.write_bytes(data)
    except OSError as error:
        raise AHPError(f"“{output}” cannot be written: {error.strerror}.") from error
    click.echo(f"Wrote {output}", err=True)
