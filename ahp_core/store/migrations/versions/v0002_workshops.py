"""Workshops and surveys: their people, answers and join codes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "v0002"
down_revision = "v0001"


def _keys(**kinds: Any) -> list[sa.Column]:
    return [sa.Column(name, kind, primary_key=True) for name, kind in kinds.items()]


def _required(*, unique: bool = False, **kinds: Any) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False, unique=unique) for name, kind in kinds.items()]


def _belongs_to(**parents: str) -> list[sa.schema.SchemaItem]:
    return [
        *_keys(**dict.fromkeys(parents, sa.Integer)),
        sa.ForeignKeyConstraint(list(parents), list(parents.values()), ondelete="CASCADE"),
    ]


def upgrade() -> None:
    key, word = sa.String(64), sa.String(16)
    person = {"decision_id": "people.decision_id", "person": "people.number"}
    op.create_table(
        "workshops",
        *_belongs_to(decision_id="decisions.id"),
        *_required(unique=True, join_key=key, join_code=word, screen_key=key),
        *_required(version=sa.Integer, live=sa.Boolean, round=sa.Integer, is_open=sa.Boolean),
        sa.Column("focus", key),
        *_required(revealed=sa.Boolean, show_names=sa.Boolean, aggregation=word),
    )
    op.create_table(
        "people",
        *_belongs_to(decision_id="workshops.decision_id"),
        *_keys(number=sa.Integer),
        *_required(name=sa.Text, source=word, weight=sa.Double, excluded=sa.Boolean),
        sa.Column("key", key),
    )
    op.create_index("people_by_key", "people", ["decision_id", "key"], unique=True)
    op.create_table(
        "attributes",
        *_belongs_to(**person),
        *_keys(position=sa.Integer),
        *_required(name=sa.Text, value=sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "answers",
        *_belongs_to(**person),
        *_keys(round=sa.Integer, node_id=key, first_id=key, second_id=key),
        sa.Column("log_ratio", sa.Double),
        *_required(sequence=sa.BigInteger, version=sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_table("room_addresses", *_belongs_to(decision_id="workshops.decision_id"), *_keys(address=key))
    op.create_table("wrong_codes", *_required(address=key, tried_at=sa.Double))
    for column in ("address", "tried_at"):
        op.create_index(f"ix_wrong_codes_{column}", "wrong_codes", [column])
