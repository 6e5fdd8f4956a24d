"""`ahp fit`: Bayesian priorities for the matrices in a file."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import click

from ahp_core.bayes import ENGINES, MODELS, FitOptions, Posterior, fit_converged, tables
from ahp_core.bayes.counts import EVIDENCE_WEIGHT
from ahp_core.bayes.options import CHAINS, COMPARED, DRAWS, SEED
from ahp_core.bayes.summaries import LEVEL, check_level
from ahp_core.cli.reading import reads_files
from ahp_core.cli.tables import format_table, printable
from ahp_core.decision.local import as_scaled
from ahp_core.errors import AHPError
from ahp_core.files import Matrix, Reading
from ahp_core.group.panel import as_answered_by, asked
from ahp_core.names import in_words, name_key

_BAR_STEPS = 100


@click.command(context_settings={"show_default": True})
@reads_files
@click.option(
    "--model",
    "models",
    type=click.Choice(list(MODELS)),
    multiple=True,
    default=COMPARED,
    help="Repeatable. The last two run in PyMC, which first compiles for up to a minute.",
)
@click.option("--engine", type=click.Choice(list(ENGINES)), help="By default, direct where the model has it.")
@click.option("--draws", default=DRAWS, help="For each chain. A fit that has not converged gets more.")
@click.option("--chains", default=CHAINS, help="Independent runs, which the diagnostics compare.")
@click.option("--seed", default=SEED, help="The same seed gives the same result.")
@click.option("--level", default=LEVEL, help="The probability in each interval.")
@click.option(
    "--evidence-weight",
    default=EVIDENCE_WEIGHT,
    show_default="5/9",
    help="Votes for each unit of a ratio, in the logit and probit models. More narrows the intervals.",
)
@click.option("--node", metavar="NAME", help="Fit only this criterion's matrix, or the goal's.")
@click.option("--person", metavar="NAME", help="Fit one respondent's answers, not the group's.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of tables.")
def command(
    reading: Reading,
    models: tuple[str, ...],
    level: float,
    node: str | None,
    person: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Fit Bayesian models to the judgments in FILE.

    Prints each priority with its interval, the differences between priorities, and convergence checks.
    Logit and probit are Hahn's (2004) models. To decide something, read judgment-error: only its intervals
    widen when the judgments contradict each other.

    \b
      ahp fit matrix.csv
      ahp fit decision.json --node Cost --model robust-error
      ahp fit survey.csv --person "Respondent 3" --model probit --json
    """
    check_level(level)
    options = [FitOptions(model, **settings) for model in dict.fromkeys(models)]
    whose, matrices = _answers(reading, person)
    if node is not None:
        matrices = [matrices[_find(node, [matrix.name for matrix in matrices], "matrix")]]
    fits = _fit_all(matrices, options)
    if as_json:
        records = [{"name": name} | _record(posterior, level) for name, posterior in fits]
        click.echo(json.dumps({"answers": whose, "level": level, "fits": records}, indent=2))
    else:
        sections = [_section(name, posterior, level) for name, posterior in fits]
        click.echo(printable("\n\n\n".join([f"Based on {whose}.", *sections])))


def _find(name: str, names: Sequence[str], what: str) -> int:
    keys = [name_key(each) for each in names]
    if name_key(name) not in keys:
        raise AHPError(f"There is no {what} called “{name}”. The file has {in_words(names, most=12)}.")
    return keys.index(name_key(name))


def _answers(reading: Reading, person: str | None) -> tuple[str, list[Matrix]]:
    if person is not None and not reading.rounds:
        raise AHPError("--person needs a file with several people's answers.")
    whose = "the group's answers" if reading.rounds else "the answers in the file"
    if reading.decision is None:
        return whose, list(reading.loose)
    if person is None:
        decision = reading.pooled()
    else:
        panel = reading.rounds[-1]
        place = _find(person, panel.names, "person")
        whose, decision = (
            f"the answers of {panel.names[place]}",
            as_answered_by(reading.decision, panel, place),
        )
    if not asked(decision):
        raise AHPError("Nothing in the file is compared in pairs, so there is nothing to fit.")
    return whose, [Matrix(decision.labels[node.id], as_scaled(decision, node)) for node in asked(decision)]


def _fit_all(matrices: Sequence[Matrix], options: Sequence[FitOptions]) -> list[tuple[str, Posterior]]:
    for matrix in matrices:
        try:
            matrix.judged.require_connected()
        except AHPError as error:
            advice = " Use --node to fit another matrix." if len(matrices) > 1 else ""
            raise AHPError(f"“{matrix.name}” is unfinished. {error}{advice}") from error
    work = [(matrix, each) for matrix in matrices for each in options]
    for matrix, each in work:
        each.check(matrix.judged)
    if any(each.engine == "pymc" for each in options):
        click.echo("PyMC compiles each model first, which can take a minute.", err=True)
    steps, hidden = len(work) * _BAR_STEPS, not sys.stderr.isatty()
    with click.progressbar(
        length=steps, label="Fitting", show_eta=False, file=sys.stderr, hidden=hidden
    ) as bar:

        def advance(done: int, share: float) -> None:
            bar.update(max(int((done + share) * _BAR_STEPS) - bar.pos, 0))

        fits = [
            (matrix.name, fit_converged(matrix.judged, each, partial(advance, done)))
            for done, (matrix, each) in enumerate(work)
        ]
        advance(len(work), 0)
    return fits


def _record(posterior: Posterior, level: float) -> dict[str, Any]:
    return asdict(posterior.options) | {
        "priorities": tables.priority_rows(posterior, level),
        "differences": tables.difference_rows(posterior, level),
        "judgments": tables.trust_rows(posterior),
        "mad": posterior.mad,
        "kappa": posterior.kappa,
        "conclusion": posterior.conclusion(level),
    }


def _section(name: str, posterior: Posterior, level: float) -> str:
    shown = (
        tables.priority_table(posterior, level),
        tables.difference_table(posterior, level),
        tables.discount_table(posterior),
    )
    return "\n\n".join(
        [
            f"{name}: {posterior.label.lower()} model\n{posterior.conclusion(level)}",
            *(format_table(*table) for table in shown if table.rows),
            f"From the eigenvector: MAD {posterior.mad:.4f}, κ {posterior.kappa:z.4f}.\n"
            + tables.describe_run(posterior),
        ]
    )
