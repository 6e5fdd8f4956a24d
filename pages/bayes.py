"""Logit against probit, beside the judgment-error model, for any set of judgments in the decision."""

import streamlit as st

from ahp_core import AHPError
from ahp_core.bayes.jobs import LANES, start_fit
from ahp_core.decision.local import as_scaled
from ahp_core.group.panel import asked
from pages.components import navigation, workspace
from pages.components.audience import Answers, choose_answers
from pages.components.bayes.comparison import show_conclusions, show_densities
from pages.components.bayes.controls import Plan, choose_node, choose_plan
from pages.components.bayes.details import show_details
from pages.components.bayes.hierarchy import show_whole_decision
from pages.components.bayes.running import run_of
from pages.components.text import literal


def show_node(answers: Answers) -> Plan:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        node = choose_node(answers.decision)
        judged = as_scaled(answers.decision, node)
        clicked = st.button("Fit logit and probit", type="primary", disabled=not judged.connected)
        plan = choose_plan()
    try:
        judged.require_connected()
    except AHPError as error:
        st.info(literal(str(error)))
        navigation.link("judge", "Go on judging")
        return plan
    run = run_of("node")
    if clicked:
        run.start(judged, plan.fits, start_fit)
    started = run.current(judged, plan.fits)
    if not clicked and run.jobs and len(started) < len(plan.fits):
        st.info(
            "Fit again to add the models that are missing."
            if started
            else "The last fit was of other judgments or settings. Fit again to see the result for these."
        )
    with st.container():
        fits = run.results(judged, plan.fits)
    if fits:
        if len(answers.decision.questioned) > 1:
            step = literal(answers.decision.labels[node.id])
            st.markdown(
                f"This is the step “{step}” alone. For overall scores, see **The whole decision** below."
            )
        show_conclusions(fits, plan.level)
        show_densities(fits, plan.level)
        show_details(fits, plan.level)
    return plan


# The worker loads ArviZ while the visitor reads, so that the first fit does not wait for it.
LANES["direct"].worker()
answers = choose_answers(workspace.begin())
st.markdown(
    "Which differences in priority are real, and which could be noise? Results answers that with the "
    "judgment-error model. This optional check adds two more statistical models, Hahn's logit and probit, "
    f"to see whether they agree. Based on {literal(answers.label)}."
)
if answers.panel is not None:
    st.caption("A fit treats the group's pooled judgments as one judge's. Results also counts disagreement.")
if not asked(answers.decision):
    st.info("These models need at least two items that are compared in pairs. This decision has none yet.")
    navigation.link("setup", "Set up the decision")
else:
    plan = show_node(answers)
    if len(answers.decision.questioned) > 1:
        show_whole_decision(answers, plan)
