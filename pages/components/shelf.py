"""The list of one browser's decisions."""

import time

import streamlit as st

from ahp_core.names import counted
from ahp_core.store import Listed
from pages.components import session, workspace
from pages.components.text import literal


def show() -> None:
    decisions = session.store().shelf(session.browser())
    if not decisions:
        st.info("Nothing here yet. Start a new decision, import a file, or open an example below.")
    for listed in decisions:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            _entry(listed)
    if decisions:
        st.caption(
            "Only this browser sees this list. To open one elsewhere, copy its link from the Export page."
        )


def _entry(listed: Listed) -> None:
    note = f"Changed {_ago(listed.changed_at)}" + ("" if listed.can_edit else " · read-only")
    st.markdown(f"**{literal(listed.title)}**  \n:small[{note}]", width="stretch")
    with st.container(horizontal=True, width="content"):
        if st.button("Open", key=f"open-{listed.view_key}"):
            session.go("judge" if listed.can_edit else "results", listed.key)
        if st.button("Duplicate", key=f"duplicate-{listed.view_key}"):
            workspace.duplicate(listed.key)
            st.rerun()
        if not listed.can_edit:
            arguments = [session.browser(), listed.key]
            st.button(
                "Remove", key=f"remove-{listed.view_key}", on_click=session.store().unshelve, args=arguments
            )
        elif st.button("Delete", key=f"delete-{listed.view_key}"):
            _confirm_deletion(listed)


@st.dialog("Delete this decision?")
def _confirm_deletion(listed: Listed) -> None:
    st.markdown(f"**{literal(listed.title)}** and all its answers go for good, and its links stop working.")
    with st.container(horizontal=True):
        if st.button("Delete for good", type="primary"):
            session.store().delete(listed.key)
            st.rerun()
        if st.button("Keep it"):
            st.rerun()


def _ago(moment: float) -> str:
    seconds = time.time() - moment
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
