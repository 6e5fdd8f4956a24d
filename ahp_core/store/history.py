"""Undo and redo. Both outlive the browser tab and the server."""

import sqlalchemy as sa

from ahp_core.store.rows import Patch
from ahp_core.store.tables import history

STEPS_KEPT = 200

_OF_DECISION = history.c.decision_id == sa.bindparam("decision")
_NEXT = {
    False: sa.select(history).where(_OF_DECISION, ~history.c.undone).order_by(history.c.step.desc()).limit(1),
    True: sa.select(history).where(_OF_DECISION, history.c.undone).order_by(history.c.step).limit(1),
}
_LABELS = sa.select(*(query.with_only_columns(history.c.label).scalar_subquery() for query in _NEXT.values()))
_FORGET = history.delete().where(_OF_DECISION, history.c.undone | (history.c.step <= sa.bindparam("oldest")))


def record(connection: sa.Connection, decision_id: int, step: int, label: str, reversal: Patch) -> None:
    connection.execute(_FORGET, {"decision": decision_id, "oldest": step - STEPS_KEPT})
    row = {"decision_id": decision_id, "step": step, "label": label, "undone": False, "patch": reversal}
    connection.execute(history.insert(), row)


def labels(connection: sa.Connection, decision_id: int) -> tuple[str | None, str | None]:
    """What undo and redo would each reverse."""
    undo, redo = connection.execute(_LABELS, {"decision": decision_id}).one()
    return undo, redo


def next_step(connection: sa.Connection, decision_id: int, *, redo: bool) -> sa.Row | None:
    return connection.execute(_NEXT[redo], {"decision": decision_id}).first()


def mark_reversed(connection: sa.Connection, step: sa.Row, reversal: Patch) -> None:
    this = (history.c.decision_id == step.decision_id) & (history.c.step == step.step)
    connection.execute(history.update().where(this).values(undone=not step.undone, patch=reversal))
