"""Who sees what of a budget on Results, and what its actions refuse."""

import itertools
import re
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from ahp_core import AHPError, Comparisons
from ahp_core.decision import Branch, build, edits
from ahp_core.decision.budget import Budget
from ahp_core.decision.structure import update_node
from ahp_core.errors import StaleEdit
from ahp_core.examples import EXAMPLES
from ahp_core.examples.town import town
from ahp_core.group import Basis, Panel
from ahp_core.group.funding import funding_of
from ahp_core.portfolio import Funding, with_budget
from ahp_core.portfolio.search import SearchTooLarge
from ahp_core.report.sections.budget import in_brief
from ahp_core.store.respondents import save_rounds
from ahp_core.store.workshop.facilitator import Facilitator
from pages.components import session
from pages.components.actions import Memory, Tab, perform
from pages.components.workshop.routes import _draw_result
from tests.cases.committee import PROFIT, committee, portfolio
from tests.pages.harness import open_page, panel_html, run, text_of

IDS = itertools.count()


def test_only_scored_alternatives_are_offered_a_budget():
    assert "Spend a budget" in text_of(open_page("results", EXAMPLES["vendors"].decision()))
    assert "budget" not in text_of(open_page("results", EXAMPLES["leader"].decision())).lower()


def test_both_links_show_what_the_group_would_fund():
    """They care for little but climate, so they fund the buses that the owner does not."""
    decision, store = town(), session.store()
    answers = np.log([[1, 1 / k, 1, 1 / k, 1, k] for k in (5, 6, 7, 8)])
    opened = store.create(decision)
    save_rounds(store, opened.key, [Panel(tuple("ABCD"), np.ones(4), {decision.goal.id: answers})])
    for key, whose, buses in (
        (opened.key, "group", 1),
        (opened.view_key, "group", 1),
        (opened.key, "own", 0),
    ):
        app = open_page("results", d=key, whose=whose)
        funded = panel_html(app).split('id="funded"')[1].split("</ul>")[0]
        assert funded.count("Electric buses") == text_of(app).count("of 4 participants") == buses


def test_a_read_only_link_can_look_but_not_change():
    app = open_page("results", d=session.store().create(town()).view_key)
    app.session_state["memory"].view.update(
        budget_editor="open", **{"budget-row-0": "3", "budget-row-1": "3"}
    )
    app.session_state["results-tab"] = "Other budgets"
    text = text_of(run(app))
    assert "Fund 8 of the 16" in text and "Must fund “Bridge repair”" in text and "Drops out" in text
    assert "budget_amount" not in panel_html(app) and "remove_rule" not in panel_html(app)


@pytest.mark.parametrize(
    ("decision", "said"),
    [
        (edits.configure(town(), synthesis="ideal"), "Score out of 100"),
        (edits.remove_column(town(), "Cost"), "no column or measured criterion called “Cost”"),
        (edits.fill_column(town(), "Cost", {"a001": "<b>tbc"}), "Check Flood wall."),
        (with_budget(town(), 1, "Cost", must=["Skate park"]), "Clashes: Must fund “Skate park”"),
    ],
)
def test_what_stands_in_the_way_is_named_and_the_ranking_stays(decision, said):
    text = text_of(open_page("results", decision))
    assert "cannot be spent yet" in text and said in text and "likely to be best" in text


@pytest.mark.parametrize("amount", [0, 1e12])
def test_the_curve_holds_at_either_extreme(amount):
    app = open_page("results", with_budget(town(), amount, "Cost", baseline=99 if amount == 0 else 0))
    app.session_state["results-tab"] = "Other budgets"
    assert ("funds 16 projects" if amount else "funds 0 projects") in text_of(run(app))
    assert "nan" not in panel_html(app).split("<svg")[-1].split("</svg")[0]


def test_a_groups_average_rating_is_no_cost():
    decision = replace(portfolio(), budget=Budget(10, "Fit"))
    with pytest.raises(AHPError, match="no column or measured criterion"):
        funding_of(Basis(decision, [committee()]))


def test_edits_made_on_an_old_view_are_refused():
    store = session.store()
    tab = Tab(store, store.create(town()).key, "browser", Memory(), "en")

    def send(do, **fields):
        perform(tab, {"do": do, "id": f"click-{next(IDS)}", **fields})

    send("budget_amount", value="$3,000,000", was="4 000 000")
    send("widen_rule", projects="a008 a009", value="a000")
    for do, fields in (
        ("budget_amount", {"value": "5", "was": "4 000 000"}),
        ("remove_rule", {"kind": "one_of", "projects": "a008 a009"}),
        ("start_budget", {"amount": "5", "cost": "Cost"}),
    ):
        with pytest.raises(StaleEdit):
            send(do, **fields)
    with pytest.raises(AHPError, match="two different projects"):
        send("add_rule", kind="needs", first="a000", second="a000")
    budget = tab.decision.budget
    assert (budget.amount, budget.rules[-1].projects) == (3e6, ("a008", "a009", "a000"))


