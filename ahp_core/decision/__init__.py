"""Whole decisions: structure, synthesis, certainty, sensitivity and what to ask next."""

from ahp_core.decision.build import Branch, build, from_comparisons
from ahp_core.decision.model import Alternative, Decision, Level, Node, Settings
from ahp_core.decision.outcome import Outcome, solve

__all__ = [
    "Alternative",
    "Branch",
    "Decision",
    "Level",
    "Node",
    "Outcome",
    "Settings",
    "build",
    "from_comparisons",
    "solve",
]
