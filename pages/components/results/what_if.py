"""What would change the winner."""

from collections.abc import Mapping
from itertools import chain, islice

import numpy as np
import streamlit as st

from ahp_core.decision import Node, Outcome, sensitivity
from ahp_core.figures.palette import item_colours
from ahp_core.group import Basis
from ahp_core.report.sections import verdict
from ahp_core.report.sections.blocks import Chart
from ahp_core.scale import parse_number
from pages.components import live, sections, session
from pages.components.whose_answers import fragment

_MOST_BARS = 10


def show(basis: Basis) -> None:
    """The section's sentence and tables, with any one weight to vary in place of its charts."""
    outcome, blocks = basis.outcome, verdict.what_would_change_it(basis)
    sections.show([next(blocks)])
    # The rest is worked out while the browser draws the chart.
    nearest = list(islice(blocks, 1))
    if criteria := {node.id: node for node in sensitivity.adjustable(outcome)}:
        titles = [verdict.sensitivity_chart(outcome, node).title for node in criteria.values()]
        first = next((titles.index(each.title) for each in nearest if isinstance(each, Chart)), 0)
        chosen = criteria.get(session.view("varied")) or list(criteria.values())[first]
        slider, lines = st.columns(2, gap="medium")
        with slider:
            _drag(outcome, criteria, chosen)
        with lines:
            sections.show([verdict.sensitivity_chart(outcome, chosen)])
    sections.show(block for block in chain(nearest, blocks) if not isinstance(block, Chart))


@fragment
def _drag(outcome: Outcome, criteria: Mapping[str, Node], criterion: Node) -> None:
    """Only this part reruns while the slider moves. Nothing is saved."""
    live.receive("drag")
    if criteria.get(session.view("varied"), criterion) is not criterion:
        # The chart beside it follows.
        st.rerun()
    current, tried = (
        sensitivity.current_weight(outcome, criterion),
        parse_number(session.view(f"weight-{criterion.id}")),
    )
    moved, weight = tried is not None, current if tried is None else min(max(tried / 100, 0), 1)
    scores = sensitivity.scores_at(outcome, criterion, weight)
    live.show(
        "drag",
        "drag.html",
        outcome=outcome,
        criteria=criteria,
        criterion=criterion,
        name=verdict.weight_name(outcome.decision, criterion),
        current=current,
        weight=weight,
        moved=moved,
        scores=scores,
        order=np.argsort(-scores, kind="stable")[:_MOST_BARS],
        colours=item_colours(outcome.decision),
    )
