"""What a phone and the server say to each other. static/phone.js is the other half."""

import math
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from ahp_core import AHPError
from ahp_core.figures.palette import colours_by_id
from ahp_core.scale import from_steps, to_steps
from ahp_core.store.workshop.answering import Answer, Page
from ahp_core.store.workshop.delivery import RoundClosed
from ahp_core.store.workshop.participant import Seat, take_seat
from pages.components.session import store

_Id = Annotated[str, Field(max_length=64)]


class _Sent(BaseModel):
    """`step` is the control's value, or None for a skipped question."""

    id: _Id
    round: int
    node: _Id
    first: _Id
    second: _Id
    step: Annotated[int, Field(ge=-8, le=8)] | None
    sequence: int

    def answer(self) -> Answer:
        log_ratio = math.nan if self.step is None else float(from_steps(self.step))
        return Answer(self.round, self.node, self.first, self.second, log_ratio, self.sequence)


class _Message(BaseModel):
    """`stamp` is that of the phone's state. `name` asks to join, and `check` for coaching at a node."""

    stamp: str = ""
    name: str | None = None
    answers: list[_Sent] = Field([], max_length=100)
    check: _Id | None = None


def reply(join_key: str, phone_key: str, address: str, body: bytes) -> dict[str, Any]:
    """`done` lists the answers that the phone may forget. They are committed, or named in `refused`."""
    try:
        message = _Message.model_validate_json(body)
    except ValidationError as error:
        raise AHPError("That message could not be read. Reload the page.") from error
    seat = take_seat(store(), join_key, phone_key)
    if message.name is not None:
        seat = seat.join(message.name, address)
    replied: dict[str, Any] = {"done": [], "refused": []}
    if message.answers and seat.person is not None:
        try:
            replied["refused"] = seat.answer([sent.answer() for sent in message.answers])
            replied["done"] = [sent.id for sent in message.answers]
        except RoundClosed:
            # The phone keeps them, in case the round reopens.
            seat = take_seat(store(), join_key, phone_key)
    if (stamp := f"{seat.person} {seat.room.stamp}") != message.stamp:
        replied["state"] = _state(seat) | {"stamp": stamp}
    if message.check and (found := seat.contradiction(message.check)):
        replied["coach"] = {"message": found.message, "pairs": found.pairs}
    return replied


def _state(seat: Seat) -> dict[str, Any]:
    room = seat.room
    pages, sequence = seat.pages() if seat.person is not None else ([], 0)
    current, colours = {node.id for node in room.nodes}, colours_by_id(room.outline)
    return {
        "title": room.outline.goal.name,
        "name": seat.name,
        "round": room.round,
        "open": room.is_open,
        "paced": room.focus is not None,
        "revealed": room.revealed,
        "sequence": sequence,
        "nodes": [_node(seat, page, colours) for page in pages if page.node.id in current],
    }


def _node(seat: Seat, page: Page, colours: dict[str, str]) -> dict[str, Any]:
    outline, node = seat.room.outline, page.node
    steps = [None if math.isnan(step) else round(step) for step in to_steps(page.judged.log_ratios).tolist()]
    return {
        "id": node.id,
        "question": "Which matters more" if node.children else "Which is better",
        "name": "" if node is outline.goal else outline.labels[node.id],
        "items": [
            {"id": item.id, "name": item.name, "colour": colours[item.id]} for item in outline.items(node)
        ],
        "pairs": [
            [*pair, step, dealt_with]
            for pair, step, dealt_with in zip(page.judged.pairs, steps, page.dealt_with.tolist(), strict=True)
        ],
    }
