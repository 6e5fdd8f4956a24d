import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

from pages.components.server import BrowserPolicy

ROOT = Path(__file__).parent.parent
SAFE = {
    "server.address": "127.0.0.1",
    "browser.serverAddress": "localhost",
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.allowedOrigins": [],
    "server.maxUploadSize": 25,
    "runner.postScriptGC": False,
}


def printed_by(code):
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    return json.loads(result.stdout)


def test_streamlit_knows_and_takes_the_safe_settings():
    assert printed_by(
        f"import json, streamlit; print(json.dumps([streamlit.get_option(name) for name in {list(SAFE)}]))"
    ) == list(SAFE.values())


def test_the_first_chart_waits_for_no_heavy_library():
    code = (
        "import json, sys; from tests.pages.harness import open_page, text_of; "
        "print(json.dumps([text_of(open_page('judge')), list(sys.modules)]))"
    )
    text, modules = printed_by(code)
    assert "68.2%" in text
    assert {"scipy", "arviz", "pymc", "xarray", "pydantic", "ahp_core.files"} & set(modules) == set()


@pytest.mark.parametrize(
    ("origin", "passed"), [("http://127.0.0.1:8501", True), ("https://other.example", False)]
)
def test_another_sites_websocket_never_reaches_streamlit(origin, passed):
    reached = []

    async def streamlit(scope, receive, send):
        reached.append(scope)

    async def ignore(message):
        pass

    scope = {"type": "websocket", "headers": [(b"origin", origin.encode()), (b"host", b"127.0.0.1:8501")]}
    asyncio.run(BrowserPolicy(streamlit)(scope, None, ignore))
    assert bool(reached) == passed
