"""Actions that copy in someone's answers from paper."""

import time
from contextlib import suppress

from ahp_core.amounts import format_amount
from ahp_core.errors import AHPError, StaleEdit
from ahp_core.names import tidy
from ahp_core.store.workshop.answering import Answer, PartAnswers
from ahp_core.store.workshop.facilitator import Facilitator
from pages.components.actions.registry import Done, action, expect
from pages.components.actions.tab import Tab
from pages.components.actions.workshop import facilitator
from pages.components.scale_control import FieldValue
from pages.components.workshop.questions import field_values, read_field


@action("add-paper")
def add_paper(tab: Tab, name: str) -> None:
    tab.view.update(paper=str(facilitator(tab).add_paper(name)), paper_node="")


def _find(leading: Facilitator, person: int, node: str, entry: str, *ids: str) -> tuple[PartAnswers, int]:
    question = tuple(filter(None, ids))
    for part in leading.paper_parts(person):
        if (part.node.id, part.node.entry) == (node, entry) and question in part.questions:
            return part, part.questions.index(question)
    raise StaleEdit("That question has been changed or is no longer put to this person, so it was not saved.")


def _write(
    leading: Facilitator, person: int, part: PartAnswers, at: int, given: FieldValue, why: str
) -> None:
    first, second = (*part.questions[at], "")[:2]
    question = leading.room.round, part.node.id, first, second
    # The panel sends its actions in order, so the time of arrival can number them.
    sequence = time.time_ns() // 1000
    leading.enter(person, Answer(*question, given.middle, sequence, part.node.entry, given.ends, why))


@action("enter")
def enter(
    tab: Tab, person: int, round: int, node: str, entry: str, first: str, second: str, value: str, was: str
) -> Done | None:
    leading, given = facilitator(tab, round), read_field(entry, value, tab.locale)
    part, at = _find(leading, person, node, entry, first, second)
    current = seen = read_field(entry, field_values(part)[at], None)
    # What the field held before may itself have been refused.
    with suppress(AHPError):
        seen = read_field(entry, was, tab.locale)
    if not any(current.matches(each, 1e-4) for each in (seen, given)):
        raise StaleEdit("That answer was changed in another tab. Enter yours again to replace it.")
    _write(leading, person, part, at, given, part.reasons[at])
    if entry == "values" and value.strip() not in ("", read := format_amount(given.middle)):
        return Done(f"Read “{value.strip()}” as {read}.")
    return None


@action("enter-reason")
def enter_reason(
    tab: Tab, person: int, round: int, node: str, entry: str, first: str, second: str, value: str, was: str
) -> None:
    leading = facilitator(tab, round)
    part, at = _find(leading, person, node, entry, first, second)
    expect(part.reasons[at], tidy(was), tidy(value), part.reasons[at])
    _write(leading, person, part, at, read_field(entry, field_values(part)[at], None), value)
