import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PHONE
from tests.files.test_returns import ANN, BO, HALL

SURVEY = b"Name,Cost_Speed,Cost_Looks,Speed_Looks\nAnn,-3,-9,-3\nBo,-3,-7,-2\nCy,-4,-9,-3\n"


def select_cells(page, device, *corners):
    start, end = (page.locator(f'td[data-r="{row}"][data-c="{at}"]') for row, at in corners)
    if device is PHONE:
        start.tap()
        end.tap()
    else:
        start.drag_to(end)


def test_an_uploaded_survey_reaches_its_results(server, visit):
    page = visit(f"{server.url}/import_file")
    page.locator("input[type=file]").set_input_files(
        {"name": "van.csv", "mimeType": "text/csv", "buffer": SURVEY}
    )
    page.get_by_text("Cost is moderately preferred to Speed").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("3 respondents, 3 criteria and 3 compared pairs")).to_be_visible()
    page.get_by_role("button", name="Open as a new decision").click()
    expect(page.get_by_text("Cost is clearly ahead").first).to_be_visible()
    page.reload()
    expect(page.get_by_text("3 participants").first).to_be_visible()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_a_matrix_that_is_missed_can_be_pointed_at(server, visit, device):
    page = visit(f"{server.url}/import_file", device)
    hidden = b"7,7,7,7\n7,,<b>x</b>,Speed\n7,<b>x</b>,9,3\n7,Speed,1/3,9\n7,7,7,7\n"
    page.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": hidden}
    )
    select_cells(page, device, (1, 1), (3, 3))
    expect(page.get_by_label("Selected cells")).to_have_value("B2:D4")
    page.get_by_role("button", name="A matrix", exact=True).click()
    expect(page.get_by_text("2 criteria and 1 compared pair")).to_be_visible()
    expect(page.locator("td.used").first).to_be_visible()
    page.get_by_role("button", name="Open as a new decision").click()
    expect(
        page.get_by_text("<b>x</b> is clearly ahead").or_(page.get_by_text("<b>x</b> leads")).first
    ).to_be_visible()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_json_is_shown_as_a_sheet_to_point_at(server, visit, device):
    page = visit(f"{server.url}/import_file", device)
    odd = b'{"criteria": ["Cost", "Speed", "Looks"], "given": [[5, 3, 7], [0, 5, 2], [0, 0, 5]]}'
    page.locator("input[type=file]").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": odd}
    )
    select_cells(page, device, (1, 0), (4, 3))
    expect(page.get_by_label("Selected cells")).to_have_value("A2:D5")
    page.get_by_role("button", name="A matrix", exact=True).click()
    expect(page.get_by_text("3 criteria and 3 compared pairs")).to_be_visible()


def test_questionnaires_come_home_late_ones_too(server, server_store, visit):
    page = visit(f"{server.url}/export?d={server_store.create(HALL).key}")
    expect(page.get_by_role("button", name="Download the questionnaire")).to_be_visible()
    for count, data in enumerate((ANN, BO), 1):
        page.goto(f"{server.url}/import_file")
        page.locator("input[type=file]").set_input_files(
            {"name": "q.xlsx", "mimeType": "application/zip", "buffer": data}
        )
        page.get_by_role("button", name="Add to “Hall”").click()
        expect(page.get_by_text(f"of {count} participant").first).to_be_visible()
    expect(page.get_by_text("Your own answers alone score the alternatives on “Price”")).to_be_visible()


def test_two_files_of_unnamed_respondents_can_be_joined(server, visit):
    page = visit(f"{server.url}/import_file")
    page.locator("input[type=file]").set_input_files(
        [
            {"name": name, "mimeType": "text/csv", "buffer": b"A vs B,A vs C,B vs C\n" + answers}
            for name, answers in (("north.csv", b"1/3,5,2"), ("south.csv", b"3,1/5,2"))
        ]
    )
    page.get_by_text("They are different people's answers").click()
    expect(page.get_by_text("2 respondents, 3 criteria")).to_be_visible()


def test_the_sheet_shows_what_is_left_out_and_the_keys_go_on_from_it(server, visit):
    page = visit(f"{server.url}/import_file")
    page.locator("input[type=file]").set_input_files(
        {"name": "van.csv", "mimeType": "text/csv", "buffer": SURVEY}
    )
    cells, under = page.get_by_label("Selected cells"), page.get_by_label("Compared under a criterion?")
    cells.fill("A3:D3")
    cells.press("Enter")
    expect(page.locator("td[aria-selected]")).to_have_count(4)
    under.fill("Cost")
    page.get_by_role("button", name="Leave out").click()
    expect(page.locator("td.skipped")).to_have_count(4)
    expect(under).to_have_value("")
    page.get_by_text("Cost is moderately preferred to Speed").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("2 respondents, 3 criteria")).to_be_visible()
    page.get_by_role("button", name="Undo my last change").click()
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    page.locator(".window").press("ArrowDown")
    expect(cells).to_have_value("A4:A4")
