"""Plotly figures on a page, drawn by the script that also saves them and draws the report's."""

from typing import TYPE_CHECKING

import streamlit as st

from pages.components import live, session

if TYPE_CHECKING:
    import plotly.graph_objects as go


def chart(figure: "go.Figure", name: str, *, key: str | None = None, drawn: bool = True) -> None:
    """`name` describes the chart to screen readers, and is the title and file name of its saved image.

    A chart that is not `drawn` shows only its Download button, for one that the page has as HTML.
    """
    component = st.components.v2.component(
        "chart",
        html='<div class="chart" role="figure"><div class="chart-plot"></div><div></div></div>',
        css=live.source("charts.css", "chart_tables.css"),
        js=live.source("chart.js"),
        # Plotly puts its styles in the document's head.
        isolate_styles=False,
    )
    # Streamlit reserves a double underscore in a component's key.
    key = (key or f"chart-{name}").replace("_", "_-")
    data = {"figure": figure.to_json(validate=False), "title": name, "drawn": drawn}
    component(key=key, data=data | {"byline": session.byline()})
