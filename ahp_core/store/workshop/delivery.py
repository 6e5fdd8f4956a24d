"""Phones' answers that arrive together share one commit, so that a slow disk does not limit the room."""

import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import lru_cache

from ahp_core.decision import Decision
from ahp_core.errors import AccessDenied
from ahp_core.store.decisions import Store
from ahp_core.store.workshop import answering
from ahp_core.store.workshop.answering import Answer
from ahp_core.store.workshop.state import changing


class RoundClosed(AccessDenied):
    """Answers that may be sent again if the round reopens."""


@dataclass(frozen=True)
class _Parcel:
    decision: Decision
    person: int
    given: Sequence[Answer]
    refusals: Future[list[str]] = field(default_factory=Future)


class Delivery:
    """Whoever has the turn commits for all who are waiting. No one returns before their own commit."""

    def __init__(self, store: Store, decision_id: int) -> None:
        self._store, self._decision_id = store, decision_id
        self._waiting: deque[_Parcel] = deque()
        self._turn = threading.Lock()

    def deliver(self, decision: Decision, person: int, given: Sequence[Answer]) -> list[str]:
        parcel = _Parcel(decision, person, given)
        self._waiting.append(parcel)
        with self._turn:
            if not parcel.refusals.done():
                self._settle([self._waiting.popleft() for _ in range(len(self._waiting))])
        return parcel.refusals.result()

    def _settle(self, parcels: list[_Parcel]) -> None:
        try:
            refusals = self._commit(parcels)
        except Exception as error:
            for parcel in parcels:
                parcel.refusals.set_exception(error)
        else:
            for parcel, reasons in zip(parcels, refusals, strict=True):
                parcel.refusals.set_result(reasons)

    def _commit(self, parcels: list[_Parcel]) -> list[list[str]]:
        refusals: list[list[str]] = []
        with changing(self._store, self._decision_id) as (connection, workshop):
            if not workshop.is_open:
                raise RoundClosed(f"Round {workshop.round} is closed.")
            accepted = []
            for parcel in parcels:
                refusals.append([])
                for answer in parcel.given:
                    if reason := answering.refusal(workshop, parcel.decision, answer):
                        refusals[-1].append(reason)
                    else:
                        accepted.append(answering.as_row(workshop, parcel.decision, parcel.person, answer))
            answering.write(connection, accepted)
        return refusals


delivery_to = lru_cache(maxsize=64)(Delivery)
