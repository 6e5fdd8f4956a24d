"""The ranking first; then why, how sure it is, and what would change it."""

import streamlit as st

from ahp_core import AHPError
from pages.components import workspace
from pages.components.audience import choose_answers
from pages.components.results import details, settings, steps, summary, what_if

opened = workspace.begin()
answers = choose_answers(opened)
try:
    outcome = answers.outcome()
except AHPError as error:
    steps.show_unfinished(opened, answers, error)
else:
    summary.show(outcome, answers)
    if answers.panel is None:
        steps.show_contradictions(opened, answers, outcome)
    tabs = st.tabs(
        ["Why", "How sure", "What would change it", "Method"],
        key="results-tab",
        on_change="rerun",
        bind="query-params",
    )
    parts = [details.why, details.how_sure, what_if.show, lambda _: settings.show(opened, outcome, answers)]
    for tab, part in zip(tabs, parts, strict=True):
        if tab.open:
            with tab:
                part(outcome)
