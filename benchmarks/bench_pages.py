"""Every other page in Chromium: from the click until the page has finished, on a warm server."""

import tempfile
import time
from collections.abc import Callable, Iterator
from statistics import median

import psutil
from playwright.sync_api import Browser, Locator, Page

from ahp_core.decision import Decision
from ahp_core.store import Store
from benchmarks.inputs import hierarchy, single_matrix, survey_csv
from benchmarks.timing import Row
from pages.components.lessons.course import LESSONS
from pages.components.session import BROWSER_COOKIE
from tests.browser.harness import DESKTOP, Server, chromium

# Playwright's own waits look again at ever longer intervals, which would round the times up.
_IDLE = "() => document.querySelector('[data-testid=stApp]').dataset.testScriptState === 'notRunning'"


def _timed(page: Page, act: Callable[[], object], ready: Locator) -> float:
    page.wait_for_timeout(500)
    started = time.perf_counter()
    act()
    while not ready.first.is_visible():
        if time.perf_counter() - started > 120:
            raise TimeoutError(ready)
        time.sleep(0.01)
    page.wait_for_function(_IDLE)
    return time.perf_counter() - started


def _click(page: Page, role: str, name: str, ready: Locator) -> float:
    control = page.get_by_role(role, name=name).first
    control.wait_for()
    return _timed(page, control.click, ready)


def _fit(page: Page) -> float:
    return _click(page, "button", "Fit logit and probit", page.locator(".js-plotly-plot .js-line"))


def _tour(page: Page, name: str) -> Iterator[Row]:
    """From any page of an open decision, through all that follow judging."""
    page.get_by_role("link", name="Set up").click()
    yield Row(f"{name}: Results", _click(page, "link", "Results", page.locator(".chart-bars")))
    seconds = _click(page, "tab", "What would change it", page.get_by_text("answers that matter most"))
    yield Row(f"{name}: What would change it", seconds)
    page.get_by_role("link", name="Bayesian").click()
    yield Row(f"{name}: three Bayesian fits", _fit(page))
    page.get_by_role("link", name="Export").click()
    with page.expect_download():
        page.get_by_role("button", name="Download the report").click()
        started = time.perf_counter()
    yield Row(f"{name}: report", time.perf_counter() - started)


def _open(page: Page, server: Server, decision: Decision, address: str = "") -> None:
    page.goto(f"{server.url}/{address}?d={Store(server.database_url).create(decision).key}")


def _survey(page: Page, server: Server, people: int) -> Iterator[Row]:
    name = f"{people:,} respondents"
    file = {"name": "survey.csv", "mimeType": "text/csv", "buffer": survey_csv(people)}
    page.goto(f"{server.url}/import_file")
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("radiogroup").last.get_by_text("preferred to").first.click()
    yield Row(f"{name}: preview", _click(page, "button", "Continue", page.get_by_text("compared pairs")))
    seconds = _click(page, "button", "Open as a new decision", page.get_by_text("participants"))
    yield Row(f"{name}: save and open", seconds)
    yield from _tour(page, name)


def _lessons(page: Page, server: Server) -> Iterator[Row]:
    page.goto(f"{server.url}/learn")
    for name, lesson in LESSONS.items():
        answer = page.locator(f".st-key-lesson-{name} .st-key-lesson-answer p")
        yield Row(f"Lesson: {name}", _click(page, "link", lesson.question, answer))
        page.get_by_role("link", name="All lessons").click()


def long_list(browser: Browser, server: Server) -> Row:
    """Two browsers take turns to open their lists."""
    store, decision, pages = Store(server.database_url), single_matrix(3), {}
    for count in (10, 1000):
        with store.writing():
            for _ in range(count):
                store.create(decision, f"browser-{count}")
        pages[count] = browser.new_page(**DESKTOP)
        cookie = {"name": BROWSER_COOKIE, "value": f"browser-{count}", "url": server.url}
        pages[count].context.add_cookies([cookie])
        pages[count].goto(server.url)
    times: dict[int, list[float]] = {count: [] for count in pages}
    for _ in range(7):
        for count, page in pages.items():
            _click(page, "link", "Set up", page.locator("#in-place"))
            times[count].append(_click(page, "link", "Decisions", page.locator("li.listed")))
    for page in pages.values():
        page.close()
    return Row("Decisions page, 1,000 entries against 10", median(times[1000]), median(times[10]), 0.5)


def _memory(page: Page, server: Server) -> Row:
    _open(page, server, single_matrix(6), "bayes")
    process, sizes = psutil.Process(server.process.pid), []
    for seeds in (range(2, 32), range(32, 132)):
        for seed in seeds:
            page.get_by_role("button", name="Settings").click()
            page.get_by_label("Seed", exact=True).fill(str(seed))
            page.keyboard.press("Enter")
            page.keyboard.press("Escape")
            page.locator(".js-plotly-plot").first.wait_for(state="detached")
            _fit(page)
        sizes.append(sum(each.memory_info().rss for each in (process, *process.children())) / 2**20)
    return Row("Server and worker memory after 100 more fits, against before", sizes[1], sizes[0], 0.97, "MB")


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, Server(folder) as server:
        page = browser.new_page(**DESKTOP)
        page.set_default_timeout(120_000)
        for name, decision in {
            "First visit, 3 items": single_matrix(3),
            "9 items": single_matrix(9),
            "15 items with gaps": single_matrix(15, 0.4),
            "30 items": single_matrix(30),
            "6 levels × 10 with gaps": hierarchy((2,) * 6, 10, 0.3),
        }.items():
            _open(page, server, decision)
            yield from _tour(page, name)
        for people in (50, 10_000):
            yield from _survey(page, server, people)
        yield from _lessons(page, server)
        yield long_list(browser, server)
        yield _memory(page, server)
