"""One matrix's priorities by method, and its residual map, as figures that can be saved as images."""

import numpy as np
import plotly.graph_objects as go

from ahp_core.comparisons import Comparisons
from ahp_core.figures.base import figure, name_axis, shaded_grid
from ahp_core.figures.palette import GRID, NEUTRAL, SERIES_COLOURS, WARNING, translucent
from ahp_core.pairs import square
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
    blank = np.full(len(fit.misfit), np.nan)
    shades, ratios = (
        square(each, blank, np.nan)[:-1, 1:] for each in (fit.misfit, np.exp(judged.log_ratios))
    )
    marks = square(fit.outliers, fit.outliers & False)[:-1, 1:]
    labels = [
        f"{'⚠ ' if mark else ''}{format_ratio(ratio)}"
        for mark, ratio in zip(marks.flat, ratios.flat, strict=True)
    ]
    colours = translucent(NEUTRAL, 0.1), translucent(WARNING, 0.6)
    return shaded_grid(shades, labels, colours, judged.items[:-1], judged.items[1:])
