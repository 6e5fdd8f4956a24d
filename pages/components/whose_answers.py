"""The choice of whose answers a page shows. It stands in the address, so a reload keeps it."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import ParamSpec

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ahp_core.group import AGGREGATIONS, Basis
from ahp_core.group.basis import WHOSE
from ahp_core.store import Opened
from ahp_core.store.respondents import basis_of
from ahp_core.store.workshop import state
from pages.components import live, navigation, session

P = ParamSpec("P")
_PANEL = "audience"


def choose_basis(opened: Opened) -> Basis:
    """Shows the choice if there is one. A decision with a group starts on the group's answers."""
    st.session_state["basis-source"] = opened.version, state.find(session.store(), opened.id)
    basis = _chosen(opened)
    session.set_byline(basis.byline)
    return basis


def fragment(show: Callable[P, None]) -> Callable[P, None]:
    """For a part of a result that reruns alone. Its arguments are those of the page's last full run."""

    @wraps(show)
    def checked(*arguments: P.args, **options: P.kwargs) -> None:
        rerun_if_changed()
        show(*arguments, **options)

    return st.fragment(navigation.showing_refusals()(checked))


def rerun_if_changed() -> None:
    """Reruns the page if its basis is out of date: edited, answered further, hidden or deleted."""
    (version, workshop), opened = st.session_state["basis-source"], session.current()
    # In a full room answers never stop, so a whole page that checked them would never finish.
    alone = (run := get_script_run_ctx()) and run.fragment_ids_this_run
    if opened.version != version or (alone and state.find(session.store(), opened.id) != workshop):
        st.rerun()


def _chosen(opened: Opened) -> Basis:
    if opened.can_edit:
        live.receive(_PANEL)
    basis = basis_of(session.store(), opened.key)
    if not (opened.can_edit and basis.rounds):
        return basis
    whose, number, row = (session.view(name, in_address=True) for name in ("whose", "round", "person"))
    if whose not in ("", "group") or number:
        panel = basis.rounds[-1]
        person = _position(row) if _position(row) <= len(panel.names) else 0
        place = person - 1 if person else int(panel.counted.argmax())
        basis = replace(basis, whose=whose, round=_position(number), person=place)
    live.show(_PANEL, "workshop/audience.html", basis=basis, WHOSE=WHOSE, aggregations=AGGREGATIONS)
    return basis


def _position(text: str) -> int:
    return int(text[:9]) if text.isdecimal() else 0
