"""What to fund, on the Results page: the list, its editor, the chances and the curve."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from ahp_core import figures
from ahp_core.amounts import format_amount
from ahp_core.decision.budget import RULE_KINDS
from ahp_core.errors import AHPError
from ahp_core.group import Basis
from ahp_core.group.funding import funding_of
from ahp_core.portfolio import Funding, RulesClash, wording
from ahp_core.portfolio.costs import MissingCosts, cost_choices, format_money
from ahp_core.report.sections import budget
from ahp_core.report.sections.blocks import Text
from ahp_core.store import Opened
from pages.components import live, sections, session
from pages.components.charts import chart
from pages.components.whose_answers import fragment, rerun_if_changed

EDITOR, CURVE = "budget", "budget-curve"


def offer(opened: Opened, basis: Basis) -> None:
    """The way in, for an owner whose alternatives are rated or measured, or have a column of numbers."""
    decision = opened.decision
    if opened.can_edit and not decision.budget and (decision.scored_leaves or cost_choices(decision)):
        _panel(opened, basis)


def lead(opened: Opened, basis: Basis) -> dict[str, Callable[[Basis], None]]:
    """Show what to fund, or what stands in the way. Returns the tabs that go with it."""
    try:
        funding = funding_of(basis)
    except AHPError as error:
        # The same elements in the same places, so that the editor is not rebuilt under someone's hands.
        sections.show([Text(wording.NOT_YET, "verdict")])
        st.empty()
        _panel(opened, basis, problem=error)
        return {}
    sections.show(budget.answer(funding))
    _panel(opened, basis, funding)
    sections.show(budget.grounds(basis, funding))
    return {"What to fund": lambda _: _projects(funding), "Other budgets": lambda _: _curve(opened, funding)}


def _panel(
    opened: Opened, basis: Basis, funding: Funding | None = None, problem: AHPError | None = None
) -> None:
    if problem:
        # The editor must not close on someone who has just mended the problem in it.
        session.set_view("budget_editor", "open")
    if isinstance(problem, MissingCosts):
        session.set_view("budget_costs", "open")
    live.show(
        EDITOR,
        "budget/funded.html",
        decision=basis.decision,
        can_edit=opened.can_edit,
        funding=funding,
        problem=problem and str(problem),
        clashing=problem.rules if isinstance(problem, RulesClash) else (),
        choices=cost_choices(basis.decision),
        editing=session.view("budget_editor", ""),
        showing_costs=session.view("budget_costs", ""),
        unpriced=isinstance(problem, MissingCosts),
        spaced=_spaced,
        kinds=RULE_KINDS,
        kind=session.view("rule_kind", "must"),
    )


def _spaced(amount: float) -> str:
    """Spaces between thousands read back the same in every locale, which commas do not."""
    return f"{amount:,.0f}".replace(",", " ") if float(amount).is_integer() else format_amount(amount)


def _projects(funding: Funding) -> None:
    bar = st.empty()

    def report(done: float) -> None:
        bar.progress(done, "Working out each project's chance…")

    try:
        chances = funding.chances(report)
    except AHPError as error:
        with bar:
            sections.show([Text(f"{wording.NO_CHANCES} {error}", "warning")])
        return
    with bar:
        sections.show([Text(wording.how_sure(funding, chances), "lead")])
    live.show("projects", "budget/projects.html", lines=wording.lines(funding, chances), money=format_money)
    sections.show([Text(wording.WHAT_STANDINGS_MEAN, "note")])


def _curve(opened: Opened, funding: Funding) -> None:
    try:
        figure = figures.budget.spending_chart(funding)
    except AHPError as error:
        sections.show([Text(str(error), "warning")])
        return
    _drag(opened, funding)
    chart(figure, budget.CHART_TITLE, drawn=False)


@fragment
def _drag(opened: Opened, funding: Funding) -> None:
    """Only this part reruns while the slider moves."""
    live.receive(CURVE)
    rerun_if_changed()
    curve, view = funding.curve, f"budget-row-{opened.version}"
    row = int(dragged) if (dragged := session.view(view, "")).isdecimal() else curve.at
    row = min(row, len(curve.amounts) - 1)
    live.show(
        CURVE,
        "budget/curve.html",
        funding=funding,
        can_edit=opened.can_edit,
        view=view,
        row=row,
        sentence=wording.at_budget(funding, row),
        x=np.interp(curve.amounts, [curve.amounts[0], curve.spent[-1]], [0, 100]),
        y=np.interp(curve.benefit, [min(curve.benefit[0], 0), curve.benefit[-1]], [100, 0]),
        money=format_money,
    )
