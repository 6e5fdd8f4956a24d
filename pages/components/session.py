"""Which decision this tab has open. The address holds its key, so a refresh loses nothing."""

import threading
from functools import cache
from typing import NoReturn

import streamlit as st

from ahp_core.decision import Decision
from ahp_core.errors import AccessDenied
from ahp_core.examples import EXAMPLES, FIRST_EXAMPLE
from ahp_core.store import Opened, Store
from ahp_core.store.database import configured_url
from ahp_core.store.decisions import is_key, new_key
from pages.components.navigation import script

BROWSER_COOKIE = "ahp_browser"
_opening = threading.Lock()
_store_at = cache(Store)


def store() -> Store:
    """The process's one store. It needs no Streamlit session, so routes use it too."""
    with _opening:
        return _store_at(configured_url())


def browser() -> str:
    """The cookie that the server gave this browser or, where cookies are blocked, a stand-in for this tab."""
    cookie = st.context.cookies.get(BROWSER_COOKIE)
    return str(cookie) if is_key(cookie) else st.session_state.setdefault("browser", new_key())


def current() -> Opened:
    """The decision in the address, or the last one that this browser had open, or an example."""
    if key := st.query_params.get("d"):
        opened = store().open(key)
    else:
        opened = _last_open() or store().create(EXAMPLES[FIRST_EXAMPLE].decision())
        st.query_params["d"] = opened.key
    if st.session_state.get("key") != opened.key:
        store().shelve(browser(), opened)
        st.session_state.update(key=opened.key, view={}, seen_version=opened.version)
    return opened


def _last_open() -> Opened | None:
    try:
        return store().open(st.session_state.get("key", ""))
    except AccessDenied:
        shelf = store().shelf(browser())
        return store().open(shelf[0].key) if shelf else None


def go(page: str, key: str) -> NoReturn:
    st.switch_page(script(page), query_params={"d": key})


def start(decision: Decision, page: str) -> NoReturn:
    """Save a new decision for this browser and open it on a page."""
    go(page, store().create(decision, browser()).key)


def view(name: str, default: str = "", *, in_address: bool = False) -> str:
    """A choice of what to look at. It lasts across pages and, if it is in the address, across a refresh."""
    choices = st.session_state["view"]
    if in_address:
        if name not in choices and name in st.query_params:
            choices[name] = st.query_params[name]
        if name in choices and st.query_params.get(name) != choices[name]:
            st.query_params[name] = choices[name]
    return choices.get(name, default)


def set_view(name: str, value: str) -> None:
    st.session_state["view"][name] = value
