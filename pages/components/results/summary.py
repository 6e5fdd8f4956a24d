"""The answer, in one sentence and one chart."""

import streamlit as st

from ahp_core import AHPError
from ahp_core.decision import Outcome
from ahp_core.figures.ranking import MOST_BARS, ranking_chart
from ahp_core.priorities import METHODS
from ahp_core.report.findings import contradiction_sentence
from ahp_core.store import Opened
from pages.components import navigation
from pages.components.audience import Answers
from pages.components.charts import chart
from pages.components.text import literal


def show_unfinished(opened: Opened, error: AHPError) -> None:
    st.info(f"**There is no result yet.**  \n{literal(str(error))}")
    if opened.decision.questioned:
        navigation.link("judge", "Answer what is missing")
    else:
        navigation.link("setup", "Set up the decision")


def show(outcome: Outcome, answers: Answers) -> None:
    decision = outcome.decision
    st.header(literal(outcome.headline), anchor=False)
    chart(ranking_chart(outcome), "Ranking")
    basis = f"Based on {answers.label}. Method: {METHODS[decision.settings.method].label.lower()}"
    basis += (
        f", {decision.settings.synthesis} synthesis."
        if decision.alternatives and decision.goal.children
        else "."
    )
    if len(outcome.names) > MOST_BARS:
        basis += f" The chart shows the first {MOST_BARS}; “How sure” lists all {len(outcome.names)}."
    st.caption(literal(basis))
    if outcome.synthesis_note:
        st.warning(literal(outcome.synthesis_note))
    if answers.analysis:
        st.markdown(literal(" ".join(answers.analysis.findings)))
        navigation.link("workshop", "See each person's consistency, the camps and what to discuss")
    if answers.panel is None and (sentence := contradiction_sentence(outcome)):
        st.info(literal(f"{sentence} The Judge page suggests what to look at again."))
