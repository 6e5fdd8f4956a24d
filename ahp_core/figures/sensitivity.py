"""The scores as one criterion's weight runs from nothing to everything."""

import numpy as np
import plotly.graph_objects as go

from ahp_core.decision import Node, Outcome
from ahp_core.decision.sensitivity import crossovers, current_weight, scores_at
from ahp_core.figures.base import figure, plain
from ahp_core.figures.palette import GRID, NEUTRAL, item_colours

_MOST_LINES = 8


def sensitivity_chart(outcome: Outcome, criterion: Node) -> go.Figure:
    """Shows the leaders and everything that wins at some weight. Diamonds mark where the lead changes."""
    weights = np.linspace(0, 1, 41)
    scores, colours = scores_at(outcome, criterion, weights), item_colours(outcome.decision)
    crossings = crossovers(outcome, criterion)
    winners = {index for crossing in crossings for index in (crossing.before, crossing.after)}
    lines = [
        go.Scatter(
            x=weights,
            y=scores[:, index],
            mode="lines",
            name=plain(outcome.names[index], 30),
            line={"color": colours[index], "width": 3},
            hovertemplate="%{y:.1%} at a weight of %{x:.0%}",
        )
        for place, index in enumerate(outcome.order)
        if place < _MOST_LINES or index in winners
    ]
    marks = go.Scatter(
        x=[crossing.weight for crossing in crossings],
        y=[scores_at(outcome, criterion, crossing.weight).max() for crossing in crossings],
        mode="markers+text",
        text=[f"{crossing.weight:.0%}" for crossing in crossings],
        textposition="top center",
        cliponaxis=False,
        marker={"symbol": "diamond", "size": 12, "color": NEUTRAL},
        hovertext=[
            plain(f"The lead passes from {outcome.names[crossing.before]} to {outcome.names[crossing.after]}")
            for crossing in crossings
        ],
        hoverinfo="text",
        showlegend=False,
    )
    now = current_weight(outcome, criterion)
    return figure(
        [*lines, marks],
        380,
        xaxis={
            "tickformat": ".0%",
            "range": [0, 1],
            "showgrid": False,
            "title": {"text": f"Weight of {plain(criterion.name, 40)}"},
        },
        yaxis={"tickformat": ".1~%", "gridcolor": GRID, "title": {"text": "Score"}},
        shapes=[
            {
                "type": "line",
                "x0": now,
                "x1": now,
                "y0": 0,
                "y1": 1,
                "yref": "paper",
                "line": {"color": NEUTRAL, "dash": "dash"},
            }
        ],
        annotations=[
            {
                "x": now,
                "y": 0,
                "yref": "paper",
                "text": " now",
                "showarrow": False,
                "xanchor": "left",
                "yanchor": "bottom",
            }
        ],
    )
