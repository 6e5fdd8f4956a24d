from playwright.sync_api import expect

SURVEY = b"Name,Cost_Speed,Cost_Looks,Speed_Looks\nAnn,-3,-9,-3\nBo,-3,-7,-2\nCy,-4,-9,-3\n"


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
