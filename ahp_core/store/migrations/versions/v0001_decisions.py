"""Decisions, their history and each browser's list of them."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "v0001"
down_revision = None


def _create(table: str, keys: dict[str, Any], *optional: sa.Column, **required: Any) -> None:
    op.create_table(
        table,
        sa.Column(
            "decision_id", sa.Integer, sa.ForeignKey("decisions.id", ondelete="CASCADE"), primary_key=True
        ),
        *(sa.Column(key, kind, primary_key=True) for key, kind in keys.items()),
        *optional,
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
    )


def upgrade() -> None:
    key, number = sa.String(64), sa.Integer()
    op.create_table(
        "decisions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("edit_key", key, nullable=False, unique=True),
        sa.Column("view_key", key, nullable=False, unique=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sqlite_autoincrement=True,
    )
    _create("settings", {"name": key}, value=sa.Text)
    _create(
        "nodes",
        {"id": key},
        sa.Column("parent_id", key),
        position=sa.Integer,
        name=sa.Text,
        entry=sa.String(16),
        more_is_better=sa.Boolean,
    )
    _create("levels", {"node_id": key, "position": number}, name=sa.Text, score=sa.Double)
    _create("alternatives", {"id": key}, position=sa.Integer, name=sa.Text)
    _create("judgments", {"node_id": key, "first_id": key, "second_id": key}, log_ratio=sa.Double)
    _create("ratings", {"node_id": key, "item_id": key}, level=sa.Integer)
    _create("measurements", {"node_id": key, "item_id": key}, value=sa.Double)
    _create("history", {"step": number}, label=sa.Text, undone=sa.Boolean, patch=sa.JSON)
    _create("receipts", {"action_id": key}, version=sa.Integer)
    _create("shelves", {"browser": key}, can_edit=sa.Boolean, opened_at=sa.Double)
    op.create_index("shelves_by_browser", "shelves", ["browser"])
