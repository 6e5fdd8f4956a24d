"""Where the scores come from, and how sure they are."""

import streamlit as st

from ahp_core.decision import Outcome
from ahp_core.figures.ranking import contribution_chart, head_to_head_chart, rank_chart
from ahp_core.report import findings
from pages.components import live, navigation
from pages.components.charts import chart
from pages.components.text import literal


def why(outcome: Outcome) -> None:
    decision = outcome.decision
    if not decision.goal.children:
        st.markdown(
            "The alternatives were compared directly. Add criteria to see where each one gains and loses."
        )
        navigation.link("setup", "Add criteria")
        return
    if sentence := findings.why_sentence(outcome):
        st.subheader(literal(sentence), anchor=False)
    if decision.alternatives:
        chart(contribution_chart(outcome), "What each criterion contributes")
    st.subheader("How much each criterion counts", anchor=False)
    live.show("tree", "tree.html", decision=decision, shares=outcome.global_weights)
    if decision.alternatives or decision.depth > 1:
        live.table("weights", *findings.weights_table(outcome))
        st.caption(findings.weights_note(outcome))


def how_sure(outcome: Outcome) -> None:
    st.subheader(literal(findings.head_to_head_sentence(outcome)), anchor=False)
    live.table("ranking", *findings.ranking_table(outcome))
    st.caption(findings.WHERE_CHANCES_COME_FROM)
    places, duels = st.columns(2)
    with places:
        st.markdown("**Chance of each place**")
        chart(rank_chart(outcome), "Chance of each place")
    with duels:
        st.markdown("**Chance that the row beats the column**")
        chart(head_to_head_chart(outcome), "Head-to-head chances")
    navigation.link("bayes", "See the Bayesian models behind this")
