"""The ranking first, or what to fund; then why, how sure it is, and what would change it."""

from collections.abc import Callable
from contextlib import nullcontext

import streamlit as st

from ahp_core.group import Basis
from ahp_core.report.sections import verdict
from ahp_core.report.sections.blocks import worth_showing
from ahp_core.report.sections.budget import ranking as ranking_beside_budget
from pages.components import budget, navigation, sections, workspace
from pages.components.results import settings, steps, what_if
from pages.components.text import literal
from pages.components.whose_answers import choose_basis, fragment


def why(basis: Basis) -> None:
    sections.show(verdict.why(basis))
    if opened.can_edit and not basis.decision.goal.children:
        navigation.link("setup", "Add criteria")


def how_sure(basis: Basis) -> None:
    *account, places, duels = verdict.how_sure(basis)
    sections.show(account)
    for column, chart in zip(st.columns(2), (places, duels), strict=True):
        with column:
            st.markdown(f"**{literal(getattr(chart, 'title', ''))}**")
            sections.show([chart])
    navigation.link("bayes", "See the Bayesian models behind this")


def ranking(basis: Basis) -> None:
    blocks = ranking_beside_budget(basis) if basis.outcome.decision.budget else verdict.answer(basis)
    headline, chart, *remarks = worth_showing(blocks)
    sections.show([headline])
    # Several remarks under the chart would push the tabs off a laptop's first screen.
    first, second = st.columns([3, 2], gap="medium") if len(remarks) > 1 else [nullcontext()] * 2
    with first:
        sections.show([chart])
    with second:
        sections.show(remarks)
        steps.offer_a_closer_look(opened, basis)


def of_the_ranking(part: Callable[[Basis], None]) -> Callable[[Basis], None]:
    """Under what to fund, a tab on who comes first could be taken for one on what is funded."""

    def show(basis: Basis) -> None:
        if basis.outcome.decision.budget:
            st.caption(
                "This is about the ranking by score, which leaves costs aside, and not about what to fund."
            )
        part(basis)

    return show


# As a fragment, a change of tab neither works out nor draws again what stands above it.
@fragment
def show_tabs(parts: dict[str, Callable[[Basis], None]], basis: Basis) -> None:
    tabs = st.tabs(list(parts), key="results-tab", on_change="rerun", bind="query-params")
    for tab, part in zip(tabs, parts.values(), strict=True):
        if tab.open:
            with tab:
                part(basis)


opened = workspace.begin(panel=budget.EDITOR)
basis = choose_basis(opened)
if basis.gaps:
    steps.show_gaps(opened, basis)
else:
    if basis.outcome.decision.budget:
        parts = budget.lead(opened, basis) | {"Ranking": ranking}
    else:
        parts = {}
        ranking(basis)
        budget.offer(opened, basis)
    parts |= {
        "Why": of_the_ranking(why),
        "How sure": of_the_ranking(how_sure),
        "What would change it": of_the_ranking(what_if.show),
        "Method": lambda basis: settings.show(opened, basis),
    }
    first = next(iter(parts))
    if st.session_state.get("results-first-tab", first) != first:
        # A budget has just come into effect, or gone out of it.
        st.session_state["results-tab"] = first
    st.session_state["results-first-tab"] = first
    show_tabs(parts, basis)
