"""Fit on the Bayesian page, and a click among many nines, against a nine-item click on Judge."""

import statistics
import tempfile
from collections.abc import Iterator

import numpy as np
from playwright.sync_api import Browser

from ahp_core import Comparisons
from ahp_core.decision import Decision, from_comparisons
from ahp_core.pairs import differences
from ahp_core.scale import round_to_scale
from ahp_core.store import Store
from benchmarks.bench_clicks import our_click
from benchmarks.bench_results import wait_for_chart
from benchmarks.inputs import rng, single_matrix
from benchmarks.timing import Row
from tests.browser.harness import DESKTOP, Server, chromium

TURNS = 9


def _nine_items(spread: float, most: float) -> Decision:
    given = round_to_scale(rng.normal(differences(rng.normal(0, spread, 9)), 0.5)).clip(
        -np.log(most), np.log(most)
    )
    return from_comparisons(Comparisons(tuple("ABCDEFGHI"), given))


def _fit(browser: Browser, server: Server) -> float:
    page = browser.new_page(**DESKTOP)
    page.goto(f"{server.url}/bayes?d={Store(server.database_url).create(single_matrix(9)).key}")
    button = page.get_by_role("button", name="Fit logit and probit")
    button.wait_for()
    # Someone reads the page first, and Plotly loads meanwhile.
    page.wait_for_timeout(3000)
    seconds = wait_for_chart(page, button, "Logit traces")
    page.close()
    return seconds


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, Server(folder) as server:
        # They take turns, so that a busy machine slows them alike.
        turns = [
            (
                our_click(browser, server, _nine_items(0.7, 8), 16),
                our_click(browser, server, _nine_items(2, 9), 16),
                _fit(browser, server),
            )
            for _ in range(TURNS)
        ]
    click, nines, fit = map(statistics.median, zip(*turns, strict=True))
    yield Row("Click with nearly half the answers 9, against none", nines, click, 1 / 1.2)
    yield Row("Fit to three charts, 9 items, against that click", fit, click, 1 / 8)
