"""From a result, or the lack of one, to the step on the Judge page that needs attention."""

import streamlit as st

from ahp_core import AHPError
from ahp_core.decision import Node, Outcome
from ahp_core.decision.local import unfinished
from ahp_core.names import counted, in_words
from ahp_core.report import findings
from ahp_core.store import Opened
from pages.components import navigation, session, workspace
from pages.components.audience import Answers
from pages.components.text import literal

_MOST_NAMED = 12


def show_unfinished(opened: Opened, answers: Answers, error: AHPError) -> None:
    decision = answers.decision
    left, problem = unfinished(decision), str(error)
    if len(left) > 1:
        names = in_words([f"“{decision.labels[node.id]}”" for node in left], _MOST_NAMED)
        problem = f"{counted(len(left), 'step')} of {len(decision.questioned)} are unfinished: {names}."
    st.info(f"**There is no result yet.**  \n{literal(problem)}")
    if not opened.can_edit:
        return
    if not decision.questioned:
        navigation.link("setup", "Set up the decision")
    elif st.button("Answer what is missing", type="primary"):
        _open_step(opened, (left or decision.questioned)[0])


def show_contradictions(opened: Opened, answers: Answers, outcome: Outcome) -> None:
    if not (sentence := findings.contradiction_sentence(outcome)):
        return
    st.info(literal(sentence))
    if (
        opened.can_edit
        and answers.decision is opened.decision
        and st.button("See which answers to look at again")
    ):
        session.set_view("coach", "first")
        _open_step(opened, findings.contradicted_nodes(outcome)[0])


def _open_step(opened: Opened, node: Node) -> None:
    workspace.choose_step(node.id)
    session.go("judge", opened.key)
