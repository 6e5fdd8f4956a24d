"""The least that a Streamlit page with a chart can be."""

import plotly.graph_objects as go
import streamlit as st

st.plotly_chart(go.Figure(go.Bar(x=["A", "B", "C"], y=[0.68, 0.1, 0.22])))
