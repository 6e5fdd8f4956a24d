"""The answer, in one sentence and one chart."""

import streamlit as st

from ahp_core.decision import Outcome
from ahp_core.figures.ranking import MOST_BARS, ranking_chart
from ahp_core.priorities import METHODS
from pages.components import navigation
from pages.components.audience import Answers
from pages.components.charts import chart
from pages.components.text import literal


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
