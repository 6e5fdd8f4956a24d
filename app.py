"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.components import live, navigation, server
from pages.components.workshop.routes import workshop_routes


def main() -> None:
    st.set_page_config("AHP Dashboard", str(server.STATIC / "icon.svg"), layout="wide")
    st.html(f"<style>{live.source('page.css')}</style>")
    with navigation.showing_refusals():
        navigation.run_current_page()


def apologise(error: Exception) -> bool:
    """Streamlit has already logged the traceback; the visitor gets none."""
    st.error("Something went wrong on this page. Your answers are saved; reload the page to go on.")
    return True


app = st.App(
    main,
    routes=[
        server.scripts(),
        server.landing(),
        *workshop_routes(),
    ],
    middleware=[Middleware(server.BrowserPolicy)],
    on_script_error=apologise,
)
