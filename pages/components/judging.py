"""What the judging page shows: the node in hand, its editor, and the result so far."""

import math
from dataclasses import dataclass
from typing import Any

from ahp_core.consistency import RANDOM_INDICES
from ahp_core.decision import Decision, Node, solve, typed
from ahp_core.decision.limits import ENTRIES
from ahp_core.decision.local import as_given, progress
from ahp_core.decision.questions import Advice, Question, advise
from ahp_core.figures.palette import item_colours
from ahp_core.priorities import METHODS
from ahp_core.scale import to_steps
from pages.components import session
from pages.components.node_result import NodeResult

EDITORS = {"pairs": "All pairs", "single": "One at a time", "matrix": "Matrix"}


@dataclass(frozen=True)
class Pair:
    """One Saaty control. `first` and `second` are positions among the node's items."""

    index: int
    first: int
    second: int
    step: str
    sentence: str


def step_text(log_ratio: float) -> str:
    return "" if math.isnan(log_ratio) else f"{to_steps(log_ratio) + 0.0:.6g}"


def context(decision: Decision) -> dict[str, Any]:
    if not decision.questioned:
        return {"node": None}
    progresses = {node.id: progress(decision, node) for node in decision.questioned}
    unfinished = [node for node in decision.questioned if not progresses[node.id].enough]
    editor = session.view("editor_of_pairs", "pairs", in_address=True)
    node = _chosen_node(decision, unfinished)
    skipped = session.view("skipped")
    complete = all(each.answered == each.total for each in progresses.values())
    advice = Advice(None, None) if complete else advise(decision, _questions(skipped))
    question = None
    if editor == "single" and node.entry == "pairs":
        if unfinished and not session.view("question") and all(each.entry != "pairs" for each in unfinished):
            # Only ratings or numbers are missing, and no further pair can stand in for them.
            node = unfinished[0]
            session.set_view("node", node.id)
        else:
            question = _pinned_question(decision, advice)
            node = decision.nodes[question[0]] if question else node
    position = decision.questioned.index(node)
    judged = as_given(decision, node) if node.entry == "pairs" else None
    return {
        "node": node,
        "items": decision.items(node),
        "colours": item_colours(decision, node),
        "judged": judged,
        "pairs": [
            Pair(index, *judged.pairs[index], step_text(judged.log_ratios[index]), judged.describe(index))
            for index in (
                [question[1]] if question else range(len(judged.pairs)) if editor == "pairs" else []
            )
        ]
        if judged
        else [],
        "matrix": judged.matrix.tolist() if judged and editor == "matrix" else None,
        "editor": editor if editor in EDITORS else "pairs",
        "advice": advice,
        "skipped": skipped,
        "progresses": progresses,
        "unfinished": unfinished,
        "previous": decision.questioned[position - 1] if position else None,
        "following": next(iter(decision.questioned[position + 1 :]), None),
        "result": NodeResult(decision, node, more_methods=bool(session.view("methods"))),
        "outcome": None if unfinished or len(decision.ranked) < 2 else solve(decision),
        "ranked_colours": item_colours(decision),
        "view": session.view,
        "step_text": step_text,
        "typed": typed,
        "EDITORS": EDITORS,
        "ENTRIES": ENTRIES,
        "METHODS": METHODS,
        "RANDOM_INDICES": RANDOM_INDICES,
    }


def _chosen_node(decision: Decision, unfinished: list[Node]) -> Node:
    """The first unfinished node to begin with. It then stays, so that finishing it does not move the page."""
    node = decision.nodes.get(session.view("node", in_address=True))
    if node is None or node not in decision.questioned:
        node = (unfinished or decision.questioned)[0]
        session.set_view("node", node.id)
    return node


def _questions(text: str) -> list[Question]:
    return [
        (node_id, int(pair))
        for node_id, _, pair in (each.partition(":") for each in text.split())
        if pair.isdigit()
    ]


def _pinned_question(decision: Decision, advice: Advice) -> Question | None:
    """A question stays on screen, answered or not, until the person asks for the next."""
    for node_id, pair in _questions(session.view("question")):
        node = decision.nodes.get(node_id)
        if node and node.entry == "pairs" and pair < len(decision.comparisons(node).pairs):
            return node_id, pair
    if advice.question:
        session.set_view("question", "{}:{}".format(*advice.question))
        session.set_view("node", advice.question[0])
    return advice.question
