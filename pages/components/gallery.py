"""The examples, as cards."""

import streamlit as st

from ahp_core.examples import EXAMPLES
from pages.components import session
from pages.components.text import literal

_COLUMNS = 3


def show() -> None:
    examples = list(EXAMPLES.items())
    for start in range(0, len(examples), _COLUMNS):
        for column, (name, example) in zip(
            st.columns(_COLUMNS), examples[start : start + _COLUMNS], strict=False
        ):
            decision = example.decision()
            with column.container(border=True, height="stretch"):
                st.markdown(f"**{literal(decision.goal.name)}**  \n{example.blurb}")
                st.caption(literal(decision.source))
                st.space("stretch")
                with st.container(horizontal=True):
                    if st.button("Open a copy", key=f"example-{name}"):
                        session.start(decision, "judge")
                    if st.button(
                        "Ask a class", key=f"class-{name}", type="tertiary", help="Run it as a workshop"
                    ):
                        session.start(decision, "workshop")
