"""The FILE argument and the reading options, which `solve`, `fit` and `report` share."""

import io
import math
import re
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ahp_core.cli.tables import printable
from ahp_core.errors import AHPError
from ahp_core.files import Options, Reading, read_all
from ahp_core.files.codings import CODINGS
from ahp_core.files.limits import MAX_BYTES, MEGABYTE
from ahp_core.files.model import TOP, Pair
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
        "of 9 or 17); position-17; or other, with --answer.",
    ),
    click.option(
        "--mirror",
        type=click.Choice(["upper", "lower"]),
        help="Which cell to trust where a pair's two cells are not reciprocal.",
    ),
    click.option(
        "--dates",
        type=click.Choice(["month-first", "day-first"]),
        help="Whether a fraction that became 3 February was typed as 2/3 or as 3/2.",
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
)


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE and the reading options. It receives the `Reading` as its first argument."""

    @wraps(command)
    def run(
        files: tuple[Path, ...],
        coding: str | None,
        mirror: str | None,
        dates: str | None,
        spellings: tuple[str, ...],
        answers: tuple[str, ...],
        columns: tuple[str, ...],
        items: str | None,
        people: bool,
        matrix: int | None,
        **others: Any,
    ) -> None:
        options = Options(
            coding=coding,
            mirror=mirror,
            dates=dates,
            spellings={name: item or name for name, _, item in (one.partition("=") for one in spellings)},
            answers=dict(map(_answer, answers)),
            columns=dict(map(_column, columns)),
            items=tuple(items.split(",")) if items else (),
            people=people,
            spots={matrix - 1: TOP} if matrix else {},
        )
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Names may hold letters that the terminal's encoding lacks.
            sys.stdout.reconfigure(errors="replace")
        try:
            command(_read(files, options), **others)
        except AHPError as error:
            raise AHPError(printable(str(error))) from error

    for parameter in reversed(_PARAMETERS):
        run = parameter(run)
    return run


def _read(paths: tuple[Path, ...], options: Options) -> Reading:
    files, room = [], MAX_BYTES
    for path in paths:
        with click.open_file(str(path), "rb") as file:
            data = file.read(room + 1)
        room -= len(data)
        if room < 0:
            raise AHPError(f"“{path.name}” goes past the limit of {MAX_BYTES // MEGABYTE} MB.")
        files.append(("" if path.name == "-" else path.name, data))
    if MAX_BYTES - room > MEGABYTE:
        click.echo(f"Reading {(MAX_BYTES - room) / MEGABYTE:.1f} MB…", err=True)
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
