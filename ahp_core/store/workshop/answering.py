"""Writing one person's answers, and reading them back. Nothing here checks access: callers do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import sqlalchemy as sa

from ahp_core.comparisons import Comparisons
from ahp_core.decision import Decision, Node
from ahp_core.errors import AHPError
from ahp_core.group.panel import asked, check_log_ratios
from ahp_core.names import checked_names, name_key, tidy
from ahp_core.pairs import Flags
from ahp_core.store.decisions import Store
from ahp_core.store.tables import answers, people
from ahp_core.store.workshop.sheet import answer_key, answer_keys
from ahp_core.store.workshop.state import Workshop, upsert

MAX_PARTICIPANTS = 5000
_OWN = sa.select(*answers.c["node_id", "first_id", "second_id", "log_ratio", "sequence"]).where(
    *(answers.c[name] == sa.bindparam(name) for name in ("decision_id", "person", "round"))
)


@dataclass(frozen=True)
class Answer:
    """The log ratio of `first` to `second`, or NaN to skip. Of two answers, the higher `sequence` stands."""

    round: int
    node_id: str
    first: str
    second: str
    log_ratio: float
    sequence: int


@dataclass(frozen=True)
class Page:
    """One person's answers at one node. `dealt_with` marks the pairs answered or skipped in this round."""

    node: Node
    judged: Comparisons
    dealt_with: Flags


def add_person(connection: sa.Connection, workshop: Workshop, name: str, source: str, key: str | None) -> int:
    """Call under the workshop's lock. An empty name becomes "Participant 7", and a namesake "Kim (2)"."""
    here = sa.select(people.c.name).where(
        people.c.decision_id == workshop.decision_id, people.c.source != "survey"
    )
    taken = connection.scalars(here).all()
    if len(taken) >= MAX_PARTICIPANTS:
        raise AHPError(f"This workshop is full: it holds {MAX_PARTICIPANTS:,} people.")
    (wanted,) = checked_names([tidy(name) or f"Participant {len(taken) + 1}"], "participant")
    keys = set(map(name_key, taken))
    choices = (f"{wanted} ({count})" if count > 1 else wanted for count in range(1, len(keys) + 2))
    free = next(choice for choice in choices if name_key(choice) not in keys)
    # Every change has a version of its own, which makes it a number that is never reused.
    row = {
        "number": workshop.version,
        "name": free,
        "source": source,
        "weight": 1.0,
        "excluded": False,
        "key": key,
    }
    connection.execute(people.insert(), {"decision_id": workshop.decision_id, **row})
    return workshop.version


def refusal(workshop: Workshop, decision: Decision, answer: Answer) -> str | None:
    """Why an answer has no place in the workshop as it now stands, if it has none."""
    if answer.round != workshop.round:
        return f"An answer for round {answer.round} came after that round had ended, and was not counted."
    home = decision.home_of((answer.node_id, answer.first, answer.second))
    if home is None or answer.first == answer.second:
        return "An answer was to a question that has since been removed."
    if not 0 < answer.sequence < 2**53:
        return "An answer had no valid number."
    try:
        check_log_ratios(answer.log_ratio)
    except AHPError as error:
        return str(error)
    return None


@cache
def _write(dialect: str) -> sa.Insert:
    insert = upsert(dialect, answers)
    return insert.on_conflict_do_update(
        index_elements=answers.primary_key.columns,
        set_={name: insert.excluded[name] for name in ("log_ratio", "sequence", "version")},
        where=answers.c.sequence < insert.excluded.sequence,
    )


def as_row(workshop: Workshop, decision: Decision, person: int, answer: Answer) -> dict[str, object]:
    key, sign = answer_key(decision, answer.node_id, answer.first, answer.second)
    value = None if math.isnan(answer.log_ratio) else sign * answer.log_ratio
    row = (workshop.decision_id, person, workshop.round, *key, value, answer.sequence, workshop.version)
    return dict(zip(answers.c.keys(), row, strict=True))


def write(connection: sa.Connection, rows: Sequence[dict[str, object]]) -> None:
    """Call under the workshop's lock. Sending an answer twice, or late, changes nothing."""
    if rows:
        connection.execute(_write(connection.dialect.name), rows)


def read_pages(store: Store, workshop: Workshop, decision: Decision, person: int) -> tuple[list[Page], int]:
    """The person's answers in the current round, and the highest sequence among them."""
    with store.engine.connect() as connection:
        whose = {"decision_id": workshop.decision_id, "person": person, "round": workshop.round}
        found = {row[:3]: row[3:] for row in connection.execute(_OWN, whose)}
    pages = []
    for node in asked(decision):
        keys, signs = zip(*answer_keys(decision, node), strict=True)
        values, sequences = np.array([found.get(key, (None, 0)) for key in keys], dtype=float).T
        pages.append(Page(node, Comparisons(decision.comparisons(node).items, values * signs), sequences > 0))
    return pages, max((sequence for _, sequence in found.values()), default=0)
