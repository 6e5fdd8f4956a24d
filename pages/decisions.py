"""This browser's decisions, and the ways to start another."""

import streamlit as st

from pages.components import gallery, navigation, session, shelf, workspace

st.title("Your decisions", anchor=False)
with st.container(horizontal=True):
    if st.button("New decision", type="primary", icon=":material/add:"):
        session.go("setup", workspace.create_empty().key)
    if st.button("Import a file", icon=":material/upload_file:"):
        st.switch_page(navigation.script("import_file"))

shelf.show()

st.header("Examples", anchor=False)
st.caption("Each opens as your own copy, to change as you like.")
gallery.show()
