"""What a phone may do: join, and read and give its own answers."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import sqlalchemy as sa

from ahp_core.consistency import THRESHOLD, check_consistency
from ahp_core.consistency.triads import Contradiction, worst_contradiction
from ahp_core.decision import Decision
from ahp_core.errors import AccessDenied
from ahp_core.store.decisions import Store, is_key
from ahp_core.store.tables import decisions, people, workshops
from ahp_core.store.workshop import answering, codes
from ahp_core.store.workshop.answering import Answer, Page
from ahp_core.store.workshop.delivery import delivery_to
from ahp_core.store.workshop.public import Room
from ahp_core.store.workshop.state import NO_WORKSHOP, Workshop, changing

SHORTEST_PHONE_KEY = 20
# More at once would outgrow the pool, which then opens and closes a connection for each.
_LOOKUPS = threading.BoundedSemaphore(3)
_IS_PHONE = (people.c.decision_id == workshops.c.decision_id) & (people.c.key == sa.bindparam("phone"))
_SEAT = (
    sa.select(workshops, decisions.c.view_key, decisions.c.version, people.c.number, people.c.name)
    .select_from(workshops.join(decisions).outerjoin(people, _IS_PHONE))
    .where(workshops.c.join_key == sa.bindparam("join"), workshops.c.live)
)


@dataclass(frozen=True)
class Seat:
    """One phone's place in a workshop, from `take_seat`. `person` is None until it has joined."""

    _store: Store = field(repr=False)
    _workshop: Workshop
    _decision: Decision = field(repr=False)
    _phone_key: str = field(repr=False)
    room: Room
    person: int | None
    name: str | None

    def join(self, name: str, address: str) -> Seat:
        """Joining again changes nothing. An empty name stays anonymous."""
        if len(self._phone_key) < SHORTEST_PHONE_KEY:
            raise AccessDenied(
                "This browser does not keep cookies, which the workshop needs to know you again."
            )
        with changing(self._store, self._workshop.decision_id) as (connection, workshop):
            if (
                connection.execute(_SEAT, {"join": workshop.join_key, "phone": self._phone_key}).one().number
                is None
            ):
                answering.add_person(connection, workshop, name, "phone", self._phone_key)
                codes.admit(connection, workshop.decision_id, address)
        return take_seat(self._store, workshop.join_key, self._phone_key)

    def answer(self, given: Sequence[Answer]) -> list[str]:
        """Commit the answers, and return the reasons for any that had no place.

        Pacing is not enforced: a phone that was offline may rightly be on an earlier node.
        """
        return delivery_to(self._store, self._workshop.decision_id).deliver(
            self._decision, self._joined(), given
        )

    def pages(self) -> tuple[list[Page], int]:
        """This person's own answers, and the highest sequence among them."""
        return answering.read_pages(self._store, self._workshop, self._decision, self._joined())

    def contradiction(self, node_id: str) -> Contradiction | None:
        """The worst one among this person's answers at a node, if they are too inconsistent."""
        judged = next((page.judged for page in self.pages()[0] if page.node.id == node_id), None)
        if judged is None or not judged.connected:
            return None
        ratio = check_consistency(judged, self._decision.settings.random_index).ratio
        return worst_contradiction(judged) if ratio > THRESHOLD else None

    def _joined(self) -> int:
        if self.person is None:
            raise AccessDenied("Join the workshop first.")
        return self.person


def take_seat(store: Store, join_key: str, phone_key: str) -> Seat:
    """`phone_key` is a secret of the phone's own, and the only thing that says who is answering."""
    phone_key = phone_key if is_key(phone_key) else ""
    with _LOOKUPS, store.engine.connect() as connection:
        row = (
            connection.execute(_SEAT, {"join": join_key, "phone": phone_key}).first()
            if is_key(join_key)
            else None
        )
    if row is None:
        raise AccessDenied(NO_WORKSHOP)
    *fields, view_key, decision_version, person, name = row
    workshop, decision = Workshop(*fields), _decision(store, view_key, decision_version)
    return Seat(
        store, workshop, decision, phone_key, Room(store, workshop, decision, decision_version), person, name
    )


@lru_cache(maxsize=16)
def _decision(store: Store, view_key: str, _version: int) -> Decision:
    """Saves every answer a query."""
    return store.open(view_key).decision
