"""Lines of scores that carry their names at their ends, so that no legend has to be matched by colour."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ahp_core.decision import Outcome
from ahp_core.figures.base import figure, name_axis, score_axis, trace
from ahp_core.figures.labels import plain
from ahp_core.figures.palette import MOST_COLOURS, NEUTRAL, item_colour, item_colours
from ahp_core.pairs import Floats

_LEADERS = 5
# In pixels: a line of a label, and what the axis and the margins take of the height.
_TEXT_LINE, _FRAME = 18, 96


def spread(wanted: Floats, gap: float, low: float, high: float) -> Floats:
    """Places for labels between `low` and `high`: in order, `gap` apart, and nearest to `wanted`."""
    order = np.argsort(wanted, kind="stable")
    steps = gap * np.arange(len(wanted))
    # With the gaps taken out this is isotonic regression, by pooling adjacent violators.
    pools: list[list[float]] = []
    for value in wanted[order] - steps:
        pools.append([value])
        while len(pools) > 1 and np.mean(pools[-2]) > np.mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    pooled = np.array([np.mean(pool) for pool in pools for _ in pool])
    return (pooled.clip(low, high - steps.max(initial=0)) + steps)[np.argsort(order)]


def score_lines(
    outcome: Outcome,
    x: Floats,
    scores: Floats,
    places: Sequence[str],
    xaxis: dict[str, Any],
    *,
    winners: Sequence[int] = (),
    markers: bool = False,
    note: str = "",
    **layout: Any,
) -> go.Figure:
    """`scores` is (x, ranked), and `places` words each x. Of many items, the leaders and `winners` show."""
    unit, colours, shown = outcome.unit, dict(enumerate(item_colours(outcome.decision))), outcome.order
    if len(shown) > MOST_COLOURS or len(set(colours.values())) == 1:
        first = {shown[0], *winners, *scores.argmax(axis=-1).tolist()}
        shown = [index for place, index in enumerate(shown) if place < _LEADERS or index in first]
        marked = [index for index in shown if index in first][:MOST_COLOURS]
        colours = {index: item_colour(marked.index(index)) if index in marked else NEUTRAL for index in shown}
        if len(shown) < len(outcome.names):
            which = f"the first {_LEADERS}, and all that ever lead"
            note = f"{len(shown)} of {len(outcome.names):,}: {which}. {note}"
    values = unit.scaled(scores[:, shown])
    names = name_axis([outcome.names[index] for index in shown], 13, downwards=True, among=outcome.names)
    labels = [*names["ticktext"], *names["longer"].values()]
    label_height = _TEXT_LINE * max(label.count("<br>") + 1 for label in labels)
    plot_height = max(290, label_height * (len(shown) + 1))
    top, reach = 1.06 * values.max(), 0.07 * (x[-1] - x[0])
    gap = top * label_height / plot_height
    ends = spread(values[-1], gap, gap / 2, top - gap / 2)
    traces = [
        trace(
            "scatter",
            x=x,
            y=line,
            name=plain(outcome.names[index]),
            mode="lines+markers" if markers else "lines",
            line={"color": colours[index], "width": 1.5 if colours[index] == NEUTRAL else 3},
            marker_size=9,
            hovertext=[
                f"{unit.text(score)} {at}" for score, at in zip(scores[:, index], places, strict=True)
            ],
            hoverinfo="text+name",
        )
        for index, line in zip(shown, values.T, strict=True)
    ]
    # One trace with gaps leads every line to its label, since Plotly's time goes by the trace.
    pointers = trace(
        "scatter",
        x=np.tile([x[-1], x[-1] + reach, np.nan], len(shown)),
        y=np.c_[values[-1], ends, np.full(len(shown), np.nan)].ravel(),
        yaxis="y2",
        mode="lines+markers",
        line={"color": NEUTRAL, "width": 1},
        # Where two lines end together, only the colour says which label is whose.
        marker={
            "color": [colours[index] for index in shown for _ in range(3)],
            "size": [0, 9, 0] * len(shown),
            "opacity": 1,
            "line": {"width": 0},
        },
        cliponaxis=False,
        hoverinfo="skip",
    )
    return figure(
        [*traces, pointers],
        plot_height + _FRAME,
        note=note.strip(),
        showlegend=False,
        xaxis=xaxis
        | {"range": [x[0] - reach * markers, x[-1] + reach], "showgrid": False, "zeroline": False},
        yaxis=score_axis(unit) | {"range": [0, top]},
        yaxis2=names
        | {"tickvals": ends, "range": [0, top], "overlaying": "y", "side": "right", "ticklabelstandoff": 8},
        **layout,
    )
