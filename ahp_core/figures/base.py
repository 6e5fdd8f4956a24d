"""What all figures share: one layout, and users' text shown as typed."""

import html
import textwrap
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go


def plain(text: str, width: int | None = None) -> str:
    """Users' text for any Plotly label, wrapped to at most two lines of `width` if that is given.

    Plotly reads tags and entities, `%{…}` in templates, and `$…$` as a formula.
    """
    lines = textwrap.wrap(text, width, max_lines=2, placeholder="…") if width else [text]
    escaped = (html.escape(line, quote=False).replace("%{", "&#37;{").replace("$", "&#36;") for line in lines)
    return "<br>".join(escaped)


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
