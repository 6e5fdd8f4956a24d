from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from ahp_core.store import Store
from tests.browser.harness import CHROMIUM, DESKTOP, Server, chromium
from tests.needs import skip_outside_ci

PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        skip_outside_ci("there is no Chromium on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """Shared by all tests. One that kills its server starts its own."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server_store(server):
    opened = Store(server.database_url)
    yield opened
    opened.engine.dispose()


@pytest.fixture
def visit(browser):
    """Open an address as a new visitor. A request to an outside host or a script error fails the test."""
    contexts, faults = [], []

    def note_outside(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in ("127.0.0.1", "localhost"):
            faults.append(request.url)

    def open_page(url, device=DESKTOP, **options):
        context = browser.new_context(**device, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", note_outside)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
