"""A group's answers, saved with a decision. A survey and a workshop are kept in the same tables."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
import sqlalchemy as sa

from ahp_core.decision import Decision
from ahp_core.errors import AHPError
from ahp_core.group import Panel
from ahp_core.group.panel import MAX_ROUNDS, check_panel
from ahp_core.names import tidy
from ahp_core.store.decisions import Store
from ahp_core.store.tables import answers, attributes, people, workshops
from ahp_core.store.workshop import state
from ahp_core.store.workshop.facilitator import Facilitator
from ahp_core.store.workshop.sheet import answer_keys


def save_rounds(store: Store, edit_key: str, rounds: Sequence[Panel]) -> None:
    """Replace the decision's respondents, all or nothing.

    People are matched across rounds by name, and keep the weight and attributes of their last round.
    """
    opened = store.open_to_edit(edit_key)
    if len(rounds) > MAX_ROUNDS:
        raise AHPError(f"A decision holds up to {MAX_ROUNDS} rounds, not {len(rounds)}.")
    for panel in rounds:
        check_panel(opened.decision, panel)
    numbers = _numbered(rounds)
    latest = {
        number: (panel, place)
        for panel, listed in zip(rounds, numbers, strict=True)
        for place, number in enumerate(listed)
    }
    columns = list(dict.fromkeys(name for panel in rounds for name in panel.attributes))
    everyone = (
        (opened.id, number, tidy(panel.names[at]), "survey", weight or 1.0, weight == 0, None)
        for number, (panel, at) in latest.items()
        for weight in [float(panel.weights[at])]
    )
    described = (
        (opened.id, number, position, tidy(name), tidy(panel.attributes[name][at]))
        for number, (panel, at) in latest.items()
        for position, name in enumerate(columns)
        if name in panel.attributes
    )
    with store.engine.begin() as connection:
        replaced = workshops.delete().where(workshops.c.decision_id == opened.id)
        if connection.scalar(replaced.returning(workshops.c.live)):
            raise AHPError(
                "This decision has a workshop. Import into a new one, or delete the workshop first."
            )
        if rounds:
            state.create(connection, opened.id, version=len(latest), round=len(rounds), revealed=True)
            _insert_many(connection, people, everyone)
            _insert_many(connection, attributes, described)
        for round_number, (panel, listed) in enumerate(zip(rounds, numbers, strict=True), 1):
            _insert_many(
                connection, answers, _answer_rows(opened.id, opened.decision, round_number, panel, listed)
            )


def load_rounds(store: Store, key: str) -> tuple[Panel, ...]:
    """Every round, each with all the people in the same order. A read-only link gets none."""
    if not store.open(key).can_edit:
        return ()
    facilitator = Facilitator(store, key)
    return tuple(facilitator.analysis().rounds) if facilitator.people else ()


def copy_respondents(store: Store, key: str, copy_edit_key: str) -> None:
    """Give a duplicate the imported respondents. A room's answers stay in their workshop, and end with it."""
    if store.open(key).can_edit:
        facilitator = Facilitator(store, key)
        if imported := [
            place for place, person in enumerate(facilitator.people) if person.source == "survey"
        ]:
            save_rounds(
                store, copy_edit_key, [panel.subset(imported) for panel in facilitator.analysis().rounds]
            )


def _numbered(rounds: Sequence[Panel]) -> list[list[int]]:
    """A number for each person of each round. Namesakes are told apart by their order."""
    known: dict[tuple[str, int], int] = {}
    numbers: list[list[int]] = []
    for panel in rounds:
        seen: Counter[str] = Counter()
        numbers.append([])
        for name in panel.names:
            seen[name] += 1
            numbers[-1].append(known.setdefault((name, seen[name]), len(known) + 1))
    return numbers


def _answer_rows(
    decision_id: int, decision: Decision, round_number: int, panel: Panel, numbers: Sequence[int]
) -> Iterator[tuple[Any, ...]]:
    for node_id, log_ratios in panel.log_ratios.items():
        keys, signs = zip(*answer_keys(decision, decision.node(node_id)), strict=True)
        for number, given in zip(numbers, log_ratios * np.array(signs), strict=True):
            for key, value in zip(keys, given.tolist(), strict=True):
                if not math.isnan(value):
                    yield decision_id, number, round_number, *key, value, 1, 0


def _insert_many(connection: sa.Connection, table: sa.Table, rows: Iterable[tuple[Any, ...]]) -> None:
    """Straight to the driver, which is several times quicker on the millions of rows of a large survey."""
    columns = f"{table.name} ({', '.join(table.columns.keys())})"
    if connection.dialect.name == "sqlite":
        statement, remaining = f"INSERT INTO {columns} VALUES ({', '.join('?' * len(table.c))})", iter(rows)
        while batch := list(islice(remaining, 50_000)):
            connection.exec_driver_sql(statement, batch)
    else:
        with connection.connection.cursor().copy(f"COPY {columns} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
