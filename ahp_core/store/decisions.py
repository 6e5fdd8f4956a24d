"""Saved decisions. There are no accounts: holding a key is what allows an action."""

import re
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import sqlalchemy as sa
from cachetools import LRUCache

from ahp_core.decision import Decision
from ahp_core.errors import AccessDenied, AHPError, StaleEdit
from ahp_core.store import history
from ahp_core.store.database import configured_url, connect
from ahp_core.store.rows import from_rows, inverse, patch_between, read_rows, to_rows, write_patch
from ahp_core.store.tables import decisions, nodes, receipts, shelves

_RECEIPTS_KEPT = 2000
_KEY = sa.bindparam("key", type_=sa.String)
_FIND = sa.select(decisions).where((decisions.c.edit_key == _KEY) | (decisions.c.view_key == _KEY))
# Updating first takes the write lock in SQLite and PostgreSQL alike.
_CLAIM = (
    decisions.update()
    .where(decisions.c.edit_key == _KEY)
    .values(version=decisions.c.version + 1, changed_at=sa.bindparam("now"))
    .returning(decisions)
)
_OF_DECISION = receipts.c.decision_id == sa.bindparam("decision")
_RECEIPT = sa.select(receipts).where(_OF_DECISION, receipts.c.action_id == sa.bindparam("action"))
_FORGET_RECEIPTS = receipts.delete().where(_OF_DECISION, receipts.c.version < sa.bindparam("oldest"))


@dataclass(frozen=True)
class Opened:
    """A decision as one key sees it. `undo` and `redo` name what those would reverse."""

    id: int
    key: str = field(repr=False)
    view_key: str = field(repr=False)
    version: int
    decision: Decision
    undo: str | None
    redo: str | None

    @property
    def can_edit(self) -> bool:
        return self.key != self.view_key


@dataclass(frozen=True)
class Listed:
    title: str
    key: str
    view_key: str
    changed_at: float

    @property
    def can_edit(self) -> bool:
        return self.key != self.view_key


def new_key() -> str:
    return secrets.token_urlsafe(18)


