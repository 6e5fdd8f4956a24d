"""What all figures share: one layout, axes of names, and grids of shaded cells."""

import html
import re
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from ahp_core.bayes.summaries import format_chance
from ahp_core.decision.units import ScoreUnit
from ahp_core.figures.labels import short_labels, text_width
from ahp_core.figures.palette import INK
from ahp_core.pairs import Floats

# In pixels: a letter of a label, and the room that a phone has for a chart.
_LETTER = 7
_PHONE = 350


def name_axis(
    names: Sequence[str],
    width: int = 22,
    *,
    downwards: bool = False,
    among: Sequence[str] = (),
    numbered: bool = False,
    compact: bool = False,
) -> dict[str, Any]:
    """An axis whose positions 0, 1, 2 … carry names, so that "2024" stays a name.

    `width` is in letters. Names that run down the side get more of them where the chart has the room,
    and there take one line each if `compact`. A list that was cut is told apart `among` the whole of it.
    """

    def fitted(letters: int, lines: int = 2) -> list[str]:
        found = short_labels([*names, *among], letters, lines)[: len(names)]
        return [f"<b>{number}</b> {label}" if numbered else label for number, label in enumerate(found, 1)]

    ends, labels = [-0.5, len(names) - 0.5], fitted(width)
    longer = fitted(round(2.4 * width), 1) if compact else fitted(round(1.7 * width)) if downwards else labels
    return {
        "tickmode": "array",
        "tickvals": list(range(len(names))),
        "ticktext": labels,
        "longer": {short: long for short, long in zip(labels, longer, strict=True) if short != long},
        "range": ends[::-1] if downwards else ends,
        "showgrid": False,
        "ticks": "",
        "ticklabelstandoff": 4,
        "zeroline": False,
    }


def score_axis(unit: ScoreUnit, title: str = "") -> dict[str, Any]:
    """For scores that were `unit.scaled`. Only ticks are formatted by Plotly, which rounds differently."""
    return {"tickformat": f"{unit.pattern[:-1]}~{unit.pattern[-1]}", "title": {"text": title or unit.heading}}


def interval_bars(values: Floats, low: Floats, high: Floats) -> dict[str, Any]:
    """Error bars from `low` to `high`, in the colour of text, which shows on any bar."""
    above, below = (high - values).tolist(), (values - low).tolist()
    return {"array": above, "arrayminus": below, "color": INK, "thickness": 1.5, "width": 4}


def trace(kind: str, **properties: Any) -> dict[str, Any]:
    """For `figure`, which checks it. Plotly's own classes would be checked twice, and take twice as long."""
    return {"type": kind, **properties}


def figure(
    traces: Sequence[Any],
    height: int = 340,
    *,
    note: str = "",
    least_width: int = 0,
    saves: int = 0,
    table: Literal["grid", "bars"] | None = None,
    **layout: Any,
) -> go.Figure:
    """A figure with no template: templates/charts.js supplies the fonts and the theme.

    It reads the rest from `layout.meta`. The `note` goes beside the chart wherever that goes, and says
    what was left out. Below `least_width` pixels the chart scrolls. Where it is wide, `longer` labels
    replace short ones, which `saves` so many pixels of its height. A page shows a `table` of that kind
    without Plotly, and needs its numbers as lists.
    """
    axes = {name: dict(layout.pop(name)) for name in list(layout) if name[1:].startswith("axis")}
    longer = {short: long for axis in axes.values() for short, long in axis.pop("longer", {}).items()}
    defaults = {
        "template": {},
        "height": height,
        "margin": {"l": 8, "r": 16, "t": 32, "b": 8},
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.02, "x": 0, "traceorder": "normal"},
        "meta": {"note": note, "least_width": least_width, "longer": longer, "saves": saves, "table": table},
    }
    return go.Figure(data=list(traces), layout=defaults | axes | layout)


def shaded_grid(
    shades: Floats,
    labels: ArrayLike,
    colours: Sequence[str],
    rows: Sequence[str],
    columns: Sequence[str],
    column_title: str = "",
    note: str = "",
    among: Sequence[str] = (),
) -> go.Figure:
    """Labelled cells, shaded from 0 to 1 along `colours`. NaN leaves a cell empty.

    Where a phone has no room for their names, columns go by number, and the rows say which is which.
    """
    cells = go.Heatmap(
        z=shades.tolist(),
        zmin=0,
        zmax=1,
        colorscale=list(zip(np.linspace(0, 1, len(colours)), colours, strict=True)),
        showscale=False,
        hoverinfo="skip",
        xgap=2,
        ygap=2,
    )
    # A text trace takes the theme's colour, which a heat map's own labels do not.
    y, x = np.indices(shades.shape).reshape(2, -1)
    texts = np.ravel(labels).tolist()
    text = go.Scatter(x=x, y=y, text=texts, mode="text", hoverinfo="skip")
    side = 24 + _LETTER * min(max(map(text_width, rows)) + 3, 16)
    numbered = max(map(text_width, columns)) > max((_PHONE - side) / len(columns) / _LETTER, 2)
    if numbered:
        numbers = {name: str(number) for number, name in enumerate(dict.fromkeys([*rows, *columns]), 1)}
        key = [f"Column {numbers[name]} is {name}." for name in columns if name not in rows]
        columns, note = [numbers[name] for name in columns], " ".join([note, *key]).strip()
    cell = 4 + (_LETTER + 2) * max(
        2, *(text_width(html.unescape(re.sub("<.*?>", "", each))) for each in texts)
    )
    return figure(
        [cells, text],
        44 + 24 * bool(column_title) + 37 * len(rows),
        note=note,
        least_width=side + cell * len(columns),
        table="grid",
        showlegend=False,
        margin={"l": 8, "r": 8, "t": 8, "b": 8},
        xaxis=name_axis(columns) | {"title": {"text": column_title}, "side": "top", "tickangle": 0},
        yaxis=name_axis(rows, 16, downwards=True, among=among, numbered=numbered),
    )


def short_chance(chance: float) -> str:
    """A chance in percent, without the sign, to fit a cell of `shaded_grid`."""
    return format_chance(chance).replace("over ", "&gt;").replace("under ", "&lt;").removesuffix("%")
