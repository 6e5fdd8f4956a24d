import pytest

from ahp_core import AHPError
from ahp_core.decision import Branch, build, from_comparisons, structure
from ahp_core.decision.score_table import paste_block
from ahp_core.examples import EXAMPLES
from ahp_core.files.pasting import paste_cells
from pages.components import session
from pages.components.navigation import PAGES
from tests.cases import upper
from tests.pages.harness import open_page, run, text_of

TABS = {
    "Why": "riteri",
    "How sure": "Head to head",
    "What would change it": "matter most",
    "Method": "Consistency",
}


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_shows_every_tab_of_results(example):
    app = open_page("results", EXAMPLES[example].decision())
    for tab, expected in TABS.items():
        app.session_state["results-tab"] = tab
        text = text_of(run(app))
        assert ("Fund 8 of" if example == "town" else "likely to be") in text and expected in text


@pytest.mark.parametrize("page", ["judge", "results", "bayes", "workshop", "export"])
def test_an_empty_decision_says_what_to_do(page):
    text = text_of(open_page(page, build(Branch("Goal"))))
    assert "at least two" in text and "went wrong" not in text


@pytest.mark.parametrize("page", sorted(set(PAGES) - {"decisions", "import_file", "learn"}))
def test_a_wrong_link_is_explained(page):
    assert "This link opens no decision" in text_of(open_page(page, d="guess"))


def test_unfinished_nodes_are_named_on_the_results_page():
    app = open_page("results", structure.add_alternative(EXAMPLES["leader"].decision(), "Ann"))
    assert (
        "no result yet.** 4 steps of 5 are unfinished: “Experience”, “Education”, “Charisma” and “Age”."
    ) in text_of(app)
    app.button[0].click()
    assert "Which is better on Experience?" in text_of(run(app))


def test_a_single_unfinished_node_says_which_pair_is_missing():
    assert "Compare A with C" in text_of(open_page("results", from_comparisons(upper("2 - -", "ABC"))))


def test_a_contradiction_leads_to_the_worst_step_and_its_suggestions():
    criteria = [
        Branch(name, judged=upper(given, "ABC")) for name, given in (("Mild", "2 1 2"), ("Bad", "5 1/5 5"))
    ]
    app = open_page("results", build(Branch("Goal", criteria, upper("2", ["Mild", "Bad"])), "ABC"))
    assert "under “Bad” and “Mild” contradict" in text_of(app)
    app.button[0].click()
    text = text_of(run(app))
    assert "Which is better on Bad?" in text and "Hide the suggestions" in text


def test_the_last_step_leads_back_to_one_that_was_skipped():
    decision = build(Branch("Goal", [Branch("Cost"), Branch("Room")]), "AB")
    assert "Still to do: Goal" in text_of(open_page("judge", decision, node=decision.questioned[-1].id))
    assert "unfinished: “Goal”, “Cost” and “Room”" in text_of(open_page("results", decision))


def test_one_at_a_time_asks_for_missing_numbers_before_spare_pairs():
    criteria = [Branch("Fit", judged=upper("2 2 -", "ABC")), Branch("Cost", entry="values")]
    decision = build(Branch("Goal", criteria, upper("2", ["Fit", "Cost"])), "ABC")
    app = open_page("judge", decision, editor_of_pairs="single", node=decision.goal.id)
    assert "Which is better on Cost?" in text_of(app)


def test_the_scores_of_many_alternatives_can_be_told_apart():
    values = {f"Item {number}": 100 + number for number in range(200)}
    text = text_of(open_page("judge", build(Branch("Goal", values=values), list(values))))
    assert "Item 199 0.75%" in text and "Item 190 0.73%" in text


def test_a_setting_is_saved_and_changes_the_result():
    app = open_page("results", EXAMPLES["house"].decision())
    app.session_state["results-tab"] = "Method"
    run(app).selectbox(key="setting-synthesis").set_value("ideal")
    assert "ideal synthesis puts House B first, but" in text_of(run(app))
    assert session.store().open(app.session_state["key"]).decision.settings.synthesis == "ideal"


def test_the_working_marks_the_distrusted_judgment():
    app = open_page("judge", from_comparisons(upper("5 7 9 7/5 9/5 1/2", "ABCD")))
    app.session_state["memory"].view.update(working="open", methods="open")
    text = text_of(run(app))
    for expected in (
        "⚠ 1/2",
        "The methods rank differently",
        "0.6847",
        "Column means",
        "CI / RI (fine up to 0.1) 0.042",
    ):
        assert expected in text


def pasted(decision, text, **place):
    if not decision.paired:
        ids = decision.item_ids(decision.goal)
        return paste_block(decision, text, ids[ids.index(place.get("item", ids[0])) :], [decision.goal])
    return paste_cells(decision, decision.goal.id, text, list(place.values()))


def test_a_pasted_matrix_with_other_names_replaces_only_a_lone_matrix():
    block = "\tX\tY\nX\t1\t3\nY\t\t1"
    replaced = pasted(from_comparisons(upper("2 4 2")), block)
    assert replaced.comparisons(replaced.goal) == upper("3", "XY")
    with pytest.raises(AHPError, match="compares X and Y, but this one Experience"):
        pasted(EXAMPLES["leader"].decision(), block)


def test_pasted_columns_fill_by_position_or_by_name():
    measured = build(Branch("Goal", entry="values"), "ABC")
    assert pasted(measured, "5\r\n7\r\n", item="a001").values == {("n000", "a001"): 5, ("n000", "a002"): 7}
    rated = build(Branch("Goal", entry="ratings"), "ABC")
    assert pasted(rated, "c\tgood\nA\tPoor").ratings == {("n000", "a002"): 1, ("n000", "a000"): 4}
    with pytest.raises(AHPError, match="B, under Goal: “Great” is not one of the levels"):
        pasted(rated, "Good\nGreat")


def test_criteria_can_be_judged_while_there_is_only_one_alternative():
    app = open_page("judge", build(Branch("Goal", [Branch("X"), Branch("Y")], upper("3", "XY")), ["Only"]))
    assert "X 75.0%" in text_of(app)
    assert not app.error
