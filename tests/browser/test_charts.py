"""Charts as a browser lays them out and saves them."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from playwright.sync_api import expect

from ahp_core.decision import Branch, build, edits, from_comparisons, solve
from ahp_core.decision.what_if import contributions
from ahp_core.examples import EXAMPLES
from ahp_core.group import Basis
from ahp_core.report.document import write_report
from tests.browser.harness import DESKTOP, PHONE
from tests.cases import upper

LONG = [f"Siemens Healthineers Magnetom Vida 3T, model {model}" for model in "AB"]
LONG += ["東京本社営業部第二課の更新計画"]
# The pairs of labels in a chart that overlap, and the labels that run past its edge.
CLASHES = """(chart) => {
  const frame = (chart.closest(".chart-plot:has(table)") ?? chart).getBoundingClientRect();
  const boxes = [...chart.querySelectorAll("text, th, .label, .ticks span")]
    .map((text) => [text.textContent, text.getBoundingClientRect()])
    .filter(([, box]) => box.width);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
  return boxes.flatMap(([text, box], at) => [
    ...(box.left < frame.left - 1 || box.right > frame.right + 1 ? [text] : []),
    ...boxes.slice(0, at).filter(([, other]) => overlap(box, other)).map(([other]) => `${text} on ${other}`),
  ]);
}"""

# The margins that Plotly had to widen, which it does by drawing the chart again.
WIDENED = "(plot) => [...'lrtb'].filter((side) => plot._fullLayout._size[side] > plot.layout.margin[side])"
# Where each mark starts and ends, by the first and last numbers on the axis.
READ_OFF = """(chart, marks) => {
  const ticks = [...chart.querySelectorAll(".ticks span")];
  const middle = (tick) => (({ left, right }) => (left + right) / 2)(tick.getBoundingClientRect());
  const [zero, last] = [middle(ticks[0]), ticks.at(-1)];
  const value = (pixel) => (parseFloat(last.textContent) * (pixel - zero)) / (middle(last) - zero);
  return [...chart.querySelectorAll(marks)]
    .map((mark) => mark.getBoundingClientRect())
    .map(({ left, right }) => [value(left), value(right)]);
}"""


def suppliers(count):
    rng, names = np.random.default_rng(3), [*LONG, *(f"Supplier {number}" for number in range(count - 3))]
    columns = rng.lognormal(0, 0.4, (3, count)) * np.where(np.arange(count) < 3, 2, 1)
    criteria = [
        Branch(name, values=dict(zip(names, column.tolist(), strict=True)))
        for name, column in zip(("Cost", "Quality", "Risk"), columns, strict=True)
    ]
    return build(Branch("Choose a scanner", criteria, upper("2 3 2", ["Cost", "Quality", "Risk"])), names)


def saved(page, title, kind, width, grey=False):
    chart = page.get_by_role("figure", name=title, exact=True)
    if not chart.get_by_label("Format").is_visible():
        chart.get_by_role("button", name="Download").click()
    chart.get_by_label("Format").select_option(kind)
    chart.get_by_label("Width").select_option(width)
    chart.get_by_label("Black and white").set_checked(grey)
    with page.expect_download() as download:
        chart.get_by_role("button", name="Save image").click()
    assert download.value.suggested_filename == f"{title}.{kind.lower()}"
    return download.value.path().read_bytes()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_with_500_alternatives_the_tabs_are_near_and_no_labels_clash(visit, server, server_store, device):
    page = visit(f"{server.url}/results?d={server_store.create(suppliers(500)).key}", device)
    for tab, last in {"Why": "What each", "How sure": "Chance that", "What would": "Sensitivity"}.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("figure", name=last)).to_be_visible()
        expect(page.locator(".chart-plot:not([hidden]):not(:has(.trace, td))")).to_have_count(0)
        for plot in page.locator(".svg-container, .chart-bars").all():
            assert plot.evaluate(CLASHES) == []
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    assert page.get_by_role("tablist").bounding_box()["y"] < (680 if device is DESKTOP else 804)


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_has_its_tabs_on_a_laptops_first_screen(visit, server, server_store, example):
    key = server_store.create(EXAMPLES[example].decision()).key
    page = visit(f"{server.url}/results?d={key}", {"viewport": {"width": 1280, "height": 720}})
    expect(page.locator(".chart-bars, #funded").first).to_be_visible()
    expect(page.get_by_role("tablist")).to_be_in_viewport(ratio=1)


def test_a_grid_is_a_table_of_the_chances_in_which_names_stay_text(visit, server, server_store):
    names = ["<b>x</b>", "<img src=x>", "2024"]
    decision = from_comparisons(upper("2 3 1/2", names))
    page = visit(f"{server.url}/results?d={server_store.create(decision).key}")
    page.get_by_role("tab", name="How sure").click()
    grid, outcome = page.get_by_role("figure", name="Chance of each place"), solve(decision)
    expect(grid.get_by_role("rowheader")).to_have_text([names[index] for index in outcome.order])
    shown = [int(cell.strip("<>%")) for cell in grid.locator("tbody td").all_inner_texts()]
    assert shown == pytest.approx(100 * outcome.certainty.rank_chances[outcome.order].ravel(), abs=1)
    assert b"Place" in saved(page, "Chance of each place", "SVG", "One column (85 mm)")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_chart_is_given_room_enough_to_be_drawn_once(visit, server, server_store, device):
    page = visit(f"{server.url}/results?d={server_store.create(suppliers(10)).key}", device)
    page.get_by_role("tab", name="What would").click()
    assert page.locator(".js-plotly-plot").evaluate(WIDENED) == []


@pytest.mark.parametrize("synthesis", ["distributive", "absolute"])
@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_bars_and_intervals_read_true_against_their_axis(visit, server, server_store, device, synthesis):
    decision = edits.configure(suppliers(7), synthesis=synthesis)
    page = visit(f"{server.url}/results?d={server_store.create(decision).key}", device)
    expect(page.locator(".chart-bars")).to_have_count(2)
    outcome, (ranking, parts) = solve(decision), page.locator(".chart-bars").all()
    scores, intervals = 100 * outcome.scores[outcome.order], 100 * outcome.certainty.interval()
    assert_allclose(ranking.evaluate(READ_OFF, ".part"), np.c_[0 * scores, scores], atol=0.01 * scores[0])
    assert_allclose(
        ranking.evaluate(READ_OFF, ".interval"), intervals.T[outcome.order], atol=0.01 * scores[0]
    )
    stacks = np.cumsum(100 * contributions(decision, outcome.local).T[outcome.order], axis=1)
    assert_allclose(np.array(parts.evaluate(READ_OFF, ".part"))[:, 1], stacks.ravel(), atol=0.01 * scores[0])
    expect(parts.locator("caption span")).to_have_text(["Cost", "Quality", "Risk"])
    assert (
        parts.locator(".part span").first.bounding_box()["y"]
        < parts.locator(".part").nth(3).bounding_box()["y"]
    )


def test_a_phone_gets_its_result_without_plotly_and_with_names_as_text(visit, server, server_store):
    names = ['" onclick="x', "<img src=x>", "a &amp; b"]
    criteria = [Branch(name, values=dict(zip(names, (3, 2, 1), strict=True))) for name in names[:2]]
    decision = build(Branch("Goal", criteria, upper("2", names[:2])), names)
    page = visit(f"{server.url}/results?d={server_store.create(decision).key}", PHONE)
    ranking, parts = (page.locator(".chart-bars").nth(place) for place in range(2))
    expect(ranking.get_by_role("rowheader")).to_have_text(names)
    expect(parts.locator("caption span")).to_have_text(names[:2])
    assert ranking.locator(".part").first.get_attribute("title").startswith(f"{names[0]}: 50.0%")
    assert parts.locator(".part").nth(1).get_attribute("title") == f"{names[1]}: 16.7%"
    assert page.evaluate("typeof Plotly") == "undefined"
    assert b"50.0%" in saved(page, "Ranking", "SVG", "One column (85 mm)")


def test_a_pause_loads_what_results_needs_and_leaves_nothing_on_the_page(visit, server, server_store):
    page = visit(f"{server.url}/?d={server_store.create(suppliers(3)).key}")
    expect(page.locator("#priorities")).to_be_visible()
    page.evaluate("import(new URL('ui/preloading.js', document.baseURI)).then(({ hurry }) => hurry())")
    assert page.locator(".js-plotly-plot").count() == 0
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.get_by_role("link", name="Results").click()
    page.get_by_role("tab", name="What would").click()
    expect(page.get_by_role("figure", name="Sensitivity").locator(".trace").first).to_be_attached()
    expect(page.get_by_label("Criterion to vary").first).to_be_visible()
    assert [url for url in fetched if url.startswith("http") and url.endswith(".js")] == []


def test_the_slider_and_the_chart_follow_the_criterion_to_vary(visit, server, server_store):
    page = visit(f"{server.url}/results?d={server_store.create(suppliers(3)).key}")
    page.get_by_role("tab", name="What would").click()
    for name in ("Risk", "Quality"):
        page.get_by_label("Criterion to vary").select_option(label=name)
        expect(page.get_by_role("figure", name=f"Sensitivity to {name}")).to_be_visible()
        expect(page.get_by_text(f"Drag the weight of {name}")).to_be_visible()


def test_a_setting_changed_in_a_tab_changes_the_ranking_above_it(visit, server, server_store):
    # Tall, since scrolling to a list would close it.
    tall = {"viewport": {"width": 1280, "height": 1400}}
    page = visit(f"{server.url}/results?d={server_store.create(suppliers(3)).key}", tall)
    page.get_by_role("tab", name="Method").click()
    page.get_by_role("combobox", name="Interval level").click()
    page.get_by_role("option", name="80%").click()
    expect(page.get_by_role("figure", name="Ranking")).to_contain_text("with its 80% interval")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    expect(page.get_by_role("tab", name="Method")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_role("combobox", name="Interval level")).to_have_value("80%")


def test_a_dark_page_saves_white_images_of_a_journals_width(visit, server, server_store):
    page = visit(f"{server.url}/results?d={server_store.create(suppliers(3)).key}", color_scheme="dark")
    expect(page.get_by_role("rowheader").first).to_have_css("color", "rgb(232, 237, 243)")
    page.get_by_role("tab", name="What would").click()
    expect(page.locator(".ytick text").first).to_have_css("fill", "rgb(232, 237, 243)")
    page.get_by_role("tab", name="Why").click()
    for grey in (False, True):
        picture = Image.open(io.BytesIO(saved(page, "Ranking", "PNG", "One column (85 mm)", grey)))
        pixels = np.asarray(picture.convert("RGB"), dtype=int)
        assert picture.width == round(85 / 25.4 * 600) and (pixels[0, 0] == 255).all()
        assert (np.ptp(pixels, axis=-1).max() < 10) == grey
    drawings = {
        title: saved(page, title, "SVG", "One column (85 mm)")
        for title in ("Ranking", "What each criterion contributes", "The hierarchy")
    }
    for title, drawing in drawings.items():
        root = ElementTree.fromstring(drawing)
        assert root.get("width") == "85mm" and title in "".join(root.itertext())
        page.set_content(drawing.decode())
        assert page.locator("svg").first.evaluate(CLASHES) == []


def test_the_reports_charts_keep_their_size_on_a_phone(visit, tmp_path):
    report = tmp_path / "report.html"
    report.write_text(write_report(Basis(suppliers(5))), encoding="utf-8")
    page = visit(report.as_uri(), PHONE, offline=True)
    page.evaluate("chartsDrawn")
    sizes = page.locator(".picture img:visible").evaluate_all(
        "images => images.map((image) => [image.clientWidth, +image.getAttribute('width')])"
    )
    assert len(sizes) == page.locator(".picture").count() and all(shown == drawn for shown, drawn in sizes)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
