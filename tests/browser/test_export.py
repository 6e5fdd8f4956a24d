import csv

from playwright.sync_api import expect

from ahp_core.decision import from_comparisons
from ahp_core.examples import EXAMPLES
from ahp_core.files import read
from tests.cases import upper


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()


def test_the_report_opens_offline_and_the_files_import_again(visit, server, server_store, tmp_path):
    decision = EXAMPLES["vendors"].decision()
    page = visit(f"{server.url}/export?d={server_store.create(decision).key}")
    for name in ("workbook", "decision file"):
        data = downloaded(page, page.get_by_role("button", name=f"Download the {name}")).read_bytes()
        assert read(data).decision == decision
    report = tmp_path / "report.html"
    report.write_bytes(downloaded(page, page.get_by_role("button", name="Download the report")).read_bytes())
    page = visit(report.as_uri(), offline=True)
    expect(page.get_by_text("Birch leads")).to_be_visible()
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth > 0)")
    assert page.locator("figure img").count() == page.locator("figure").count() >= 6
    assert (
        downloaded(page, page.get_by_role("button", name="Save as PNG").first)
        .read_bytes()
        .startswith(b"\x89PNG")
    )


def test_a_formula_stays_text_in_a_table_and_a_chart(visit, server, server_store):
    page = visit(
        f"{server.url}/export?d={server_store.create(from_comparisons(upper('3', ['=1+1', 'B']))).key}"
    )
    table = downloaded(page, page.get_by_role("button", name="Download this table")).read_text(
        encoding="utf-8-sig"
    )
    assert list(csv.reader(table.splitlines()))[1][:3] == ["'=1+1", "1", "0.75"]
    page.get_by_role("tab", name="Charts as images").click()
    page.get_by_text("SVG", exact=True).click()
    camera = page.get_by_role("button", name="Download plot", exact=False).and_(
        page.locator(":not([data-title*=PNG])")
    )
    assert ">=1+1</text>" in downloaded(page, camera).read_text(encoding="utf-8")


def test_a_read_only_page_never_shows_the_edit_link(visit, server, server_store):
    opened = server_store.create(EXAMPLES["leader"].decision())
    page = visit(f"{server.url}/export?d={opened.view_key}")
    expect(page.get_by_text(f"{server.url}/results?d={opened.view_key}")).to_be_visible()
    expect(page.get_by_role("button", name="Download this table")).to_be_visible()
    assert opened.key not in page.content()
