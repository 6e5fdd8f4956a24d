"""Everyone's answers, read into arrays. Nothing here checks access: callers do."""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa
from cachetools import TTLCache

from ahp_core.decision import Decision, Node
from ahp_core.decision.model import PairKey, pair_key
from ahp_core.group import Panel
from ahp_core.group.panel import MAX_PEOPLE, asked
from ahp_core.pairs import Floats, Indices, pair_list
from ahp_core.store.decisions import Store
from ahp_core.store.tables import answers, attributes, people
from ahp_core.store.workshop.state import Workshop


class Person(NamedTuple):
    """`number` is never reused in a workshop. `source` is "phone", "paper" or "survey"."""

    number: int
    name: str
    source: str
    weight: float
    excluded: bool


def answer_key(decision: Decision, node_id: str, first: str, second: str) -> tuple[PairKey, int]:
    """Where an answer is kept, and the sign that turns "first over second" into the stored direction.

    Two criteria are keyed without their parent, so that the answer follows them wherever they move together.
    """
    return pair_key(node_id if first in decision.alternative_ids else "", first, second)


def answer_keys(decision: Decision, node: Node) -> list[tuple[PairKey, int]]:
    ids = [item.id for item in decision.items(node)]
    return [answer_key(decision, node.id, ids[i], ids[j]) for i, j in pair_list(len(ids))]


@dataclass(frozen=True, eq=False)
class Sheet:
    """`columns[round, *answer key]` is (2, people): the log ratios, and 1 where dealt with in that round."""

    version: int = -1
    people: Sequence[Person] = ()
    columns: Mapping[tuple[int, str, str, str], Floats] = field(default_factory=dict)
    attributes: Mapping[str, Mapping[int, str]] = field(default_factory=dict)

    def _cells(self, decision: Decision, node: Node, round_number: int, layer: int) -> Floats:
        blank = _blank(len(self.people))
        cells = [
            self.columns.get((round_number, *key), blank)[layer] * sign
            for key, sign in answer_keys(decision, node)
        ]
        return np.stack(cells, axis=-1)

    def panel(self, decision: Decision, round_number: int) -> Panel:
        given = {node.id: self._cells(decision, node, round_number, 0) for node in asked(decision)}
        return Panel(
            tuple(person.name for person in self.people),
            np.array([0.0 if person.excluded else person.weight for person in self.people]),
            {node_id: log_ratios for node_id, log_ratios in given.items() if not np.isnan(log_ratios).all()},
            {
                name: tuple(values.get(person.number, "") for person in self.people)
                for name, values in self.attributes.items()
            },
        )

    def rounds(self, decision: Decision, workshop: Workshop) -> tuple[Panel, ...]:
        return tuple(self.panel(decision, number) for number in range(1, workshop.round + 1))

    def dealt_with(self, decision: Decision, nodes: Sequence[Node], round_number: int) -> Indices:
        """How many of these nodes' questions each person has answered or skipped in a round."""
        counts = (np.count_nonzero(self._cells(decision, node, round_number, 1), axis=-1) for node in nodes)
        return sum(counts, start=np.zeros(len(self.people), dtype=np.intp))


# Room for one survey of the largest size, or some dozens of workshops.
REMEMBERED_PEOPLE = 2 * MAX_PEOPLE
LEAST_SIZE = 4000
_latest: TTLCache[str, Sheet] = TTLCache(
    REMEMBERED_PEOPLE, 600, getsizeof=lambda sheet: LEAST_SIZE + len(sheet.people)
)
_latest_lock = threading.Lock()


def read_sheet(store: Store, workshop: Workshop) -> Sheet:
    """Reads only what has changed since this process last looked."""
    with _latest_lock:
        sheet = _latest.get(workshop.screen_key, Sheet())
    if sheet.version < workshop.version:
        with store.engine.connect() as connection:
            sheet = _brought_up_to_date(connection, sheet, workshop)
        with _latest_lock:
            _latest[workshop.screen_key] = sheet
    return sheet


def _blank(count: int) -> Floats:
    return np.stack([np.full(count, np.nan), np.zeros(count)])


def _brought_up_to_date(connection: sa.Connection, old: Sheet, workshop: Workshop) -> Sheet:
    listed = sa.select(*people.c[Person._fields]).where(people.c.decision_id == workshop.decision_id)
    everyone = [Person(*row) for row in connection.execute(listed.order_by(people.c.number))]
    places = {person.number: place for place, person in enumerate(everyone)}
    # Numbers only grow, so those who stayed come first and newcomers after them.
    stayed = np.array([person.number in places for person in old.people], dtype=bool)
    newcomers = _blank(len(everyone) - int(stayed.sum()))
    columns = defaultdict(
        lambda: _blank(len(everyone)),
        {key: np.hstack([column[:, stayed], newcomers]) for key, column in old.columns.items()},
    )
    changed = sa.select(
        *answers.c["round", "node_id", "first_id", "second_id", "person", "log_ratio", "sequence"]
    )
    changed = changed.where(answers.c.decision_id == workshop.decision_id, answers.c.version > old.version)
    for rows in connection.execute(changed).partitions(10_000):
        for round_number, node_id, first, second, person, log_ratio, sequence in rows:
            # Someone who joined a moment ago has a later version, and is read next time.
            if person in places:
                column, place = columns[round_number, node_id, first, second], places[person]
                column[0, place], column[1, place] = log_ratio, sequence > 0
    described = old.attributes if old.version >= 0 else _read_attributes(connection, workshop)
    return Sheet(workshop.version, everyone, dict(columns), described)


def _read_attributes(connection: sa.Connection, workshop: Workshop) -> dict[str, dict[int, str]]:
    query = sa.select(*attributes.c["name", "person", "value"]).order_by(*attributes.c["person", "position"])
    found: dict[str, dict[int, str]] = {}
    for name, person, value in connection.execute(
        query.where(attributes.c.decision_id == workshop.decision_id)
    ):
        found.setdefault(name, {})[person] = value
    return found