@pytest.mark.parametrize("with_chances", [True, False])
def test_the_room_and_the_analysis_list_what_results_funds(with_chances, monkeypatch):
    if not with_chances:
        monkeypatch.setattr(Funding, "chances", Mock(side_effect=SearchTooLarge))
    decision, store = town(), session.store()
    key = store.create(decision).key
    climate = np.log([[1, 1 / k, 1, 1 / k, 1, k] for k in (5, 6, 7, 8)])
    owners = np.tile(decision.comparisons(decision.goal).log_ratios, (4, 1))
    rounds = [Panel(tuple("ABCD"), np.ones(4), {decision.goal.id: each}) for each in (owners, climate)]
    save_rounds(store, key, rounds)
    Facilitator(store, key).reveal(True)

    def listed(html):
        return {
            name.strip()
            for name in re.findall(r"<li[^>]*>([^<]*)", html.split('id="funded"')[1].split("</ul>")[0])
        }

    wanted, shown = (
        listed(panel_html(open_page("results", d=key))),
        _draw_result(Facilitator(store, key).room)[0],
    )
    assert "Electric buses" in wanted and listed(shown) == wanted
    assert re.search("Since round 1, [^.]*Electric buses[^.]* came in", shown)
    assert ("chances cannot be given" in shown) != with_chances
    assert listed(panel_html(open_page("workshop", d=key, tab="analysis"))) == wanted


def test_judging_leads_with_what_to_fund_while_the_budget_can_be_spent():
    assert "Fund 8 of the 16" in (text := text_of(open_page("judge", town()))) and "to be best" not in text
    assert "Fund " not in text_of(open_page("judge", edits.remove_column(town(), "Cost")))


def test_a_matrix_shows_and_takes_reasons():
    app = open_page("judge", portfolio(), node="n000", editor_of_pairs="matrix")
    assert "Fit against Risk Why: =We can insure" in text_of(app) and "Say why" in text_of(app)
    app.session_state["memory"].view["reasons"] = "open"
    assert re.findall('"Reason for ([^"]*)"', panel_html(run(app))) == [
        "Fit against Profit",
        "Fit against Risk",
    ]


@pytest.mark.parametrize(("things", "offered"), [("ABC", False), ("ABCD", True)])
def test_three_things_meet_no_descriptions_reasons_or_budget(things, offered):
    decision = build(
        Branch("Lunch", judged=Comparisons.from_pairs({(things[0], b): 2 for b in things[1:]})), things
    )
    text = " ".join(text_of(open_page(page, decision)) for page in ("setup", "judge", "results"))
    assert ("Add descriptions" in text, "Say why" in text, "budget" in text) == (offered, offered, False)


@pytest.mark.parametrize("without", [{}, {"budget": None}])
@pytest.mark.parametrize("experts", [("Bo",), ("Ann", "Bo")])
def test_chances_that_rest_on_a_lone_expert_say_so(experts, without):
    basis = Basis(replace(update_node(portfolio(), PROFIT, answered_by=experts), **without), [committee()])
    said = " ".join(getattr(block, "text", "") for block in in_brief(basis))
    assert ("Only one person answered “Profit”." in said) == (len(experts) == 1)


def test_a_clear_winner_is_no_reason_to_stop_under_a_budget():
    judged = Comparisons.from_pairs(
        {("A", "B"): 8, ("A", "C"): 8, ("A", "D"): 8, ("B", "C"): 1, ("C", "D"): 1}
    )
    decision = build(Branch("Works", judged=judged), "ABCD", columns={"Cost": dict.fromkeys("ABCD", 1)})
    assert "You can stop here" in text_of(open_page("judge", decision))
    assert "You can stop here" not in text_of(open_page("judge", with_budget(decision, 2, "Cost")))


@pytest.mark.parametrize("tab", ["Why", "How sure", "What would change it"])
@pytest.mark.parametrize(("example", "said"), [("town", True), ("house", False)])
def test_tabs_on_the_ranking_say_that_they_are_not_on_what_to_fund(tab, example, said):
    app = open_page("results", EXAMPLES[example].decision(), **{"results-tab": tab})
    assert ("not about what to fund" in text_of(app)) == said
