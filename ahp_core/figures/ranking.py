"""A decision's ranking, where its scores come from, and how sure it is."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ahp_core.decision import Outcome
from ahp_core.decision.certainty import LEVEL
from ahp_core.decision.outcome import format_chance
from ahp_core.decision.what_if import contributions
from ahp_core.figures.base import figure, name_axis, plain, shaded_grid
from ahp_core.figures.markup import share_format
from ahp_core.figures.palette import (
    GRID,
    NEUTRAL,
    SERIES_COLOURS,
    colours_by_id,
    ink_on,
    item_colours,
    translucent,
)
from ahp_core.pairs import Floats

MOST_BARS = 30
MOST_IN_A_GRID = 10


def _height(rows: int) -> int:
    return 110 + rows * (46 if rows <= 10 else 34)


def ranking_chart(outcome: Outcome) -> go.Figure:
    shown = outcome.order[:MOST_BARS]
    scores, (low, high) = outcome.scores[shown], outcome.certainty.interval()[:, shown]
    colours, rows = item_colours(outcome.decision), np.arange(len(shown))
    form = share_format(outcome.scores)
    hover = [
        f"{plain(outcome.names[index])}: {score:{form}}, probably {start:{form}} to {end:{form}}<br>"
        f"{format_chance(outcome.certainty.chance_best[index])} likely to be best"
        for index, score, start, end in zip(shown, scores, low, high, strict=True)
    ]
    bars = go.Bar(
        x=scores,
        y=rows,
        orientation="h",
        marker_color=[colours[index] for index in shown],
        hovertext=hover,
        hoverinfo="text",
        width=0.54,
    )
    whiskers = go.Scatter(
        x=(low + high) / 2,
        y=rows + 0.4,
        mode="markers",
        marker_opacity=0,
        hoverinfo="skip",
        error_x={"array": (high - low) / 2, "color": NEUTRAL, "thickness": 3, "width": 4},
    )
    labels = go.Scatter(
        x=scores,
        y=rows,
        mode="text",
        text=[f"  <b>{score:{form}}</b>" for score in scores],
        textposition="middle right",
        textfont_size=16,
        cliponaxis=False,
        hoverinfo="skip",
    )
    return figure(
        [bars, whiskers, labels],
        _height(len(shown)) - 20,
        showlegend=False,
        margin={"l": 8, "r": 56, "t": 8, "b": 8},
        xaxis={
            "range": [0, max(high.max(), scores.max()) * 1.02],
            "tickformat": ".1~%",
            "gridcolor": GRID,
            "title": {"text": f"Score and {LEVEL:.0%} interval"},
        },
        yaxis=name_axis([outcome.names[index] for index in shown], 18, downwards=True)
        | {"tickfont": {"size": 15}},
    )


def contribution_chart(outcome: Outcome) -> go.Figure:
    decision, shown = outcome.decision, outcome.order[:MOST_BARS]
    colours, form = colours_by_id(decision), share_format(outcome.scores)
    bars = [
        go.Bar(
            x=parts[shown],
            y=list(range(len(shown))),
            orientation="h",
            name=plain(criterion.name, 30),
            marker_color=colours[criterion.id],
            hovertemplate=f"%{{x:{form}}}",
            texttemplate=f"%{{x:{form}}}",
            textfont_color=ink_on(colours[criterion.id]),
            textposition="inside",
            insidetextanchor="middle",
            textangle=0,
        )
        for criterion, parts in zip(
            decision.goal.children, contributions(decision, outcome.local), strict=True
        )
    ]
    return figure(
        bars,
        _height(len(shown)) + 20 * (len(bars) // 3),
        barmode="stack",
        uniformtext={"minsize": 11, "mode": "hide"},
        xaxis={"tickformat": ".1~%", "gridcolor": GRID, "title": {"text": "Score"}},
        yaxis=name_axis([outcome.names[index] for index in shown], 18, downwards=True),
    )


def _chance_grid(chances: Floats, rows: Sequence[str], columns: Sequence[str], title: str) -> go.Figure:
    def short(chance: float) -> str:
        return (
            ""
            if np.isnan(chance)
            else format_chance(chance).replace("over ", "&gt;").replace("under ", "&lt;")
        )

    colours = translucent(NEUTRAL, 0.08), translucent(SERIES_COLOURS[0], 0.6)
    return shaded_grid(chances, list(map(short, chances.ravel().tolist())), colours, rows, columns, title)


def rank_chart(outcome: Outcome) -> go.Figure:
    shown = outcome.order[:MOST_IN_A_GRID]
    places = [str(place) for place in range(1, len(shown) + 1)]
    chances = outcome.certainty.rank_chances[shown, : len(shown)]
    return _chance_grid(chances, [outcome.names[index] for index in shown], places, "Place")


def head_to_head_chart(outcome: Outcome) -> go.Figure:
    shown = outcome.order[:MOST_IN_A_GRID]
    names = [outcome.names[index] for index in shown]
    chances = np.where(np.eye(len(shown), dtype=bool), np.nan, outcome.certainty.head_to_head(shown))
    return _chance_grid(chances, names, names, "Opponent")
