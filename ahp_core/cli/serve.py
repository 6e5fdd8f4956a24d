"""`ahp serve`: start the dashboard."""

import os
import subprocess
import sys
from pathlib import Path

import click

_PACKAGE = Path(__file__).parent.parent


def app_script() -> Path:
    """The copy inside an installed wheel or, in a checkout, the one at its top."""
    packaged = _PACKAGE / "dashboard" / "app.py"
    return packaged if packaged.exists() else _PACKAGE.parent / "app.py"


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free port.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser window.")
def command(port: int | None, no_browser: bool) -> None:
    """Open the dashboard in a browser."""
    arguments = [sys.executable, "-m", "streamlit", "run", str(app_script())]
    if port:
        arguments.append(f"--server.port={port}")
    if no_browser:
        arguments.append("--server.headless=true")
    if os.name == "nt":
        sys.exit(subprocess.call(arguments))
    # Becoming the server lets signals reach it and leaves no process behind.
    os.execv(sys.executable, arguments)
