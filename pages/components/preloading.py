"""What the server and the browser do while idle, so that no page's first visitor waits for it."""

import gc
import json
import pkgutil
import sys
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path

import streamlit as st

from ahp_core.bayes import fit
from ahp_core.bayes.options import COMPARED
from pages import components
from pages.components import live

# What the core imports only when it is first needed, to keep commands quick. PyMC has a process of its own.
_ON_DEMAND = ("scipy.special", "scipy.optimize", "chardet", "clevercsv", "segno")
# Streamlit fetches a widget's script only when a page first shows one.
_WIDGETS = ("Button", "DownloadButton", "Multiselect", "PageLink", "Selectbox")
_QUIET_SECONDS = 1.0

_running: set[int] = set()
_last_run = time.monotonic()


@contextmanager
def busy() -> Iterator[None]:
    """Marks a page's run. An import competes for the interpreter, so none starts until all are over."""
    global _last_run
    _running.add(threading.get_ident())
    try:
        yield
    finally:
        _last_run = time.monotonic()
        _running.discard(threading.get_ident())


def _wait_until_idle() -> None:
    while _running or time.monotonic() - _last_run < _QUIET_SECONDS:
        time.sleep(0.1)


def _preload() -> None:
    own = pkgutil.walk_packages(components.__path__, f"{components.__name__}.")
    _wait_until_idle()
    for name in (*(module.name for module in own), *_ON_DEMAND):
        _wait_until_idle()
        import_module(name)
    for name in live.templates.list_templates():
        _wait_until_idle()
        live.templates.get_template(name)
    _wait_until_idle()
    for_the_browser()
    _spare_from_collection()


def _spare_from_collection() -> None:
    """A full collection would walk every imported module, and stall all requests meanwhile."""
    gc.collect()
    gc.freeze()


@cache
def for_the_browser() -> str:
    """What static/preloading.js loads and draws, as JSON. Building it prepares Plotly on this side too."""
    from ahp_core.decision import solve
    from ahp_core.examples import classics
    from ahp_core.figures import posterior, posterior_densities, ranking, sensitivity

    outcome = solve(classics.house())
    criteria = outcome.decision.comparisons(outcome.decision.goal)
    fits = [fit(criteria, model) for model in COMPARED]
    figures = [
        ranking.ranking_chart(outcome),
        ranking.contribution_chart(outcome),
        posterior_densities.priority_densities(fits),
        posterior.chain_traces(fits[0]),
        sensitivity.sensitivity_chart(outcome, outcome.decision.leaves[0]),
        ranking.rank_chart(outcome),
    ]
    static = Path(st.__file__).with_name("static")
    scripts = [path for name in _WIDGETS for path in static.glob(f"static/js/{name}.*.js")]
    return json.dumps(
        {
            "scripts": [path.relative_to(static).as_posix() for path in scripts],
            "figures": [json.loads(figure.to_json()) for figure in figures],
        }
    )


@asynccontextmanager
async def while_serving(app: object) -> AsyncIterator[None]:
    global _last_run
    # A browser that opens with the server gets its first page before any of this.
    _last_run = time.monotonic() + 3 * _QUIET_SECONDS
    _spare_from_collection()
    # A phone's answer changes threads some twenty times, and would wait 5 ms at each behind a long sum.
    sys.setswitchinterval(0.0005)
    threading.Thread(target=_preload, name="preloading", daemon=True).start()
    yield
