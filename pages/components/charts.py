"""Plotly figures on a page."""

from typing import TYPE_CHECKING

import streamlit as st

if TYPE_CHECKING:
    import plotly.graph_objects as go


def chart(
    figure: "go.Figure",
    name: str,
    *,
    image_format: str = "png",
    show_camera: bool = False,
    key: str | None = None,
) -> None:
    """`name` describes the chart to screen readers and names the image that its camera button saves."""
    config = {
        "displaylogo": False,
        "displayModeBar": show_camera or "hover",
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": image_format, "filename": name, "scale": 2},
    }
    st.plotly_chart(figure, config=config, alt=name, key=key or f"chart-{name}")
