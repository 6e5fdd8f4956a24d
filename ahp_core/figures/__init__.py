"""Result in, Plotly figure out."""