def is_key(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch(r"[\w-]{1,64}", text, re.ASCII) is not None


class Store:
    def __init__(self, url: str | None = None) -> None:
        self.engine = connect(url or configured_url())
        self._recent: LRUCache[tuple[str, int], Opened] = LRUCache(64)
        self._recent_lock = threading.Lock()

    def create(self, decision: Decision, browser: str | None = None) -> Opened:
        key = new_key()
        with self.engine.begin() as connection:
            row = {"edit_key": key, "view_key": new_key(), "version": 0, "changed_at": time.time()}
            decision_id = connection.execute(decisions.insert().returning(decisions.c.id), row).scalar_one()
            write_patch(connection, decision_id, patch_between({}, to_rows(decision)))
        opened = self.open(key)
        if browser:
            self.shelve(browser, opened)
        return opened

    def open(self, key: str) -> Opened:
        with self.engine.connect() as connection:
            while True:
                row = _find(connection, key)
                if known := self._recall(row.edit_key, row.version):
                    break
                known = _load(connection, row)
                # Several tables were read; they belong together only if no edit came between.
                if _find(connection, key).version == row.version:
                    self._remember(known)
                    break
        return known if key == known.key else replace(known, key=key, undo=None, redo=None)

    def open_to_edit(self, key: str) -> Opened:
        opened = self.open(key)
        if not opened.can_edit:
            raise AccessDenied("This is a read-only link. Make your own copy to change the decision.")
        return opened

    def edit(
        self,
        key: str,
        change: Callable[[Decision], Decision],
        label: str,
        *,
        action_id: str | None = None,
        seen_version: int | None = None,
    ) -> Opened:
        """Apply `change` to the latest state and commit it, so that edits from two tabs add up.

        An `action_id` is applied once, however often it is sent. With `seen_version`, a change that
        replaces things wholesale is refused if anyone has edited since.
        """

        def write(connection: sa.Connection, current: Opened) -> Decision | None:
            changed = change(current.decision)
            before = to_rows(current.decision)
            if not (patch := patch_between(before, to_rows(changed))):
                return None
            write_patch(connection, current.id, patch)
            history.record(connection, current.id, current.version, label, inverse(patch, before))
            return changed

        return self._commit(key, write, action_id, seen_version)

    def undo(
        self, key: str, *, redo: bool = False, action_id: str | None = None, seen_version: int | None = None
    ) -> Opened:
        def write(connection: sa.Connection, current: Opened) -> Decision | None:
            if (step := history.next_step(connection, current.id, redo=redo)) is None:
                return None
            write_patch(connection, current.id, step.patch)
            history.mark_reversed(connection, step, inverse(step.patch, to_rows(current.decision)))
            return from_rows(read_rows(connection, current.id))

        return self._commit(key, write, action_id, seen_version)

    def _commit(
        self,
        key: str,
        write: Callable[[sa.Connection, Opened], Decision | None],
        action_id: str | None,
        seen_version: int | None,
    ) -> Opened:
        self.open_to_edit(key)
        if action_id is not None and not is_key(action_id):
            raise AHPError("That action has no valid id.")
        # Leaving this block without the commit rolls the claim back.
        with self.engine.connect() as connection:
            row = connection.execute(_CLAIM, {"key": key, "now": time.time()}).first() or _find(
                connection, key
            )
            version = row.version - 1
            current = self._recall(key, version) or replace(_load(connection, row), version=version)
            if connection.execute(_RECEIPT, {"decision": row.id, "action": action_id}).first():
                return current
            if seen_version not in (None, version):
                raise StaleEdit("This decision was changed in another tab. It is up to date now; try again.")
            if (changed := write(connection, current)) is None:
                return current
            if action_id:
                connection.execute(_FORGET_RECEIPTS, {"decision": row.id, "oldest": version - _RECEIPTS_KEPT})
                connection.execute(
                    receipts.insert(), {"decision_id": row.id, "action_id": action_id, "version": version}
                )
            saved = Opened(
                row.id, key, row.view_key, row.version, changed, *history.labels(connection, row.id)
            )
            connection.commit()
        self._remember(saved)
        return saved

    def delete(self, key: str) -> None:
        """Delete the decision and everything that belongs to it."""
        opened = self.open_to_edit(key)
        with self.engine.begin() as connection:
            connection.execute(decisions.delete().where(decisions.c.id == opened.id))

    def shelve(self, browser: str, opened: Opened) -> None:
        """Put a decision first in a browser's list. A browser that once had the edit link keeps it."""
        this = (shelves.c.decision_id == opened.id) & (shelves.c.browser == browser)
        with self.engine.begin() as connection:
            # The no-op update queues two tabs that open one link at the same moment.
            connection.execute(
                decisions.update().where(decisions.c.id == opened.id).values(version=decisions.c.version)
            )
            could_edit = connection.scalar(shelves.delete().where(this).returning(shelves.c.can_edit))
            row = {"decision_id": opened.id, "browser": browser, "opened_at": time.time()}
            connection.execute(shelves.insert(), row | {"can_edit": bool(opened.can_edit or could_edit)})

    def unshelve(self, browser: str, key: str) -> None:
        with self.engine.begin() as connection:
            this = (shelves.c.decision_id == _find(connection, key).id) & (shelves.c.browser == browser)
            connection.execute(shelves.delete().where(this))

    def shelf(self, browser: str) -> list[Listed]:
        """One browser's decisions, last opened first."""
        key = sa.case((shelves.c.can_edit, decisions.c.edit_key), else_=decisions.c.view_key)
        query = _listing(key).join(shelves).where(shelves.c.browser == browser)
        return self._listed(query.order_by(shelves.c.opened_at.desc()))

    def everything(self) -> list[Listed]:
        """Every decision with its edit key: for whoever runs the server, never for a page."""
        return self._listed(_listing(decisions.c.edit_key).order_by(decisions.c.changed_at.desc()))

    def _listed(self, query: sa.Select) -> list[Listed]:
        with self.engine.connect() as connection:
            return [Listed(*row) for row in connection.execute(query)]

    def _recall(self, edit_key: str, version: int) -> Opened | None:
        with self._recent_lock:
            return self._recent.get((edit_key, version))

    def _remember(self, opened: Opened) -> None:
        with self._recent_lock:
            self._recent.pop((opened.key, opened.version - 1), None)
            self._recent[opened.key, opened.version] = opened


def _find(connection: sa.Connection, key: str) -> sa.Row:
    row = connection.execute(_FIND, {"key": key}).first() if is_key(key) else None
    if row is None:
        raise AccessDenied("This link opens no decision. It may be cut short, or the decision was deleted.")
    return row


def _load(connection: sa.Connection, row: sa.Row) -> Opened:
    decision = from_rows(read_rows(connection, row.id))
    return Opened(
        row.id, row.edit_key, row.view_key, row.version, decision, *history.labels(connection, row.id)
    )


def _listing(key: sa.ColumnElement[str]) -> sa.Select:
    columns = nodes.c.name, key, decisions.c.view_key, decisions.c.changed_at
    return sa.select(*columns).select_from(decisions.join(nodes)).where(nodes.c.parent_id.is_(None))
