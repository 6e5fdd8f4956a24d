"""What every page of a decision begins with: its pending actions applied, and its header."""

from typing import Any

from ahp_core.store import Opened
from pages.components import live, session, sharing
from pages.components.actions import views

PANEL = "workspace"


def open_decision(panel: str | None = None) -> Opened:
    """The current decision, after whatever the workspace panel, and any other `panel`, has sent."""
    session.current()
    for key in filter(None, [PANEL, panel]):
        live.receive(key)
    return session.current()


def show(opened: Opened, template: str = "header.html", *, undoing: bool = True, **context: Any) -> None:
    live.show(
        PANEL,
        template,
        scope=opened.view_key if opened.can_edit and undoing else None,
        opened=opened,
        decision=opened.decision,
        undoing=undoing,
        review=session.memory().review,
        share=sharing.context(opened),
        **context,
    )


def begin(*, undoing: bool = True, panel: str | None = None) -> Opened:
    """For a page made of Streamlit's own elements: open the decision and show its header.

    A page whose work is not the decision's own has no `undoing`, which would change what is out of sight.
    Its own panel then holds the decision's waiting actions and refused entries.
    """
    opened = open_decision(panel)
    show(opened, undoing=undoing)
    return opened


def choose_step(node_id: str) -> None:
    views.choose_step(session.tab(), node_id)
