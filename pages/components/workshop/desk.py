"""The facilitator's live panel: the room's controls, its people, and answers from paper."""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from ahp_core import AHPError
from ahp_core.figures.palette import item_colours
from ahp_core.group import AGGREGATIONS
from ahp_core.group.panel import asked
from ahp_core.names import name_key
from ahp_core.scale import parse_number, to_steps
from ahp_core.store.workshop.answering import Answer
from ahp_core.store.workshop.facilitator import Facilitator
from pages.components import live, session
from pages.components.actions import from_step_text
from pages.components.server import address
from pages.components.workshop.invitation import invitation

PANEL = "workshop"
TABS = {"room": "Room", "people": "People", "paper": "Paper", "analysis": "Analysis"}
_PEOPLE_A_PAGE = 50


def current_tab(facilitator: Facilitator) -> str:
    """A survey opens on its analysis, and anything else on the room."""
    if facilitator.workshop is None:
        return "room"
    tab = session.view("tab", in_address=True)
    return tab if tab in TABS else "room" if facilitator.workshop.live else "analysis"


def receive(key: str) -> None:
    live.receive(PANEL, lambda action: _handle(Facilitator(session.store(), key), action))


def show(facilitator: Facilitator) -> None:
    tab, decision = current_tab(facilitator), facilitator.opened.decision
    live.show(
        PANEL,
        "workshop/desk.html",
        scope=f"{facilitator.opened.view_key}-workshop",
        facilitator=facilitator,
        workshop=facilitator.workshop,
        decision=decision,
        asked=asked(decision),
        tabs=TABS,
        tab=tab,
        view=session.view,
        **_CONTEXTS[tab](facilitator),
    )


def _room(facilitator: Facilitator) -> dict[str, Any]:
    workshop = facilitator.workshop
    return {"address": address, "invitation": workshop and invitation(workshop, st.context.url or "")}


def _people(facilitator: Facilitator) -> dict[str, Any]:
    everyone, wanted = facilitator.people, name_key(session.view("find"))
    found = [place for place, person in enumerate(everyone) if not wanted or wanted in person.name.casefold()]
    pages = max(math.ceil(len(found) / _PEOPLE_A_PAGE), 1)
    page = min(int(parse_number(session.view("people_page")) or 0), pages - 1)
    return {
        "people": everyone,
        "shown": found[page * _PEOPLE_A_PAGE :][:_PEOPLE_A_PAGE],
        "page": page,
        "pages": pages,
        "checks": facilitator.analysis().people,
        "flagged": {
            kind: len(_flagged(facilitator, kind)) for kind in ("all_equal", "inconsistent", "excluded")
        },
    }


def _flagged(facilitator: Facilitator, kind: str) -> list[int]:
    """The numbers of those who are excluded, or of those who count and fail one of the checks."""
    everyone, checks = facilitator.people, facilitator.analysis().people
    excluded = np.array([person.excluded for person in everyone], dtype=bool)
    flags = {
        "all_equal": checks.all_equal & ~excluded,
        "inconsistent": checks.inconsistent & ~excluded,
        "excluded": excluded,
    }
    return [everyone[place].number for place in np.flatnonzero(flags[kind])]


def _paper(facilitator: Facilitator) -> dict[str, Any]:
    on_paper = [person for person in facilitator.people if person.source == "paper"]
    chosen = next((each for each in on_paper if str(each.number) == session.view("paper")), None)
    chosen = chosen or (on_paper[-1] if on_paper else None)
    pages = facilitator.paper_pages(chosen.number) if chosen else []
    page = next(
        (each for each in pages if each.node.id == session.view("paper_node")), pages[0] if pages else None
    )
    steps = to_steps(page.judged.log_ratios).tolist() if page else []
    return {
        "on_paper": on_paper,
        "chosen": chosen,
        "pages": pages,
        "page": page,
        "steps": ["" if math.isnan(step) else round(step) for step in steps],
        "item_colours": item_colours,
    }


_CONTEXTS: dict[str, Callable[[Facilitator], dict[str, Any]]] = {
    "room": _room,
    "people": _people,
    "paper": _paper,
    "analysis": lambda _: {"aggregations": AGGREGATIONS},
}


def _weigh(facilitator: Facilitator, action: live.Action) -> None:
    if (weight := parse_number(action["value"])) is None:
        raise AHPError(f"“{action['value'][:40]}” is not a weight. Enter a number such as 1, 2 or 0.5.")
    facilitator.weigh(int(action["person"]), weight)


def _enter(facilitator: Facilitator, action: live.Action) -> None:
    log_ratio = from_step_text(action["value"])
    pair = action["node"], action["first"], action["second"]
    # The panel sends its actions in order, so the time of arrival can number them.
    facilitator.enter(
        int(action["person"]), Answer(int(action["round"]), *pair, log_ratio, time.time_ns() // 1000)
    )


def _add_paper(facilitator: Facilitator, action: live.Action) -> None:
    session.set_view("paper", str(facilitator.add_paper(action["name"])))
    session.set_view("paper_node", "")


_ACTIONS: dict[str, Callable[[Facilitator, live.Action], object]] = {
    "start": lambda desk, _: desk.start(),
    "open": lambda desk, sent: desk.set_open(sent["value"] == "yes"),
    "reveal": lambda desk, sent: desk.reveal(sent["value"] == "yes"),
    "names": lambda desk, sent: desk.show_names(sent["value"] == "yes"),
    "pace": lambda desk, sent: desk.pace(sent["value"] or None),
    "aggregate": lambda desk, sent: desk.aggregate_by(sent["value"]),
    "next-round": lambda desk, sent: desk.next_round(int(sent["value"])),
    "exclude": lambda desk, sent: desk.exclude([int(sent["person"])], sent["value"] == "yes"),
    "flagged": lambda desk, sent: desk.exclude(_flagged(desk, sent["value"]), sent["value"] != "excluded"),
    "remove": lambda desk, sent: desk.remove(int(sent["value"])),
    "delete": lambda desk, _: desk.delete(),
    "weigh": _weigh,
    "add-paper": _add_paper,
    "enter": _enter,
    "view": lambda _, sent: session.set_view(str(sent["name"]), str(sent["value"])),
    "refresh": lambda *_: None,
}


def _handle(facilitator: Facilitator, action: live.Action) -> None:
    session.set_view("confirm", "")
    _ACTIONS[action["do"]](facilitator, action)
