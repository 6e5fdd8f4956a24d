"""A decision as table rows, and patches between two such states. Saving and undo both apply patches."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from ahp_core.decision import Alternative, Decision, Level, Node, Settings
from ahp_core.store import tables

# By table name, then by primary key less the decision's id: the values of the other columns.
Rows = dict[str, dict[tuple[Any, ...], tuple[Any, ...]]]
# By table name: [key, values], where values of None delete the row. Lists, as JSON has no tuples.
Patch = dict[str, list[list[Any]]]

_CONTENT = (
    tables.settings,
    tables.nodes,
    tables.levels,
    tables.alternatives,
    tables.judgments,
    tables.ratings,
    tables.measurements,
)


def to_rows(decision: Decision) -> Rows:
    places = {
        child.id: (node.id, position)
        for node in decision.nodes.values()
        for position, child in enumerate(node.children)
    }
    return {
        "settings": {
            (name,): (value,)
            for name, value in (asdict(decision.settings) | {"source": decision.source}).items()
        },
        "nodes": {
            (node.id,): (*places.get(node.id, (None, 0)), node.name, node.entry, node.more_is_better)
            for node in decision.nodes.values()
        },
        "levels": {
            (node.id, position): (level.name, level.score)
            for node in decision.nodes.values()
            for position, level in enumerate(node.levels)
        },
        "alternatives": {
            (item.id,): (position, item.name) for position, item in enumerate(decision.alternatives)
        },
        "judgments": {key: (value,) for key, value in decision.judgments.items()},
        "ratings": {key: (value,) for key, value in decision.ratings.items()},
        "measurements": {key: (value,) for key, value in decision.values.items()},
    }


def from_rows(rows: Rows) -> Decision:
    levels = defaultdict(list)
    for (node_id, _), level in sorted(rows["levels"].items()):
        levels[node_id].append(Level(*level))
    children = defaultdict(list)
    for (node_id,), (parent_id, *_) in sorted(rows["nodes"].items(), key=lambda row: row[1][1]):
        children[parent_id].append(node_id)

    def node(node_id: str) -> Node:
        _, _, name, entry, more_is_better = rows["nodes"][node_id,]
        below = tuple(map(node, children[node_id]))
        return Node(node_id, name, below, entry, more_is_better, tuple(levels[node_id]))

    settings = {name: value for (name,), (value,) in rows["settings"].items()}
    listed = sorted(rows["alternatives"].items(), key=lambda row: row[1])
    return Decision(
        goal=node(children[None][0]),
        alternatives=tuple(Alternative(item_id, name) for (item_id,), (_, name) in listed),
        judgments={key: value for key, (value,) in rows["judgments"].items()},
        ratings={key: value for key, (value,) in rows["ratings"].items()},
        values={key: value for key, (value,) in rows["measurements"].items()},
        source=settings.pop("source"),
        settings=Settings(**settings),
    )


def patch_between(before: Rows, after: Rows) -> Patch:
    patch = {}
    for name, new in after.items():
        old = before.get(name, {})
        if old != new:
            patch[name] = [[key, None] for key in old.keys() - new.keys()]
            patch[name] += [[key, values] for key, values in new.items() if old.get(key) != values]
    return patch


def inverse(patch: Patch, before: Rows) -> Patch:
    return {
        name: [[key, before[name].get(tuple(key))] for key, _ in changes] for name, changes in patch.items()
    }


def read_rows(connection: sa.Connection, decision_id: int) -> Rows:
    rows: Rows = {}
    for table in _CONTENT:
        split = len(table.primary_key)
        found = connection.execute(sa.select(table).where(table.c.decision_id == decision_id))
        rows[table.name] = {row[1:split]: row[split:] for row in found}
    return rows


def write_patch(connection: sa.Connection, decision_id: int, patch: Patch) -> None:
    for name, changes in patch.items():
        table = tables.metadata.tables[name]
        keys, columns = table.primary_key.columns.keys(), table.columns.keys()
        connection.execute(
            table.delete().where(*(table.c[key] == sa.bindparam(key) for key in keys)),
            [dict(zip(keys, (decision_id, *key), strict=True)) for key, _ in changes],
        )
        kept = [(decision_id, *key, *values) for key, values in changes if values is not None]
        if kept:
            connection.execute(table.insert(), [dict(zip(columns, row, strict=True)) for row in kept])
