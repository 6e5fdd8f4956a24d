"""The choices behind the result."""

import streamlit as st

from ahp_core.consistency import RANDOM_INDICES
from ahp_core.decision import Outcome, edits
from ahp_core.decision.synthesis import SYNTHESES
from ahp_core.priorities import METHODS
from ahp_core.report import findings
from ahp_core.scale import SCALES
from ahp_core.store import Opened
from pages.components import live, session
from pages.components.audience import Answers

_SETTINGS = {
    "method": (
        "Priority method",
        {name: method.label for name, method in METHODS.items()},
        "How pairs become weights. Eigenvector is the standard; robust discounts a stray answer.",
    ),
    "synthesis": (
        "Synthesis",
        SYNTHESES,
        "How criteria are combined. Distributive shares out each weight, ideal compares with the best, "
        "and multiplicative never reverses a ranking when an alternative is added.",
    ),
    "scale": (
        "Judgment scale",
        {name: scale.label for name, scale in SCALES.items()},
        "Which numbers the nine words stand for. Your answers stay as you gave them.",
    ),
    "random_index": (
        "Random index",
        {name: table.label for name, table in RANDOM_INDICES.items()},
        "The yardstick of the consistency ratio. It does not affect the ranking.",
    ),
}


def show(opened: Opened, outcome: Outcome, answers: Answers) -> None:
    for column, (name, (label, options, explanation)) in zip(
        st.columns(len(_SETTINGS)), _SETTINGS.items(), strict=True
    ):
        key = f"setting-{name}"
        # The saved value wins, so that undo and other tabs show here.
        st.session_state[key] = getattr(opened.decision.settings, name)
        column.selectbox(
            label,
            options,
            format_func=options.__getitem__,
            key=key,
            disabled=not opened.can_edit,
            on_change=_save,
            args=[opened.key, name],
        )
        column.caption(explanation)
    if answers.panel is None and (consistency := findings.consistency_table(outcome)).rows:
        live.table("consistency", *consistency, "Consistency", 2)


def _save(key: str, name: str) -> None:
    chosen = {name: st.session_state[f"setting-{name}"]}
    session.store().edit(key, lambda decision: edits.configure(decision, **chosen), "setting")
