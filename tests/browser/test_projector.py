import pytest
from playwright.sync_api import expect

from ahp_core.store.workshop.answering import Answer
from ahp_core.store.workshop.facilitator import Facilitator
from ahp_core.store.workshop.participant import answer_together, take_seats
from ahp_core.studies.rooms import GOAL, flat

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


@pytest.mark.parametrize(
    ("people", "listed", "others"), [(62, 62, []), (300, 120, ["Not listed: 180 done."])]
)
def test_who_is_not_done_comes_first_and_fits_720p(server, server_store, visit, people, listed, others):
    decision = flat(2)
    key = server_store.create(decision).key
    Facilitator(server_store, key).start()
    desk = Facilitator(server_store, key)
    desk.invite([f"Jean-Baptiste Featherstonehaugh {number:03}" for number in range(people)])
    desk.show_names(True)
    keys = [each for _, each in sorted(desk.personal_keys().items())]
    answer = Answer(1, GOAL, *decision.pair_ids(decision.goal, 0), 1.0, 1)
    answer_together([(seat, answer) for seat in take_seats(server_store, desk.workshop.join_key, keys[:-40])])
    screen = visit(f"{server.url}/screen/{desk.workshop.screen_key}", PROJECTOR)
    names = screen.locator("#names li")
    expect(names).to_have_count(listed)
    assert [name[0] for name in names.all_inner_texts()] == ["○"] * 40 + ["✓"] * (listed - 40)
    assert len({name[-3:] for name in names.all_inner_texts()}) == listed
    assert "- " not in screen.locator("#names").inner_text()
    assert names.evaluate_all("names => names.every((name) => name.scrollWidth <= name.clientWidth)")
    assert screen.locator("#more-names").all_inner_texts() == others
    assert screen.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == [1280, 720]
    assert names.first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") >= 14
