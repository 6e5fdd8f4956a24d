"""What the holder of a decision's edit link may do with its group."""

import threading
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import sqlalchemy as sa
from cachetools import TTLCache, cached

from ahp_core.errors import AHPError, require_choice
from ahp_core.group import AGGREGATIONS, GroupAnalysis
from ahp_core.group.panel import MAX_ROUNDS, asked, check_weights
from ahp_core.pairs import Indices
from ahp_core.store.decisions import Opened, Store
from ahp_core.store.tables import answers, people, workshops
from ahp_core.store.workshop import answering, state
from ahp_core.store.workshop.answering import Answer, Page
from ahp_core.store.workshop.public import Room, current_nodes, question_count
from ahp_core.store.workshop.sheet import LEAST_SIZE, REMEMBERED_PEOPLE, Person, Sheet, read_sheet
from ahp_core.store.workshop.state import Workshop, changing


@dataclass(frozen=True)
class Progress:
    """How many of the `questions` now before the room each person has answered or skipped."""

    dealt_with: Indices
    questions: int


@cached(
    TTLCache(REMEMBERED_PEOPLE, 600, getsizeof=lambda analysis: LEAST_SIZE + len(analysis.panel.names)),
    key=lambda sheet, workshop, opened: (workshop, sheet.version, opened.version),
    lock=threading.Lock(),
)
def _analysis(sheet: Sheet, workshop: Workshop, opened: Opened) -> GroupAnalysis:
    return GroupAnalysis(opened.decision, sheet.rounds(opened.decision, workshop), workshop.aggregation)


class Facilitator:
    """Reads show the workshop as it was when this object was made. Changes apply to it as it is now."""

    def __init__(self, store: Store, edit_key: str) -> None:
        self._store = store
        self.opened = store.open_to_edit(edit_key)
        self.workshop = state.find(store, self.opened.id)

    @property
    def _existing(self) -> Workshop:
        if self.workshop is None:
            raise AHPError("This decision has no workshop.")
        return self.workshop

    @cached_property
    def _sheet(self) -> Sheet:
        return read_sheet(self._store, self.workshop) if self.workshop else Sheet()

    @property
    def people(self) -> list[Person]:
        """In the order of the analysis's panels."""
        return list(self._sheet.people)

    @cached_property
    def room(self) -> Room:
        return Room(self._store, self._existing, self.opened.decision, self.opened.version)

    @cached_property
    def progress(self) -> Progress:
        decision = self.opened.decision
        nodes = current_nodes(self._existing, decision)
        return Progress(
            self._sheet.dealt_with(decision, nodes, self._existing.round), question_count(decision, nodes)
        )

    def analysis(self) -> GroupAnalysis:
        """Of every round, revealed or not. Remembered until anything changes."""
        return _analysis(self._sheet, self._existing, self.opened)

    def start(self) -> None:
        """Open the decision to phones, with results hidden. People who join are added to any survey's."""
        if not asked(self.opened.decision):
            raise AHPError(
                "There is nothing to compare in pairs yet. Add at least two criteria or alternatives."
            )
        with self._store.engine.begin() as connection:
            state.create(connection, self.opened.id)
        with changing(self._store, self.opened.id) as (connection, workshop):
            if not workshop.live:
                state.update(connection, workshop, live=True, is_open=True, revealed=False)

    def _set(self, **fields: Any) -> None:
        with changing(self._store, self.opened.id) as (connection, workshop):
            state.update(connection, workshop, **fields)

    def set_open(self, is_open: bool) -> None:
        self._set(is_open=is_open)

    def reveal(self, revealed: bool) -> None:
        self._set(revealed=revealed)

    def show_names(self, shown: bool) -> None:
        self._set(show_names=shown)

    def pace(self, node_id: str | None) -> None:
        """Put everyone on one node, or with None let them go at their own pace."""
        self._set(focus=self.opened.decision.node(node_id).id if node_id else None)

    def aggregate_by(self, aggregation: str) -> None:
        require_choice(aggregation, AGGREGATIONS, "aggregation")
        self._set(aggregation=aggregation)

    def next_round(self, after: int) -> None:
        """Open a new round with results hidden, unless the workshop is already past round `after`.

        Every answer is carried over until its owner changes it, so that rounds compare the same people.
        """
        with changing(self._store, self.opened.id) as (connection, workshop):
            if workshop.round != after:
                return
            if after >= MAX_ROUNDS:
                raise AHPError(f"A workshop has up to {MAX_ROUNDS} rounds.")
            new = {"round": after + 1, "sequence": 0, "version": workshop.version}
            carried = sa.select(
                *(sa.literal(new[name]) if name in new else column for name, column in answers.c.items())
            )
            carried = carried.where(answers.c.decision_id == self.opened.id, answers.c.round == after)
            connection.execute(answers.insert().from_select(answers.c.keys(), carried))
            state.update(connection, workshop, round=after + 1, is_open=True, revealed=False)

    def _person(self, number: int | sa.BindParameter[int]) -> sa.ColumnElement[bool]:
        return (people.c.decision_id == self.opened.id) & (people.c.number == number)

    def _change_people(self, statement: sa.Update | sa.Delete) -> None:
        with changing(self._store, self.opened.id) as (connection, _):
            connection.execute(statement)

    def weigh(self, number: int, weight: float) -> None:
        check_weights(np.array(weight))
        self._change_people(people.update().where(self._person(number)).values(weight=weight))

    def exclude(self, numbers: list[int], excluded: bool) -> None:
        """Leave people out of the result, or count them again. Their answers and weights are kept."""
        statement = people.update().where(self._person(sa.bindparam("who"))).values(excluded=excluded)
        with changing(self._store, self.opened.id) as (connection, _):
            if numbers:
                connection.execute(statement, [{"who": number} for number in numbers])

    def remove(self, number: int) -> None:
        """Delete a person with their answers of every round."""
        self._change_people(people.delete().where(self._person(number)))

    def add_paper(self, name: str) -> int:
        """Add someone who answers on paper, and return their number."""
        with changing(self._store, self.opened.id) as (connection, workshop):
            return answering.add_person(connection, workshop, name, "paper", None)

    def paper_pages(self, number: int) -> list[Page]:
        return answering.read_pages(self._store, self._existing, self.opened.decision, number)[0]

    def enter(self, number: int, answer: Answer) -> None:
        """Type in an answer from paper, even after the round has closed. No one can answer for a phone."""
        decision = self.opened.decision
        with changing(self._store, self.opened.id) as (connection, workshop):
            if connection.scalar(sa.select(people.c.source).where(self._person(number))) != "paper":
                raise AHPError(
                    "Answers can be typed in only for someone who was added as answering on paper."
                )
            if refusal := answering.refusal(workshop, decision, answer):
                raise AHPError(refusal)
            answering.write(connection, [answering.as_row(workshop, decision, number, answer)])

    def delete(self) -> None:
        """Delete the workshop or survey with its people and all their answers. The decision stays."""
        with self._store.engine.begin() as connection:
            connection.execute(workshops.delete().where(workshops.c.decision_id == self.opened.id))
