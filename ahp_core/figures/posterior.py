"""Charts of one fit: its chains and its head-to-head chances."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ahp_core.bayes import Posterior
from ahp_core.bayes.summaries import LEVEL
from ahp_core.figures.base import figure, plain, shaded_grid
from ahp_core.figures.palette import GRID, NEUTRAL, SERIES_COLOURS, translucent

# More than this would only be a solid band, and slow to draw.
MOST_DRAWS_TRACED = 1000
MOST_ITEMS_TRACED = 4


def leading_items(posterior: Posterior) -> list[int]:
    return sorted(np.argsort(-posterior.mean)[:MOST_ITEMS_TRACED].tolist())


def chain_traces(posterior: Posterior, items: Sequence[int] | None = None) -> go.Figure:
    """The paper's Figure 4: each chain's first draws as they came. By default, of the leading items."""
    items = items or leading_items(posterior)
    traces, axes, titles = [], {}, []
    for row, item in enumerate(items):
        axis = str(row + 1) if row else ""
        top = 1 - row / len(items) - 0.22 / len(items)
        axes[f"yaxis{axis}"] = {
            "domain": [max(1 - (row + 1) / len(items), 0), top],
            "gridcolor": GRID,
            "zeroline": False,
            "fixedrange": True,
            "automargin": True,
            "nticks": 4,
        }
        titles.append(
            {"text": plain(posterior.items[item][:40]), "x": 0, "y": top, "showarrow": False}
            | {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        )
        traces += [
            go.Scatter(
                y=drawn[:MOST_DRAWS_TRACED, item].astype(np.float32),
                yaxis=f"y{axis}",
                name=f"Chain {chain + 1}",
                legendgroup=str(chain),
                showlegend=row == 0,
                mode="lines",
                line={"color": translucent(SERIES_COLOURS[chain % len(SERIES_COLOURS)], 0.6), "width": 1},
                hoverinfo="skip",
            )
            for chain, drawn in enumerate(posterior.weights)
        ]
    xaxis = {"title": {"text": "Draw"}, "anchor": "free", "position": 0, "showgrid": False, "zeroline": False}
    return figure(traces, height=100 + 115 * len(items), xaxis=xaxis, annotations=titles, **axes)


def chance_map(posterior: Posterior, level: float = LEVEL) -> go.Figure:
    """P(row > column), best first. A star marks a pair whose interval leaves out zero."""
    order = np.argsort(-posterior.mean)
    names = [posterior.items[index] for index in order]
    chances = np.where(np.eye(len(order)), np.nan, posterior.chance_greater[np.ix_(order, order)])
    above = posterior.above(level)[np.ix_(order, order)]
    apart = above | above.T
    percent = np.clip(np.nan_to_num(chances) * 100, 1, 99).round().astype(int).astype(str)
    labels = np.where(apart, "<b>" + percent + "*</b>", percent)
    np.fill_diagonal(labels, "")
    colours = [
        translucent(SERIES_COLOURS[1], 0.6),
        translucent(NEUTRAL, 0.1),
        translucent(SERIES_COLOURS[0], 0.6),
    ]
    return shaded_grid(chances, labels, colours, names, names)
