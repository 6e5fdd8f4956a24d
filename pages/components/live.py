"""Live panels: HTML rendered here, shown by one small component, whose actions come back numbered.

A rerun that redraws one panel is several times quicker than one that redraws widgets and Plotly charts, and
unlike a widget's value an action is resent until it is acknowledged. static/panel.js is the other half.
"""

import json
import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from ahp_core import AHPError
from ahp_core.figures.markup import environment
from ahp_core.scale import STEPS, from_steps, sentence

Action = dict[str, Any]

templates = environment(Path(__file__).parent / "templates")
# What <saaty-scale> says at each step, and last of all while unanswered.
templates.globals["scale_sentences"] = json.dumps(
    [sentence("{first}", "{second}", math.exp(value)) for value in (*from_steps(STEPS), math.nan)],
    ensure_ascii=False,
)


@dataclass
class _Inbox:
    done: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    message: str = ""


@cache
def source(*names: str) -> str:
    """The text of style sheets or scripts from the template folders."""
    return "\n".join(templates.get_template(name).render() for name in names)


def _inbox(key: str) -> _Inbox:
    return st.session_state.setdefault(f"inbox-{key}", _Inbox())


def receive(key: str, handle: Callable[[Action], object]) -> None:
    """Pass each new action of a panel to `handle`. Call this before `show`, which displays any refusal."""
    actions = ((st.session_state.get(key) or {}).get("outbox") or {}).get("actions", [])
    inbox = _inbox(key)
    fresh = [action for action in actions if action["id"] not in inbox.done]
    if not fresh:
        return
    inbox.done = [action["id"] for action in actions if action["id"] in inbox.done]
    inbox.failed, inbox.message = [], ""
    for action in fresh:
        try:
            handle(action)
        except AHPError as error:
            inbox.failed.append(action["id"])
            inbox.message = str(error)
        except (LookupError, TypeError, ValueError, ArithmeticError):
            # Left unacknowledged, it would come back for ever and hold up all that follow.
            logging.getLogger(__name__).exception("Could not apply the action %r", action.get("do"))
            inbox.failed.append(action["id"])
            inbox.message = "That could not be done. Nothing was changed."
        inbox.done.append(action["id"])


def show(key: str, template: str, *, scope: str | None = None, **context: Any) -> None:
    """With a `scope`, the browser stores unacknowledged actions under it. One panel a page may have one."""
    inbox = _inbox(key)
    html = templates.get_template(template).render(message=inbox.message, **context)
    # Registering is cheap, and has to be done with the runtime that is serving this run.
    component = st.components.v2.component(
        "panel",
        html='<div class="ahp"></div>',
        css=source("marks.css", "controls.css", "workspace.css"),
        js=source("panel.js"),
    )
    data = {"html": html, "scope": scope, "done": inbox.done, "failed": inbox.failed}
    component(key=key, data=data, on_outbox_change=lambda: None)


def table(
    key: str, header: Sequence[str], rows: Sequence[Sequence[str]], caption: str = "", text_columns: int = 1
) -> None:
    """A table of ready-made text. Unlike `st.table` it reads no Markdown and needs no pandas."""
    show(key, "table.html", header=header, rows=rows, caption=caption, text_columns=text_columns)
