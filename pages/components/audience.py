"""Whose answers a page is looking at."""

from dataclasses import dataclass

from ahp_core.decision import Decision, Outcome, solve
from ahp_core.group import Panel
from ahp_core.store import Opened


@dataclass(frozen=True)
class Answers:
    """`decision` holds the chosen judgments. `label` completes "Based on …"; `panel` is set for a group."""

    decision: Decision
    label: str
    panel: Panel | None = None

    def outcome(self) -> Outcome:
        """Refuses, naming the nodes, while any is unfinished."""
        return solve(self.decision)


def choose_answers(opened: Opened) -> Answers:
    return Answers(opened.decision, "your own answers")
