"""The `ahp` command. Each subcommand is the `command` of the module with its name."""

import atexit
import builtins
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from ahp_core import __version__
from ahp_core.errors import AHPError

COMMANDS = ("serve", "solve", "fit", "report", "reproduce", "list")


class _Commands(click.Group):
    """Imports only the subcommand that runs, so that none waits for another's libraries."""

    def list_commands(self, ctx: click.Context) -> builtins.list[str]:
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        # Libraries and large files make many objects that last, so collect garbage seldom, and not at exit.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        for stream in (sys.stdout, sys.stderr):
            # Windows gives a pipe or a file an encoding that lacks most names' letters.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except AHPError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """The Analytic Hierarchy Process, in a browser or from files."""
