"""Opening the database and bringing its tables up to date."""

import os
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path

from ahp_core.errors import AHPError

_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x414850


def configured_url() -> str:
    if url := os.environ.get("AHP_DATABASE_URL"):
        return url
    folder = user_data_path("ahp-dashboard", appauthor=False)
    # The file holds every decision's links.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return f"sqlite:///{folder / 'decisions.sqlite'}"


def connect(url: str) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
        if parsed.drivername in ("postgres", "postgresql"):
            parsed = parsed.set(drivername="postgresql+psycopg")
        on_disk = parsed.get_backend_name() == "sqlite"
        # Keys and answers are parameters, and must stay out of the log when a statement fails.
        engine = sa.create_engine(parsed, hide_parameters=True, pool_pre_ping=not on_disk)
        if on_disk:
            sa.event.listen(engine, "connect", _configure_sqlite)
        _migrate(engine)
    except ImportError as error:
        raise AHPError(f"The database driver is missing ({error}). Install the “postgres” extra.") from error
    except sa.exc.SQLAlchemyError as error:
        raise AHPError(f"The database cannot be opened: {getattr(error, 'orig', error)}") from error
    return engine


def _configure_sqlite(connection: Any, _record: object) -> None:
    for pragma in (
        "busy_timeout=30000",
        "journal_mode=WAL",
        "synchronous=FULL",
        "foreign_keys=ON",
        "secure_delete=ON",
    ):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(engine: sa.Engine) -> None:
    known = sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/v*.py"))
    with engine.connect() as connection:
        if sa.inspect(connection).has_table("alembic_version"):
            current = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
            if current == known[-1]:
                return
            if current not in known:
                raise AHPError("The database was written by a newer AHP Dashboard. Upgrade to open it.")

    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    with engine.begin() as connection:
        # One transaction under a lock: processes may start together, and one may be killed half way.
        lock = f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if engine.name == "sqlite" else lock)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
