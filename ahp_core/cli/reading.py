"""The FILE argument and the reading options, which `solve`, `fit` and `report` share."""

import math
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ahp_core.cli.tables import printable
from ahp_core.errors import AHPError
from ahp_core.files import Inspection, Options, Reading, inspect, read_all
from ahp_core.files.backup import most_bytes
from ahp_core.files.limits import MEGABYTE
from ahp_core.files.model import KINDS, TOP, Pair, Pointer, Region
from ahp_core.files.sources.sheet import column_letter, is_range
from ahp_core.files.values.codings import CODINGS
from ahp_core.files.values.dates import TYPINGS
from ahp_core.scale import parse_ratio

_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
_PARAMETERS = (
    click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE),
    click.option(
        "--coding",
        type=click.Choice(list(CODINGS)),
        metavar="CODING",
        help="What a survey's numbers mean: ratio (3 or 1/3); negative-left or negative-right (the item "
        "that -3 favours); steps-left or steps-right (the same, counted from 0); position (the box ticked, "
        "of 9 or 17, where box 1 favours the first item); position-right (it favours the second); "
        "position-17 and position-17-right; or other, with --answer.",
    ),
    click.option(
        "--mirror",
        type=click.Choice(["upper", "lower"]),
        help="Which cell to trust where a pair's two cells are not reciprocal.",
    ),
    click.option(
        "--dates",
        type=click.Choice(list(TYPINGS)),
        help="Whether a number that became 3 February was typed as 2/3, 3/2, 3.2 or 3.02.",
    ),
    click.option(
        "--item",
        "spellings",
        multiple=True,
        metavar="NAME[=ITEM]",
        help='The item that a misspelt name means, such as "Cots=Cost", or only a name that is right. '
        "Repeatable.",
    ),
    click.option(
        "--answer",
        "answers",
        multiple=True,
        metavar="WORDS=VALUE",
        help='The value of survey answers that hold these words, such as "much more=5". Repeatable.',
    ),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="COLUMN=PAIR",
        help='What a survey column asks, by heading or letter: "Q1=Van vs Bike" or "D=Van vs Bike wrt Cost". '
        "Repeatable.",
    ),
    click.option("--items", metavar="A,B,C", help="The items of a survey whose columns run A–B, A–C, B–C."),
    click.option("--people", is_flag=True, help="Read several matrices, sheets or files as one person each."),
    click.option(
        "--matrix", type=click.IntRange(1), metavar="N", help="Use only the Nth of several matrices."
    ),
    click.option(
        "--drop",
        "dropped",
        multiple=True,
        metavar="SHEET!RANGE",
        help='Leave out a sheet or some cells: "Raw", "Survey!7:9" or "B2:E5". Repeatable.',
    ),
    click.option(
        "--range",
        "pointed",
        multiple=True,
        metavar="SHEET!RANGE=KIND",
        help=f'Say what some cells are: {", ".join(KINDS)}. As in "Data!B2:E5=matrix" or '
        '"B9:D11=matrix wrt Cost". Repeatable.',
    ),
    click.option(
        "--cells",
        is_flag=True,
        help="Only print the cells with their addresses, to point at those of JSON, YAML or plain text.",
    ),
    click.option(
        "--name-column",
        metavar="COLUMN",
        help='The heading or letter of the column that names the people or the alternatives, or "" for none.',
    ),
    click.option("--hidden", type=click.Choice(["skip", "keep"]), help="Whether hidden rows count."),
    click.option("--skip-errors", is_flag=True, help="Count #REF! and other bad answers as unanswered."),
    click.option(
        "--repeats",
        type=click.Choice(["first", "last"]),
        help="Which row counts where a list answers a pair twice.",
    ),
    click.option(
        "--lower-better",
        metavar="A,B|none",
        help="The criteria of a score table on which a lower number is better.",
    ),
    click.option(
        "--decimal",
        type=click.Choice(["point", "comma"]),
        help="The decimal mark of a score table, if a number such as 980,000 leaves it open.",
    ),
)
# Every parameter above but the files and --cells.
_OPTION_NAMES = [
    "coding",
    "mirror",
    "dates",
    "spellings",
    "answers",
    "columns",
    "items",
    "people",
    "matrix",
    "dropped",
    "pointed",
    "name_column",
    "hidden",
    "skip_errors",
    "repeats",
    "lower_better",
    "decimal",
]


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE and the reading options. It receives the `Reading` as its first argument."""

    @wraps(command)
    def run(files: tuple[Path, ...], cells: bool, **others: Any) -> None:
        options = _options(**{name: others.pop(name) for name in _OPTION_NAMES})
        try:
            if cells:
                _print_cells(inspect(_contents(files), options))
            else:
                command(_read(_contents(files), options), **others)
        except AHPError as error:
            raise AHPError(printable(str(error))) from error

    for parameter in reversed(_PARAMETERS):
        run = parameter(run)
    return run


def _options(
    spellings: tuple[str, ...],
    answers: tuple[str, ...],
    columns: tuple[str, ...],
    items: str | None,
    matrix: int | None,
    dropped: tuple[str, ...],
    pointed: tuple[str, ...],
    lower_better: str | None,
    **as_given: Any,
) -> Options:
    lower = None if lower_better is None else tuple(filter(str.strip, lower_better.split(",")))
    return Options(
        spellings={name: item or name for name, _, item in (one.partition("=") for one in spellings)},
        answers=dict(map(_answer, answers)),
        columns=dict(map(_column, columns)),
        items=tuple(items.split(",")) if items else (),
        spots={matrix - 1: TOP} if matrix else {},
        dropped=tuple(map(_region, dropped)),
        pointed=tuple(map(_pointer, pointed)),
        lower_better=() if (lower_better or "").casefold() == "none" else lower,
        **as_given,
    )


def _region(given: str) -> Region:
    """A sheet that is named like a cell is written "Q1!"."""
    sheet, mark, cells = given.rpartition("!")
    if is_range(cells) or (mark and not cells):
        return Region(sheet.removeprefix("'").removesuffix("'"), cells)
    return Region(given)


def _pointer(given: str) -> Pointer:
    match = re.fullmatch(rf"(.*)=({'|'.join(KINDS)})(?: wrt (.+))?", given)
    if match is None:
        raise AHPError(
            f'--range takes cells and one of {", ".join(KINDS)}, such as "B2:E5=matrix", not “{given}”.'
        )
    return Pointer(_region(match[1]), match[2], match[3] or "")


def _contents(paths: tuple[Path, ...]) -> list[tuple[str, bytes]]:
    files, size = [], 0
    for path in paths:
        with click.open_file(str(path), "rb") as file:
            start = file.read(MEGABYTE)
            most = most_bytes(start, len(paths))
            data = start + file.read(max(most + 1 - size - len(start), 0))
        if (size := size + len(data)) > most:
            raise AHPError(f"“{path.name}” goes past the limit of {most // MEGABYTE} MB.")
        files.append(("" if path.name == "-" else path.name, data))
    if size > MEGABYTE:
        click.echo(f"Reading {size / MEGABYTE:.1f} MB…", err=True)
    return files


def _print_cells(found: Inspection) -> None:
    """Each filled row, with tabs between its cells."""
    if not found.sheets:
        raise found.problem or AHPError("This file states its own hierarchy, so it has no cells to point at.")
    for sheet in found.sheets:
        rows = [[str(line), *row] for line, row in enumerate(sheet.rows, 1) if any(row)]
        for row in [[sheet.key and f"{sheet.key}!", *map(column_letter, sheet.whole.columns)], *rows, []]:
            click.echo("\t".join(printable(" ".join(cell.split())) for cell in row))


def _read(files: list[tuple[str, bytes]], options: Options) -> Reading:
    reading = read_all(files, options)
    for note in reading.notes:
        click.echo(printable(f"Note: {note}"), err=True)
    return reading


def _answer(given: str) -> tuple[str, float]:
    words, _, value = given.rpartition("=")
    if not words:
        raise AHPError(f'--answer takes words and their value, such as "much more=5", not “{given}”.')
    return words, math.nan if value.strip() == "-" else parse_ratio(value)


def _column(given: str) -> tuple[str, Pair]:
    match = re.fullmatch(r"(.+?)=(.+?) vs (.+?)(?: wrt (.+))?", given)
    if match is None:
        raise AHPError(f'--column takes a column and its pair, such as "Q1=Van vs Bike", not “{given}”.')
    return match[1], Pair(*match.groups("")[1:])
