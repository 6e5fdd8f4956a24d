"""One matrix's priorities by method, and its residual map, as figures that can be saved as images."""

import numpy as np
import plotly.graph_objects as go

from ahp_core.comparisons import Comparisons
from ahp_core.figures.base import figure, name_axis
from ahp_core.figures.palette import GRID, NEUTRAL, SERIES_COLOURS, WARNING, translucent
from ahp_core.pairs import pair_indices, square
from ahp_core.priorities import MAIN_METHODS, METHODS, prioritize
from ahp_core.priorities.least_squares import standard_errors
from ahp_core.priorities.robust import fit_robust
from ahp_core.scale import format_ratio


def methods_chart(judged: Comparisons) -> go.Figure:
    bars = [
        go.Bar(
            x=prioritize(judged, method).weights,
            y=list(range(judged.n)),
            orientation="h",
            name=METHODS[method].label,
            marker_color=colour,
            error_x={
                "array": standard_errors(judged.log_ratios),
                "color": NEUTRAL,
                "visible": method == "lls",
            },
            hovertemplate="%{x:.1%}",
        )
        for method, colour in zip(MAIN_METHODS, SERIES_COLOURS, strict=False)
    ]
    return figure(
        bars,
        120 + 44 * judged.n,
        xaxis={"tickformat": ".1~%", "gridcolor": GRID, "title": {"text": "Priority"}},
        yaxis=name_axis(judged.items, downwards=True),
    )


def residual_chart(judged: Comparisons) -> go.Figure:
    """Each judgment, row over column. Darker is further from the robust fit; ⚠ marks an outlier."""
    fit = judged.once(fit_robust)
    first, second = pair_indices(judged.n)
    shades = go.Heatmap(
        z=square(fit.misfit, np.full_like(fit.misfit, np.nan), np.nan)[:-1, 1:],
        zmin=0,
        zmax=1,
        colorscale=[[0, translucent(NEUTRAL, 0.1)], [1, translucent(WARNING, 0.6)]],
        showscale=False,
        hoverinfo="skip",
        xgap=2,
        ygap=2,
    )
    text = [
        "⚠ " * int(outlier) + format_ratio(ratio)
        for outlier, ratio in zip(fit.outliers, np.exp(judged.log_ratios), strict=True)
    ]
    return figure(
        [shades, go.Scatter(x=second - 1, y=first, text=text, mode="text", hoverinfo="skip")],
        120 + 36 * judged.n,
        showlegend=False,
        xaxis=name_axis(judged.items[1:], 14),
        yaxis=name_axis(judged.items[:-1], downwards=True),
    )
