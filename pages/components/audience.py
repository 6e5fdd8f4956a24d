"""Whose answers a page is looking at: your own, the group's or one person's."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from ahp_core.decision import Decision, Outcome, solve
from ahp_core.group import AGGREGATIONS, GroupAnalysis, Panel, pool
from ahp_core.group.panel import as_answered_by
from ahp_core.names import counted
from ahp_core.store import Opened
from ahp_core.store.workshop.facilitator import Facilitator
from ahp_core.store.workshop.public import shared_room
from pages.components import live, session
from pages.components.text import literal

_PANEL = "audience"
_NO_ONE = Panel((), np.zeros(0), {})


@dataclass(frozen=True)
class Answers:
    """`decision` holds the chosen judgments, and `label` completes "Based on …".

    For a group, `panel` is set. With the edit link `analysis` is too; a read-only link gets a panel with no
    one in it, and the group's outcome as `shared`.
    """

    decision: Decision
    label: str
    panel: Panel | None = None
    analysis: GroupAnalysis | None = None
    shared: Outcome | None = None

    def outcome(self) -> Outcome:
        """Refuses, naming the nodes, while any is unfinished."""
        return self.analysis.outcome if self.analysis else self.shared or solve(self.decision)


def choose_answers(opened: Opened) -> Answers:
    """Shows the choice if there is one. A decision with a group starts on the group's answers."""
    if not opened.can_edit:
        return _shared(opened)
    live.receive(_PANEL, lambda action: _handle(opened, action))
    facilitator = Facilitator(session.store(), opened.key)
    if not facilitator.people or not (analysis := facilitator.analysis()).panel.log_ratios:
        return Answers(opened.decision, "your own answers")
    whose = session.view("whose", "group", in_address=True)
    rounds = [str(number) for number in range(1, len(analysis.rounds) + 1)]
    if (chosen := session.view("round")) in rounds[:-1]:
        analysis = GroupAnalysis(opened.decision, analysis.rounds[: int(chosen)], analysis.aggregation)
    when = f" in round {len(analysis.rounds)}" if len(rounds) > 1 else ""
    place = _chosen_place(analysis.panel)
    live.show(
        _PANEL,
        "workshop/audience.html",
        analysis=analysis,
        whose=whose,
        rounds=rounds,
        place=place,
        aggregations=AGGREGATIONS,
    )
    if whose == "own":
        return Answers(opened.decision, "your own answers")
    if whose == "person":
        decision = as_answered_by(opened.decision, analysis.panel, place)
        return Answers(decision, f"the answers of {analysis.panel.names[place]}{when}")
    pooled = pool(opened.decision, analysis.panel, robust=analysis.aggregation == "robust")
    return Answers(pooled, analysis.label + when, analysis.panel, analysis)


def _chosen_place(panel: Panel) -> int:
    row = session.view("person")
    return (
        int(row) - 1 if row.isdecimal() and 0 < int(row) <= len(panel.names) else int(panel.counted.argmax())
    )


def _handle(opened: Opened, action: live.Action) -> None:
    if action["do"] == "aggregate":
        Facilitator(session.store(), opened.key).aggregate_by(action["value"])
    elif action["do"] == "view":
        session.set_view(str(action["name"]), str(action["value"]))


def _shared(opened: Opened) -> Answers:
    room = shared_room(session.store(), opened.key)
    if room and room.revealed and (result := room.result(whole=True)):
        st.caption(literal(" ".join(result.notes)))
        label = f"the answers of {counted(result.size, 'participant')}"
        return Answers(result.outcome.decision, label, _NO_ONE, shared=result.outcome)
    if room and not room.revealed:
        st.caption("The group's results have not been revealed. This shows the decision's own answers.")
    return Answers(opened.decision, "the decision's own answers")
