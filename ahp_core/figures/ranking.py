"""A decision's ranking, where its scores come from, and how sure it is."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ahp_core.bayes.summaries import format_level
from ahp_core.decision import Outcome
from ahp_core.decision.outcome import format_chance
from ahp_core.decision.units import ScoreUnit
from ahp_core.decision.what_if import contributions
from ahp_core.figures.base import (
    figure,
    interval_bars,
    name_axis,
    score_axis,
    shaded_grid,
    short_chance,
    trace,
)
from ahp_core.figures.labels import first_of, plain, short_labels
from ahp_core.figures.palette import (
    INK,
    MOST_COLOURS,
    NEUTRAL,
    ONE_HUE,
    SERIES_COLOURS,
    ink_on,
    item_colour,
    item_colours,
    translucent,
)
from ahp_core.pairs import Floats

# So many leave room on a laptop's first screen for the answer above them and the tabs below.
MOST_BARS = 10
_CONTENDER = 0.1


def _rows(outcome: Outcome, shown: Sequence[int], frame: int, least_lines: int = 1) -> dict[str, Any]:
    """A figure's axis of names and its height, which is `frame` more than the rows take."""
    many = len(shown) > 6
    names = [outcome.names[index] for index in shown]
    axis = name_axis(names, 18, downwards=True, among=outcome.names, compact=many)

    def height(labels: Iterable[str]) -> int:
        lines = max(least_lines, *(label.count("<br>") + 1 for label in labels))
        return frame + len(shown) * max(27 if many else 44, 2 + 18 * lines)

    narrow = height(axis["ticktext"])
    wide = height(axis["longer"].get(label, label) for label in axis["ticktext"])
    return {"yaxis": axis, "height": narrow, "saves": narrow - wide}


def _axis_to(top: float, unit: ScoreUnit, title: str = "") -> dict[str, Any]:
    """Where every score is 0, it shows the whole scale."""
    return score_axis(unit, title) | {"range": [0, 1.01 * unit.scaled(top or 1.0)]}


def ranking_chart(outcome: Outcome, most: int = MOST_BARS) -> go.Figure:
    """The best `most` scores, each with its interval on its bar."""
    shown, unit, certainty = outcome.order[:most], outcome.unit, outcome.certainty
    scores, (low, high) = outcome.scores[shown], certainty.interval()[:, shown]
    chances, rows = certainty.chance_best[shown], np.arange(len(shown))
    colours, notes = (
        np.array(item_colours(outcome.decision))[shown],
        [first_of(len(shown), len(outcome.names))],
    )
    if len(set(colours)) == 1 and not (leads := (chances >= _CONTENDER) | (scores >= scores[0] - 1e-9)).all():
        colours = np.where(leads, ONE_HUE, translucent(NEUTRAL, 0.55))
        notes.append(
            f"Marked out: the leader, and any with a chance of {_CONTENDER:.0%} or more of being first."
        )
    exact = bool((high - low < 1e-9).all())
    hover = [
        f"{plain(outcome.names[index])}: {unit.text(score)}"
        + ("" if exact else f", probably {unit.text(start)} to {unit.text(end)}")
        + f"<br>{format_chance(chance)} likely to be best"
        for index, score, start, end, chance in zip(shown, scores, low, high, chances, strict=True)
    ]
    outside = bool(((scores < low - 1e-9) | (scores > high + 1e-9)).any())
    labels = [
        f"  <b>{unit.text(outcome.scores[index])}</b>"
        + (f"<br>  ◆ {unit.text(certainty.centre[index])}" if outside else "")
        for index in shown
    ]
    traces = [
        trace(
            "bar",
            x=unit.scaled(scores).tolist(),
            y=rows,
            orientation="h",
            marker_color=colours.tolist(),
            hovertext=hover,
            hoverinfo="text",
            width=0.66,
        ),
        trace(
            "scatter",
            x=unit.scaled(np.maximum(scores, high)).tolist(),
            y=rows,
            mode="text",
            text=labels,
            textposition="middle right",
            cliponaxis=False,
            hoverinfo="skip",
        ),
    ]
    if not exact:
        middles = unit.scaled((low + high) / 2)
        whiskers = interval_bars(middles, unit.scaled(low), unit.scaled(high))
        traces.append(
            trace(
                "scatter",
                x=middles.tolist(),
                y=rows,
                mode="markers",
                marker_opacity=0,
                error_x=whiskers,
                hoverinfo="skip",
            )
        )
    if outside:
        centres = unit.scaled(certainty.centre[shown])
        marker = {"symbol": "diamond", "size": 11, "color": INK}
        traces.append(
            trace(
                "scatter",
                x=centres.tolist(),
                y=rows,
                mode="markers",
                marker=marker,
                cliponaxis=False,
                hoverinfo="skip",
            )
        )
        notes.append(
            "A score lies outside its interval, so ◆\u00a0marks the centre of the intervals' own model."
        )
    title = unit.heading + ("" if exact else f", with its {format_level(certainty.level)} interval")
    return figure(
        traces,
        note=" ".join(filter(None, notes)),
        table="bars",
        showlegend=False,
        margin={"l": 8, "r": 80 if outside else 64, "t": 4, "b": 8},
        xaxis=_axis_to(max(high.max(), scores.max()), unit, title),
        **_rows(outcome, shown, 64, 1 + outside),
    )


