"""What would change the winner."""

import numpy as np
import streamlit as st

from ahp_core.decision import Node, Outcome, sensitivity
from ahp_core.figures.palette import item_colours
from ahp_core.figures.sensitivity import sensitivity_chart
from ahp_core.report import findings
from pages.components import live
from pages.components.charts import chart
from pages.components.text import literal

_MOST_BARS = 10


def show(outcome: Outcome) -> None:
    flips = sensitivity.flips(outcome)
    if criteria := {node.id: node for node in sensitivity.adjustable(outcome)}:
        st.subheader(literal(findings.flip_sentence(outcome, flips) or ""), anchor=False)
        first = list(criteria).index(flips[0].criterion.id) if flips else 0
        chosen = st.selectbox(
            "Criterion to vary", criteria, first, format_func=outcome.decision.labels.__getitem__, width=420
        )
        slider, lines = st.columns(2, gap="medium")
        with slider:
            _drag(outcome, criteria[chosen])
        with lines:
            chart(sensitivity_chart(outcome, criteria[chosen]), "Scores as the weight changes")
    if flips:
        live.table(
            "flips", *findings.flips_table(outcome, flips), "Every weight that can change the winner", 2
        )
    if (influence := findings.influence_table(outcome)).rows:
        live.table("influence", *influence, "The single answers that matter most", 3)


@st.fragment
def _drag(outcome: Outcome, criterion: Node) -> None:
    """Only this part reruns while the slider moves. Nothing is saved."""
    tried = st.session_state.setdefault("tried_weights", {})
    live.receive(
        "drag",
        lambda action: tried.update({action["node"]: action["value"] and float(action["value"]) / 100}),
    )
    current = sensitivity.current_weight(outcome, criterion)
    moved = tried.get(criterion.id, "") != ""
    weight = min(max(tried[criterion.id], 0), 1) if moved else current
    scores = sensitivity.scores_at(outcome, criterion, weight)
    live.show(
        "drag",
        "drag.html",
        outcome=outcome,
        criterion=criterion,
        name=findings.weight_name(outcome.decision, criterion),
        current=current,
        weight=weight,
        moved=moved,
        scores=scores,
        order=np.argsort(-scores, kind="stable")[:_MOST_BARS],
        colours=item_colours(outcome.decision),
    )
