"""Nine items as anyone would first write them in Streamlit: sliders and two Plotly charts."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

names = [f"Item {number}" for number in range(1, 10)]
matrix = np.ones((9, 9))
editor, charts = st.columns(2)
for i, j in zip(*np.triu_indices(9, 1), strict=True):
    step = editor.slider(f"{names[i]} against {names[j]}", -8, 8, 0)
    matrix[i, j] = (abs(step) + 1.0) ** np.sign(step)
    matrix[j, i] = 1 / matrix[i, j]

roots, vectors = np.linalg.eig(matrix)
weights = np.abs(vectors[:, roots.real.argmax()])
charts.plotly_chart(go.Figure(go.Bar(x=names, y=weights / weights.sum())), key="priorities")
charts.plotly_chart(go.Figure(go.Heatmap(z=np.log(matrix * weights / weights[:, None]))), key="residuals")
