"""Lesson charts on Laininen and Hämäläinen's robust regression."""

import numpy as np
import plotly.graph_objects as go

from ahp_core.figures.base import figure, name_axis
from ahp_core.figures.lesson_methods import HEIGHT, METHOD_COLOURS, axis, curve
from ahp_core.figures.palette import NEUTRAL, translucent
from ahp_core.pairs import Floats
from ahp_core.priorities import METHODS
from ahp_core.priorities.robust import andrews_loss, andrews_weight
from ahp_core.studies.outliers import OutlierStudy

_RESIDUALS = np.linspace(-12, 12, 241)


def _against_least_squares(title: str, squares: Floats, wave: Floats, top: float) -> go.Figure:
    traces = [
        curve(_RESIDUALS, squares, "Least squares", METHOD_COLOURS["lls"], "dot"),
        curve(_RESIDUALS, wave, "Andrews' wave", METHOD_COLOURS["robust"]),
    ]
    yaxis = axis(title, range=[-0.03 * top, top])
    return figure(traces, HEIGHT - 80, xaxis=axis("Residual over the median size, z"), yaxis=yaxis)


def loss_functions(tuning: float) -> go.Figure:
    return _against_least_squares("Loss", _RESIDUALS**2 / 2, andrews_loss(_RESIDUALS, tuning), 10)


def weight_functions(tuning: float) -> go.Figure:
    return _against_least_squares("Weight", np.ones_like(_RESIDUALS), andrews_weight(_RESIDUALS, tuning), 1.1)


def weight_distributions(study: OutlierStudy) -> go.Figure:
    """One row an item, with the eigenvector's weights on one side of its line and the robust on the other."""
    n = len(study.items)
    traces = [
        go.Violin(
            x=study.weights[method].ravel().astype(np.float32),
            y=np.tile(np.arange(n, dtype=np.int8), len(study.weights[method])),
            name=METHODS[method].label,
            orientation="h",
            side=side,
            width=0.9,
            bandwidth=0.004,
            points=False,
            line={"color": METHOD_COLOURS[method], "width": 2},
            fillcolor=translucent(METHOD_COLOURS[method], 0.45),
            hoverinfo="skip",
        )
        for method, side in (("eigenvector", "negative"), ("robust", "positive"))
    ]
    marker = {"symbol": "line-ns", "size": 30, "line": {"width": 3, "color": NEUTRAL}}
    traces.append(go.Scatter(x=study.correct, y=np.arange(n), name="Correct", mode="markers", marker=marker))
    return figure(
        traces,
        max(HEIGHT + 20, 100 + 65 * n),
        xaxis=axis("Priority", tickformat=".0%", rangemode="tozero"),
        yaxis=name_axis(study.items, 14, downwards=True),
    )
