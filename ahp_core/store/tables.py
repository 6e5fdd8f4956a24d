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

# A decision's group. An imported survey has this row too, and is not `live` until it opens to phones.
workshops = sa.Table(
    "workshops",
    metadata,
    _decision_id(),
    sa.Column("join_key", sa.String(64), nullable=False, unique=True),
    sa.Column("join_code", sa.String(16), nullable=False, unique=True),
    sa.Column("screen_key", sa.String(64), nullable=False, unique=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("live", sa.Boolean, nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("is_open", sa.Boolean, nullable=False),
    sa.Column("focus", sa.String(64)),
    sa.Column("revealed", sa.Boolean, nullable=False),
    sa.Column("show_names", sa.Boolean, nullable=False),
    sa.Column("aggregation", sa.String(16), nullable=False),
)


def _workshop_id() -> sa.Column[int]:
    return sa.Column(
        "decision_id", sa.ForeignKey("workshops.decision_id", ondelete="CASCADE"), primary_key=True
    )


def _person() -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("decision_id", sa.Integer, primary_key=True),
        sa.Column("person", sa.Integer, primary_key=True),
        sa.ForeignKeyConstraint(
            ["decision_id", "person"], ["people.decision_id", "people.number"], ondelete="CASCADE"
        ),
    ]


# `source` is "phone", "paper" or "survey". Only a phone has a `key`.
people = sa.Table(
    "people",
    metadata,
    _workshop_id(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("source", sa.String(16), nullable=False),
    sa.Column("weight", sa.Double, nullable=False),
    sa.Column("excluded", sa.Boolean, nullable=False),
    sa.Column("key", sa.String(64)),
    sa.Index("people_by_key", "decision_id", "key", unique=True),
)

attributes = sa.Table(
    "attributes",
    metadata,
    *_person(),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("value", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

# A `log_ratio` of NULL is a skipped question. `sequence` orders one person's answers, and is 0 for an answer
# carried over from the round before. `version` is the workshop's when the row was written.
answers = sa.Table(
    "answers",
    metadata,
    *_person(),
    sa.Column("round", sa.Integer, primary_key=True),
    *_ids("node_id", "first_id", "second_id"),
    sa.Column("log_ratio", sa.Double),
    sa.Column("sequence", sa.BigInteger, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sqlite_with_rowid=False,
)

# Network addresses, tied to no person: those that a room joined from, and those that tried wrong codes.
room_addresses = sa.Table("room_addresses", metadata, _workshop_id(), *_ids("address"))

wrong_codes = sa.Table(
    "wrong_codes",
    metadata,
    sa.Column("address", sa.String(64), nullable=False, index=True),
    sa.Column("tried_at", sa.Double, nullable=False, index=True),
)