def contribution_chart(outcome: Outcome, most: int = MOST_BARS) -> go.Figure:
    """The best `most` scores, split by main criterion. Past the palette, the lightest criteria are joined."""
    decision, shown, unit = outcome.decision, outcome.order[:most], outcome.unit
    parts = contributions(decision, outcome.local)[:, shown]
    names, colours = [child.name for child in decision.goal.children], item_colours(decision, decision.goal)
    if len(names) > MOST_COLOURS:
        kept, joined = np.split(np.argsort(-parts.sum(axis=1), kind="stable"), [MOST_COLOURS - 1])
        parts = np.vstack([parts[kept], parts[joined].sum(axis=0)])
        names = [*(names[index] for index in kept), f"The other {len(joined)} criteria"]
        colours = [*map(item_colour, range(len(kept))), NEUTRAL]
    bars = [
        trace(
            "bar",
            x=unit.scaled(part).tolist(),
            y=list(range(len(shown))),
            orientation="h",
            name=label,
            marker_color=colour,
            text=[unit.text(share) for share in part],
            hovertext=[f"{plain(name)}: {unit.text(share)}" for share in part],
            hoverinfo="text",
            textfont_color=ink_on(colour),
            textposition="inside",
            insidetextanchor="middle",
            textangle=0,
        )
        for name, label, part, colour in zip(names, short_labels(names, 28, 1), parts, colours, strict=True)
    ]
    return figure(
        bars,
        note=first_of(len(shown), len(outcome.names)),
        table="bars",
        barmode="stack",
        bargap=0.15,
        uniformtext={"minsize": 12, "mode": "hide"},
        xaxis=_axis_to(parts.sum(axis=0).max(), unit),
        **_rows(outcome, shown, 120 + 20 * (len(bars) // 4)),
    )


def _chance_grid(outcome: Outcome, chances: Floats, columns: Sequence[str], title: str) -> go.Figure:
    def short(chance: float) -> str:
        return "" if np.isnan(chance) else short_chance(chance) + "%" * (len(columns) <= 5)

    rows = [outcome.names[index] for index in outcome.order[: len(chances)]]
    note = f"{'In percent. ' * (len(columns) > 5)}{first_of(len(rows), len(outcome.names))}".strip()
    colours = translucent(NEUTRAL, 0.08), translucent(SERIES_COLOURS[0], 0.6)
    return shaded_grid(
        chances,
        list(map(short, chances.ravel().tolist())),
        colours,
        rows,
        columns,
        title,
        note,
        outcome.names,
    )


def rank_chart(outcome: Outcome) -> go.Figure:
    shown = outcome.order[:MOST_BARS]
    places = [str(place) for place in range(1, len(shown) + 1)]
    return _chance_grid(outcome, outcome.certainty.rank_chances[shown, : len(shown)], places, "Place")


def head_to_head_chart(outcome: Outcome) -> go.Figure:
    shown = outcome.order[:MOST_BARS]
    chances = np.where(np.eye(len(shown), dtype=bool), np.nan, outcome.certainty.head_to_head(shown))
    return _chance_grid(outcome, chances, [outcome.names[index] for index in shown], "Opponent")
