"""PostgreSQL when it goes silent, is slow, or is set up otherwise than it comes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

from service.errors import DatabaseError
from service.store.sql import postgresql
from service.store.sql.database import Database, get_meta, set_meta
from service.store.sql.schema import meta
from tests.support.relays import Relay
from tests.support.servers import wait_until

ONE = sa.select(1)
SLEEP = "SELECT pg_sleep(0.8)"
IS_WAITING = sa.text("SELECT count(*) FROM pg_locks WHERE NOT granted")


@pytest.fixture
def relay(postgres):
    with Relay(sa.make_url(postgres.emptied()).port) as relay:
        yield relay


@pytest.fixture
def database(relay):
    strict = "options=-c%20default_transaction_isolation%3Dserializable"
    with closing(Database(f"postgresql://tapete@127.0.0.1:{relay.port}/postgres?{strict}")) as it:
        it.migrate()
        yield it


@pytest.fixture
def impatient(database, monkeypatch):
    monkeypatch.setattr(postgresql, "SILENCE_SECONDS", 0.5)
    monkeypatch.setattr(postgresql, "CANCEL_SECONDS", 0.1)
    monkeypatch.setattr(postgresql, "LOCK_TURN_MS", 50)


def test_a_silent_ping_ends_in_an_error_and_all_recovers(database, relay, impatient, caplog):
    database.scalars(ONE)
    with relay.frozen(), pytest.raises(DatabaseError):
        database.scalars(ONE)
    assert "was given up" in caplog.text
    assert database.scalars(ONE) == [1]


def test_silence_amid_a_write_ends_in_an_error_and_writes_nothing(database, relay, impatient):
    rows = [{"name": name, "value": ""} for name in "ab"]
    silence = pytest.raises(DatabaseError, match="did not answer")
    with silence, database.write() as connection, relay.frozen():
        connection.execute(meta.insert(), rows)
    with database.write() as connection:
        assert get_meta(connection, "a") is None


def test_a_migration_has_its_time_and_no_later_statement_has(database, impatient):
    with database.write(migrates=True) as connection:
        connection.exec_driver_sql(SLEEP)
    with pytest.raises(DatabaseError, match="did not answer"), database.read() as connection:
        connection.exec_driver_sql(SLEEP)


def test_a_writer_waits_its_turn_and_then_sees_the_write_before_it(database, impatient):
    def read_as_a_writer():
        with database.write() as connection:
            return get_meta(connection, "trump")

    with ThreadPoolExecutor(1) as pool:
        with database.write(migrates=True) as connection:
            set_meta(connection, "trump", "7o")
            seen = pool.submit(read_as_a_writer)
            wait_until(lambda: connection.scalar(IS_WAITING))
            connection.exec_driver_sql(SLEEP)
        assert seen.result() == "7o"


def test_a_session_keeps_no_statement_that_a_pooler_would_lose(database):
    with database.read() as connection:
        for number in range(10):
            get_meta(connection, str(number))
        assert connection.scalar(sa.text("SELECT count(*) FROM pg_prepared_statements")) == 0


def test_a_writer_is_in_one_read_committed_transaction_and_a_reader_in_none(database):
    transaction_id = sa.text("SELECT pg_current_xact_id()::text")
    for _ in range(2):
        with database.write() as connection:
            assert connection.scalar(sa.text("SHOW transaction_isolation")) == "read committed"
            assert connection.scalar(transaction_id) == connection.scalar(transaction_id)
        with database.read() as connection:
            assert connection.scalar(transaction_id) != connection.scalar(transaction_id)
