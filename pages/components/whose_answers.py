"""The choice of whose answers a page shows. It stands in the address, so a reload keeps it."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import ParamSpec

import streamlit as st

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
    st.session_state["basis-source"] = _source(opened)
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
    """Reruns the page if its decision was edited, or its workshop hidden, moved on or deleted."""
    if _source(session.current()) != st.session_state["basis-source"]:
        st.rerun()


def _source(opened: Opened) -> object:
    """New answers do not count: in a full room they never stop, and would discard every Bayesian fit."""
    workshop = state.find(session.store(), opened.id)
    return opened.version, workshop and replace(workshop, version=0)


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
