import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ahp_core.decision import Branch, build
from ahp_core.examples import EXAMPLES
from tests.browser.harness import DESKTOP, PHONE, pair
from tests.cases import upper

AWKWARD = ["<b>x</b>", "![](x)", "2024", "価格", "$a$ :smile: *b* -> www.example.com", "%{y} &amp; :red[c]"]


def shown(locator):
    return [text.replace("\u2060", "") for text in locator.all_text_contents()]


@pytest.mark.parametrize("shift", [0, 1, 4, 5])
def test_names_display_as_typed(visit, server, server_store, shift):
    names = AWKWARD[shift:] + AWKWARD[:shift]
    values = dict(zip(names, [60, 5, 4, 3, 2, 1], strict=True))
    decision = build(
        Branch(
            names[0],
            [Branch(names[0], values=values), Branch("Other", values=values)],
            upper("2", [names[0], "Other"]),
        ),
        names,
    )
    page = visit(f"{server.url}/?d={server_store.create(decision).key}")
    expect(pair(page, names[0], "Other")).to_be_visible()
    assert shown(page.locator("#ranking tbody th")) == names[:5]
    page.get_by_role("link", name="Results").click()
    headline = page.get_by_role("heading", name="clearly ahead")
    expect(headline).to_be_visible()
    assert shown(headline)[0].startswith(f"{names[0]} is clearly ahead")
    expect(headline.locator("a[href^=http], img, b, em")).to_have_count(0)
    ticks = page.get_by_role("figure", name="Ranking").get_by_role("rowheader")
    expect(ticks).to_have_count(6)
    assert [text.replace(" ", "") for text in shown(ticks)] == [name.replace(" ", "") for name in names]


@pytest.mark.parametrize(
    ("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
def test_our_components_pass_axe_and_fit_the_screen(visit, server, server_store, device, scheme):
    key = server_store.create(EXAMPLES["house"].decision()).key
    vendors = server_store.create(EXAMPLES["vendors"].decision()).key
    page = visit(f"{server.url}/?d={key}", device, color_scheme=scheme)

    def scan(ready):
        expect(page.get_by_text(re.compile(ready)).first).to_be_visible()
        found = Axe().run(page, context="[data-testid^=stBidiComponent]").response
        assert found["passes"]
        assert [
            (each["id"], each["nodes"][0]["html"])
            for each in found["violations"]
            if each["impact"] in ("serious", "critical")
        ] == []
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")

    for button in ("Suggest the fewest changes", "Show the working"):
        page.get_by_role("button", name=button).click()
    scan("Which answers fit")
    page.get_by_role("button", name="Matrix").click()
    scan("the mirror cell follows")
    for address, ready in {
        f"setup?d={vendors}": "The hierarchy",
        f"?d={vendors}&node=n002": "Less is better",
        f"?d={vendors}&node=n007": "Change the levels",
        f"results?d={vendors}": "Global weight",
    }.items():
        page.goto(f"{server.url}/{address}")
        scan(ready)
    page.get_by_role("tab", name="What would change it").click()
    scan("The single answers that matter most")
