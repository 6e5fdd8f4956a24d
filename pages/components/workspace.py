"""What every page of a decision begins with: its pending actions applied, and its header."""

from typing import Any

import streamlit as st

from ahp_core.decision import Branch, build
from ahp_core.decision.structure import rename
from ahp_core.names import MAX_NAME_LENGTH
from ahp_core.store import Opened
from ahp_core.store.respondents import copy_respondents
from pages.components import live, session
from pages.components.actions import EDITS, REPLACING

PANEL = "workspace"
UNTITLED = "My decision"


def open_decision() -> Opened:
    """The current decision, after whatever the workspace panel has sent."""
    key = session.current().key
    live.receive(PANEL, lambda action: _handle(key, action))
    if page_and_key := st.session_state.pop("going", None):
        session.go(*page_and_key)
    opened = session.store().open(key)
    st.session_state["seen_version"] = opened.version
    return opened


def show(opened: Opened, template: str = "header.html", **context: Any) -> None:
    scope = opened.view_key if opened.can_edit else None
    live.show(PANEL, template, scope=scope, opened=opened, decision=opened.decision, **context)


def begin() -> Opened:
    """For a page made of Streamlit's own elements: open the decision and show its title, undo and redo."""
    opened = open_decision()
    show(opened)
    return opened


def create_empty() -> Opened:
    return session.store().create(build(Branch(UNTITLED)), session.browser())


def duplicate(key: str) -> Opened:
    """A copy for this browser, under a title that tells the two apart."""
    store = session.store()
    original = store.open(key)
    title = f"{original.decision.goal.name[: MAX_NAME_LENGTH - len(' (copy)')]} (copy)"
    copy = store.create(rename(original.decision, original.decision.goal.id, title), session.browser())
    copy_respondents(store, key, copy.key)
    return copy


def choose_step(node_id: str) -> None:
    """One at a time picks its own step, so choosing one leaves that view."""
    session.set_view("node", node_id)
    if session.view("editor_of_pairs") == "single":
        session.set_view("editor_of_pairs", "pairs")


def _handle(key: str, action: live.Action) -> None:
    store, state, name = session.store(), st.session_state, action["do"]
    if name in EDITS or name in ("undo", "redo"):
        seen = state["seen_version"]
        if name in EDITS:
            label, edit = EDITS[name]
            guard = seen if name in REPLACING else None
            saved = store.edit(
                key, lambda now: edit(now, action), label, action_id=action["id"], seen_version=guard
            )
        else:
            saved = store.undo(key, redo=name == "redo", action_id=action["id"], seen_version=seen)
        if saved.version == seen + 1:
            state["seen_version"] = saved.version
        if name == "outline":
            session.set_view("editor", "list")
    elif name == "view":
        session.set_view(str(action["name"]), str(action["value"]))
    elif name == "node":
        choose_step(str(action["value"]))
    elif name == "next":
        session.set_view("skipped", str(action["value"]))
        session.set_view("question", "")
    elif name == "go":
        state["going"] = action["value"], key
    elif name == "new":
        state["going"] = "setup", create_empty().key
    elif name == "copy":
        state["going"] = "judge", duplicate(key).key
