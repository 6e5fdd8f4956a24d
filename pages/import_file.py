"""Bring judgments in from a file or pasted cells. They open as a new decision, so nothing is replaced."""

import streamlit as st

from pages.components.importing import arranging, asking, preview, source
from pages.components.importing.draft import current_draft

with st.container(width=900):
    st.title("Import", anchor=False)
    if files := source.choose():
        draft = current_draft(files)
        reading = asking.read_or_ask(draft)
        if reading and (arranged := arranging.arrange(draft, reading)):
            preview.show(arranged)
        asking.offer_changes(draft, reading)
    else:
        source.explain()
