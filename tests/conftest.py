import os
import uuid

import pytest
import sqlalchemy as sa

from ahp_core.store import Store
from tests.needs import skip_outside_ci


@pytest.fixture(autouse=True)
def scratch_database(tmp_path, monkeypatch):
    """No test may touch the decisions of whoever runs it."""
    monkeypatch.setenv("AHP_DATABASE_URL", f"sqlite:///{tmp_path / 'decisions.sqlite'}")


@pytest.fixture
def postgres_url():
    server = os.environ.get("AHP_TEST_POSTGRES_URL")
    if not server:
        skip_outside_ci("AHP_TEST_POSTGRES_URL names no PostgreSQL server")
    url = sa.make_url(server).set(drivername="postgresql+psycopg")
    name = f"ahp_test_{uuid.uuid4().hex}"
    admin = sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return (
        os.environ["AHP_DATABASE_URL"]
        if request.param == "sqlite"
        else request.getfixturevalue("postgres_url")
    )


@pytest.fixture
def store(database_url):
    opened = Store(database_url)
    yield opened
    opened.engine.dispose()
