"""Answer the questions of one node, with its priorities beside them."""

import streamlit as st

from ahp_core.store.workshop import state
from pages.components import judging, navigation, session, workspace


# As a fragment, a click does not redraw the navigation.
@st.fragment
@navigation.showing_refusals()
def judge() -> None:
    opened = workspace.open_decision()
    group = state.find(session.store(), opened.id)
    workspace.show(opened, "judge.html", group=group, **judging.context(opened.decision))


judge()
