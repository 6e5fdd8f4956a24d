"""Opening Results and its tabs in Chromium, against a nine-item click on Judge in the same run."""

import statistics
import tempfile
from collections.abc import Iterator

from playwright.sync_api import Locator, Page

from ahp_core.store import Store
from benchmarks.bench_clicks import our_click
from benchmarks.inputs import hierarchy, single_matrix
from benchmarks.timing import Row
from tests.browser.harness import DESKTOP, Server, chromium

VISITS = 10
# Resolves with the milliseconds from the next mouse release to the first frame that shows all the charts.
_WATCH = """(title) => {
  const drawn = () => document.querySelector(`.chart[aria-label^="${title}"]`)
    && !document.querySelector(".chart-plot:not([hidden]):not(:has(.trace, td))");
  window.waited = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
    const check = () => (drawn() ? resolve(performance.now() - timeStamp) : requestAnimationFrame(check));
    check();
  }, { once: true, capture: true }));
}"""
# By the start of the title of the tab's last chart.
_TABS = {"How sure": "Chance that the row", "What would change it": "S", "Why": "What each criterion"}


def wait_for_chart(page: Page, control: Locator, title: str) -> float:
    page.wait_for_timeout(700)
    page.evaluate(_WATCH, title)
    control.click()
    return page.evaluate("window.waited") / 1000


def _visit(page: Page, tabs: int) -> dict[str, float]:
    """From Judge to Results, through so many of its tabs, and back."""
    page.locator("#priorities").wait_for()
    last = _TABS["Why"] if tabs == len(_TABS) else "Ranking"
    times = {"open Results": wait_for_chart(page, page.get_by_role("link", name="Results").first, last)}
    for tab, title in list(_TABS.items())[:tabs]:
        times[tab] = wait_for_chart(page, page.get_by_role("tab", name=tab), title)
    page.get_by_role("tab", name="Why").click()
    page.wait_for_timeout(700)
    page.get_by_role("link", name="Judge").first.click()
    return times


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, Server(folder) as server:
        for name, decision in {
            "9 items": single_matrix(9),
            "30 criteria × 10": hierarchy((5, 6), 10),
        }.items():
            page = browser.new_page(**DESKTOP)
            page.goto(f"{server.url}/?d={Store(server.database_url).create(decision).key}")
            # Server and browser load what later pages need only while they are idle.
            page.wait_for_timeout(10_000)
            clicks, visits = [], []
            # Clicks and visits take turns, so that a busy machine slows them alike.
            for _ in range(VISITS):
                clicks.append(our_click(browser, server, single_matrix(9), 12))
                visits.append(_visit(page, 3 if decision.alternatives else 1))
            page.close()
            click = statistics.median(clicks)
            yield Row(f"{name}: open Results for the first time", visits[0]["open Results"], click, 0.25)
            for step in visits[0]:
                yield Row(
                    f"{name}: {step}", statistics.median(visit[step] for visit in visits[1:]), click, 0.25
                )
