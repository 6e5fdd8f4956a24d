"""The tables of a decision. A change here needs a migration."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _decision_id() -> sa.Column[int]:
    return sa.Column("decision_id", sa.ForeignKey("decisions.id", ondelete="CASCADE"), primary_key=True)


def _ids(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String(64), primary_key=True) for name in names]


decisions = sa.Table(
    "decisions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("edit_key", sa.String(64), nullable=False, unique=True),
    sa.Column("view_key", sa.String(64), nullable=False, unique=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    # An id is never reused, so nothing remembered of a deleted decision can pass to a new one.
    sqlite_autoincrement=True,
)

settings = sa.Table(
    "settings", metadata, _decision_id(), *_ids("name"), sa.Column("value", sa.Text, nullable=False)
)

nodes = sa.Table(
    "nodes",
    metadata,
    _decision_id(),
    *_ids("id"),
    sa.Column("parent_id", sa.String(64)),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("entry", sa.String(16), nullable=False),
    sa.Column("more_is_better", sa.Boolean, nullable=False),
)

levels = sa.Table(
    "levels",
    metadata,
    _decision_id(),
    *_ids("node_id"),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("score", sa.Double, nullable=False),
)

alternatives = sa.Table(
    "alternatives",
    metadata,
    _decision_id(),
    *_ids("id"),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
)

judgments = sa.Table(
    "judgments",
    metadata,
    _decision_id(),
    *_ids("node_id", "first_id", "second_id"),
    sa.Column("log_ratio", sa.Double, nullable=False),
)

ratings = sa.Table(
    "ratings",
    metadata,
    _decision_id(),
    *_ids("node_id", "item_id"),
    sa.Column("level", sa.Integer, nullable=False),
)

measurements = sa.Table(
    "measurements",
    metadata,
    _decision_id(),
    *_ids("node_id", "item_id"),
    sa.Column("value", sa.Double, nullable=False),
)

# `patch` reverses the step: it undoes it or, once `undone`, redoes it.
history = sa.Table(
    "history",
    metadata,
    _decision_id(),
    sa.Column("step", sa.Integer, primary_key=True),
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("patch", sa.JSON, nullable=False),
)

# A browser resends an action until it hears back; the receipt keeps it from being applied twice.
receipts = sa.Table(
    "receipts", metadata, _decision_id(), *_ids("action_id"), sa.Column("version", sa.Integer, nullable=False)
)

# The decisions that each browser has made or been given a link to.
shelves = sa.Table(
    "shelves",
    metadata,
    _decision_id(),
    *_ids("browser"),
    sa.Column("can_edit", sa.Boolean, nullable=False),
    sa.Column("opened_at", sa.Double, nullable=False),
    sa.Index("shelves_by_browser", "browser"),
)
