"""A person's questions as a phone or the Paper tab shows them, and what they give back as an answer."""

import math
from typing import Any

from ahp_core.amounts import format_amount, parse_amount
from ahp_core.decision import Decision
from ahp_core.decision.answers import NUMBERS, RATINGS, WEIGHTS, kind_of, number_hint
from ahp_core.errors import AHPError
from ahp_core.figures.palette import colours_by_id
from ahp_core.store.workshop.answering import PartAnswers
from ahp_core.store.workshop.participant import Seat
from pages.components.scale_control import FieldValue, read_value, values_of


def field_values(part: PartAnswers) -> list[str]:
    """What each question's control holds: a value of the scale, a level's code or a number."""
    if part.judged:
        return values_of(part.judged)
    given, levels = part.given.tolist(), part.node.levels
    if kind_of(part.node) is RATINGS:
        return ["" if math.isnan(each) else str(levels[int(each)].code) for each in given]
    return ["" if math.isnan(each) else format_amount(each) for each in given]


def read_field(entry: str, text: str, locale: str | None) -> FieldValue:
    """The way back from `field_values`, to the `value` and `ends` of an `Answer`."""
    if entry == "values":
        amount = parse_amount(text, locale)
        return FieldValue(math.nan if amount is None else amount)
    try:
        judgment = read_value(text) if entry == "pairs" else FieldValue(float(text or "nan"))
    except ValueError as error:
        raise AHPError("An answer could not be read. Reload the page.") from error
    if entry == "pairs" and any(abs(end) > math.log(9) + 1e-6 for end in judgment.ends or judgment[:1]):
        raise AHPError("An answer was past the end of the scale.")
    return judgment


def phone_state(seat: Seat) -> dict[str, Any]:
    """All that a phone needs to go on without a connection, and nothing of anyone else's."""
    room, outline = seat.room, seat.room.outline
    parts, sequence = seat.parts(room.nodes) if seat.person is not None else ([], 0)
    colours = colours_by_id(outline)
    return {
        "title": outline.goal.name,
        "about": outline.goal.description,
        "name": seat.name,
        "round": room.round,
        "open": room.is_open,
        "invitedOnly": room.invited_only,
        "paced": room.focus is not None,
        "revealed": room.revealed,
        "sequence": sequence,
        "items": {
            item.id: {"name": item.name, "colour": colours[item.id], "about": item.description}
            for part in parts
            for item in outline.items(part.node)
        },
        "nodes": [_node(outline, part) for part in parts],
    }


def _node(outline: Decision, part: PartAnswers) -> dict[str, Any]:
    node, is_goal = part.node, part.node.id == outline.goal.id
    levels = node.levels if kind_of(node) is RATINGS else ()
    return {
        "id": node.id,
        "entry": node.entry,
        "prompt": kind_of(node).prompt(outline, outline.nodes[node.id]),
        "name": "" if is_goal else outline.labels[node.id],
        "about": "" if is_goal else node.description,
        "hint": number_hint(outline, node) if kind_of(node) in (NUMBERS, WEIGHTS) else "",
        "levels": [{"code": str(each.code), "name": each.name, "about": each.description} for each in levels],
        "questions": list(
            zip(part.questions, field_values(part), part.reasons, part.dealt_with.tolist(), strict=True)
        ),
    }
