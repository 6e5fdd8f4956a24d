"""Posterior densities, one row for each quantity, with the models overlaid."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go
from scipy.ndimage import gaussian_filter1d

from ahp_core.bayes import MODELS, Posterior, summarize
from ahp_core.bayes.summaries import LEVEL
from ahp_core.figures.base import figure, name_axis, plain
from ahp_core.figures.palette import GRID, NEUTRAL, SERIES_COLOURS, translucent
from ahp_core.pairs import Floats

MODEL_COLOURS = dict(zip(MODELS, SERIES_COLOURS, strict=True))
# So that the models can be told apart without colour.
_DASHES = dict(zip(MODELS, ("solid", "dash", "dot", "dashdot", "longdash"), strict=True))
_BINS = 100
# In units of a row: where a curve stands and how high it rises. Intervals hang below.
_FLOOR, _RISE = 0.15, 0.6
MOST_PAIRS_SHOWN = 6


def density(draws: Floats) -> tuple[Floats, Floats]:
    """A Gaussian kernel estimate, reflected at the ends so that no mass falls below a priority of 0."""
    low, high = np.quantile(draws, [0.0005, 0.9995])
    # The margin gives a width to a score that is certain.
    heights, edges = np.histogram(draws, _BINS, range=(low - 1e-9, high + 1e-9))
    width = edges[1] - edges[0]
    bandwidth = max(1.06 * draws.std() * len(draws) ** -0.2 / width, 0.5)
    return edges[:-1] + width / 2, gaussian_filter1d(heights / len(draws) / width, bandwidth)


def densities(
    names: Sequence[str], draws: Mapping[str, Floats], level: float = LEVEL, title: str = "Priority"
) -> go.Figure:
    """`draws` is (draws, names) by model. Each row is scaled to its tallest curve, with intervals below."""
    curves = {model: [density(column) for column in drawn.T] for model, drawn in draws.items()}
    peaks = np.max([[height.max() for _, height in rows] for rows in curves.values()], axis=0)
    traces = []
    for place, (model, rows) in enumerate(curves.items()):
        colour, label = MODEL_COLOURS[model], MODELS[model].label
        outlines = np.array(
            [
                [np.r_[x[0], x, x[-1], np.nan], row + _FLOOR - np.r_[0, height, 0, np.nan] / peak * _RISE]
                for row, ((x, height), peak) in enumerate(zip(rows, peaks, strict=True))
            ],
            dtype=np.float32,
        )
        summary = summarize(draws[model], level)
        traces += [
            go.Scatter(
                x=outlines[:, 0].ravel(),
                y=outlines[:, 1].ravel(),
                name=label,
                legendgroup=model,
                mode="lines",
                line={"color": colour, "width": 2, "dash": _DASHES[model]},
                fill="toself",
                fillcolor=translucent(colour, 0.12),
                hoverinfo="skip",
            ),
            go.Scatter(
                x=summary.mean,
                y=np.arange(len(names)) + _FLOOR + 0.3 * (place + 1) / (len(draws) + 0.5),
                name=label,
                legendgroup=model,
                showlegend=False,
                mode="markers",
                marker={"color": colour, "size": 7},
                error_x={
                    "array": summary.high - summary.mean,
                    "arrayminus": summary.mean - summary.low,
                    "color": colour,
                    "width": 0,
                },
                customdata=np.c_[summary.low, summary.high],
                text=[plain(name, 40) for name in names],
                hovertemplate="%{text}<br>%{x:.3f} (%{customdata[0]:.3f} to %{customdata[1]:.3f})",
            ),
        ]
    return figure(
        traces,
        height=110 + len(names) * (95 if len(names) <= MOST_PAIRS_SHOWN else 64),
        xaxis={"title": {"text": title}, "gridcolor": GRID, "showgrid": True, "zeroline": False},
        yaxis=name_axis(names, 18, downwards=True),
        showlegend=True,
    )


def priority_densities(posteriors: Sequence[Posterior], level: float = LEVEL) -> go.Figure:
    """Fits of the same judgments, beside the eigenvector."""
    first = posteriors[0]
    chart = densities(first.items, {fit.options.model: fit.draws for fit in posteriors}, level)
    return chart.add_scatter(
        x=first.eigenvector,
        y=np.arange(len(first.items)) + _FLOOR,
        name="Eigenvector",
        mode="markers",
        marker={"symbol": "diamond", "size": 10, "color": NEUTRAL},
        hovertemplate="%{x:.3f}",
    )


def difference_densities(
    posteriors: Sequence[Posterior], level: float = LEVEL, item: int | None = None
) -> go.Figure:
    """The paper's Figure 5, for `item` against each other. By default, every pair or else the leader's."""
    judged = posteriors[0].judged
    if item is None and len(judged.pairs) <= MOST_PAIRS_SHOWN:
        pairs = list(judged.pairs)
    else:
        order = np.argsort(-posteriors[0].mean).tolist()
        chosen = order[0] if item is None else item
        pairs = [(chosen, other) for other in order if other != chosen]
    first, second = np.array(pairs).T
    chart = densities(
        [f"{judged.items[one]} − {judged.items[other]}" for one, other in pairs],
        {fit.options.model: fit.draws[:, first] - fit.draws[:, second] for fit in posteriors},
        level,
        "Difference in priority",
    )
    short = [plain(name if len(name) <= 16 else f"{name[:15]}…") for name in judged.items]
    chart.update_yaxes(ticktext=[f"{short[one]}<br>− {short[other]}" for one, other in pairs])
    return chart.update_xaxes(zeroline=True, zerolinecolor=NEUTRAL, zerolinewidth=2, rangemode="tozero")
