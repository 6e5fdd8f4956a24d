"""The teaching lab. Lecturers share these addresses, so nothing here opens a decision or shows its key."""

import streamlit as st

from pages.components.lessons import course

st.query_params.pop("d", None)
course.show(st.query_params.get("lesson"))
