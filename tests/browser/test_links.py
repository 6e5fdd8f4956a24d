import re

from playwright.sync_api import expect

from ahp_core.decision import Branch, build
from ahp_core.store.workshop.answering import Answer
from ahp_core.store.workshop.facilitator import Facilitator
from ahp_core.store.workshop.participant import answer_together, take_seats
from ahp_core.studies.rooms import GOAL, flat
from tests.browser.harness import button, pair, step_cell

NUMBERED = re.compile(r"[?&]n=\d+")


def copied(page, kind):
    button(page, f"Copy the {kind} link").click()
    return page.evaluate("navigator.clipboard.readText()")


def test_an_edit_link_leaves_no_key_and_two_tabs_keep_their_own_decisions(visit, server, server_store):
    one, two = (server_store.create(build(Branch(title), "AB")) for title in ("One", "Two"))
    first = visit(f"{server.url}/?d={one.key}")
    expect(first).to_have_url(NUMBERED)
    second = first.context.new_page()
    second.goto(f"{server.url}/setup?d={two.key}")
    expect(second).to_have_url(NUMBERED)
    for page, title in ((first, "One"), (second, "Two")):
        page.reload()
        page.get_by_role("link", name="Results").click()
        expect(page).to_have_url(re.compile(r"results\?n=\d+"))
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        assert not any(key in page.url + page.content() for key in (one.key, two.key))
    onlooker = visit(first.url)
    expect(onlooker.get_by_text("This address opens nothing in this browser")).to_be_visible()


def test_replacing_a_leaked_link_ends_the_rights_that_it_gave(visit, server, server_store):
    opened = server_store.create(build(Branch("Merger"), "AB"))
    owner = visit(f"{server.url}/?d={opened.key}", permissions=["clipboard-read"])
    button(owner, "Share").click()
    links = {kind: copied(owner, kind) for kind in ("edit", "read-only")}
    assert links == {
        "edit": f"{server.url}/?d={opened.key}",
        "read-only": f"{server.url}/results?d={opened.view_key}",
    }
    stranger = visit(links["edit"])
    expect(stranger).to_have_url(NUMBERED)
    for kind, link in links.items():
        button(owner, f"Has the {kind} link leaked? Replace it…").click()
        button(owner, f"Replace the {kind} link").click()
        expect(owner.get_by_role("textbox", name=f"{kind} link")).not_to_have_value(link)
        expect(visit(link).get_by_text("This link opens no decision")).to_be_visible()
    step_cell(pair(stranger, "A", "B"), 8).click()
    expect(stranger.get_by_text("the link was replaced")).to_be_visible()
    fresh = copied(owner, "edit")
    step_cell(pair(owner, "A", "B"), 2).click()
    expect(owner.locator("#priorities")).to_contain_text("75.0%")
    expect(visit(fresh).locator("#priorities")).to_contain_text("75.0%")


def test_whoever_made_a_decision_is_prompted_to_keep_its_link_until_they_copy_it(visit, server):
    page = visit(f"{server.url}/decisions")
    button(page, "Ask a class").first.click()
    button(page, "Start the workshop").click()
    page.get_by_role("link", name="Export").click()
    button(page, "Get the edit link").click()
    button(page, "Copy the edit link").click()
    button(page, "Share").click()
    expect(page.locator("#share")).to_have_count(0)
    page.reload()
    expect(button(page, "Share")).to_be_visible()
    expect(page.locator("#keep-link")).to_have_count(0)


def test_a_long_list_is_searched_as_one_types(visit, server, server_store):
    for number in range(25):
        server_store.create(build(Branch(f"Tender {number}")), "many")
    page = visit(f"{server.url}/learn")
    page.context.add_cookies([{"name": "ahp_browser", "value": "many", "url": server.url}])
    page.goto(f"{server.url}/decisions")
    expect(page.locator("#paging")).to_contain_text("Page 1 of 3")
    page.get_by_label("Find a decision").press_sequentially("tender 3")
    expect(page.locator("li.listed b")).to_have_text(["Tender 3"])
    button(page, "Open").click()
    expect(page.get_by_role("heading", name="Tender 3")).to_be_visible()


def test_a_tab_does_not_outlive_the_reveal_or_the_workshop(visit, server, server_store):
    decision = flat(2)
    opened = server_store.create(decision)
    Facilitator(server_store, opened.key).start()
    desk = Facilitator(server_store, opened.key)
    desk.invite(list("abcd"))
    seats = take_seats(server_store, desk.workshop.join_key, list(desk.personal_keys().values()))
    answer = Answer(1, GOAL, *decision.pair_ids(decision.goal, 0), 1.0, 1)
    answer_together([(seat, answer) for seat in seats])
    desk.reveal(True)
    reader, owner = (visit(f"{server.url}/results?d={key}") for key in (opened.view_key, opened.key))
    for page in (reader, owner):
        expect(page.get_by_text("How much each criterion counts")).to_be_visible()
    desk.reveal(False)
    reader.get_by_role("tab", name="What would").click()
    expect(reader.get_by_text("has not revealed the results")).to_be_visible()
    desk.delete()
    owner.get_by_role("tab", name="How sure").click()
    expect(owner.get_by_text("There is no result yet")).to_be_visible()
