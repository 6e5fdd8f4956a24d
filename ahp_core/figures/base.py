"""What all figures share: one layout, and users' text shown as typed."""

import html
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from ahp_core.pairs import Floats


def plain(text: str, width: int | None = None) -> str:
    """Users' text for any Plotly label, wrapped to at most two lines of `width` if that is given.

    Plotly reads tags and entities, `%{…}` in templates, and `$…$` as a formula.
    """
    lines = _wrapped(text, width) if width else [text]
    escaped = (html.escape(line, quote=False).replace("%{", "&#37;{").replace("$", "&#36;") for line in lines)
    return "<br>".join(escaped)


def _wrapped(text: str, width: int) -> list[str]:
    # Chinese, Japanese and Korean characters are twice as wide as the rest.
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    fitting = round(width / (1 + wide / max(len(text), 1)))
    lines = textwrap.wrap(text, fitting)
    # Long names often differ only at the end, so the middle goes.
    return lines if len(lines) <= 2 else [lines[0], "…" + text[1 - fitting :].lstrip()]


def name_axis(names: Sequence[str], width: int = 22, *, downwards: bool = False) -> dict[str, Any]:
    """An axis whose positions 0, 1, 2 … carry names, so that "2024" stays a name."""
    ends = [-0.5, len(names) - 0.5]
    return {
        "tickmode": "array",
        "tickvals": list(range(len(names))),
        "ticktext": [plain(name, width) for name in names],
        "range": ends[::-1] if downwards else ends,
        "showgrid": False,
        "ticks": "",
        "ticklabelstandoff": 4,
        "zeroline": False,
    }


def figure(traces: Sequence[Any], height: int = 340, **layout: Any) -> go.Figure:
    """A figure with no template: the page or the report supplies the fonts and the theme."""
    axis = {"automargin": True, "fixedrange": True, "tickfont": {"size": 14}}
    axes = {name: axis | layout.pop(name, {}) for name in ("xaxis", "yaxis")}
    defaults = {
        "template": {},
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 32, "b": 8},
        "font": {"size": 14},
        "legend": {
            "orientation": "h",
            "yanchor": "bottom",
            "y": 1.02,
            "x": 0,
            "traceorder": "normal",
            "font": {"size": 14},
        },
        "hoverlabel": {"namelength": -1},
    }
    return go.Figure(data=list(traces), layout=defaults | axes | layout)


def shaded_grid(
    shades: Floats,
    labels: ArrayLike,
    colours: Sequence[str],
    rows: Sequence[str],
    columns: Sequence[str],
    column_title: str = "",
) -> go.Figure:
    """Labelled cells, shaded from 0 to 1 along `colours`. NaN leaves a cell empty."""
    cells = go.Heatmap(
        z=shades,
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
    size = 14 if len(columns) <= 7 else 12 if len(columns) <= 12 else 9
    text = go.Scatter(
        x=x, y=y, text=np.ravel(labels).tolist(), mode="text", textfont_size=size, hoverinfo="skip"
    )
    return figure(
        [cells, text],
        130 + 38 * len(rows),
        showlegend=False,
        xaxis=name_axis(columns, 12) | {"title": {"text": column_title}},
        yaxis=name_axis(rows, 16, downwards=True),
    )
