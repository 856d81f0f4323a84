"""Migrations, and the refusal of a database that is not this Redis's own."""

import sqlite3
import threading

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from service.ops.database_checks import check_database
from service.settings import Settings, SettingsError
from service.store.entries import EVENTS
from service.store.sql.database import Database
from service.store.sql.schema import metadata
from tests.quick.database.club import Club
from tests.support.cli import run
from tests.support.client import at_once, ok, refusal
from tests.support.ports import free_port


def refused_start(redis_url, **settings):
    with pytest.raises(SettingsError) as raised:
        check_database(Settings(REDIS_URL=redis_url, **settings))
    return str(raised.value)


def test_processes_that_start_together_migrate_once_to_the_schema(database_url):
    databases = [Database(database_url) for _ in range(4)]
    at_once([each.migrate for each in databases])
    assert len({each.identity() for each in databases}) == 1
    with databases[0].read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    for each in databases:
        each.close()


def test_a_new_sqlite_file_that_another_process_is_setting_up_is_waited_for(tmp_path):
    other = sqlite3.connect(tmp_path / "tapete.db", isolation_level=None, check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    database = Database(f"sqlite:///{tmp_path}/tapete.db")
    threading.Timer(0.1, other.close).start()
    with database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    database.close()


def test_a_schema_from_a_later_release_is_refused(club, redis_url, database_url):
    club.sql("UPDATE alembic_version SET version_num = '99'")
    assert "'99', is from a later release" in refused_start(redis_url, database_url=database_url)


def test_a_redis_is_refused_without_its_database_or_with_another(club, redis_url, tmp_path):
    table = club.archived()
    other = f"sqlite:///{tmp_path}/other.db"
    assert "is not set" in refused_start(redis_url)
    assert "another database" in refused_start(redis_url, database_url=other)
    # A process that started while Redis was down says so too, rather than 404.
    for stray in (Club(redis_url), Club(redis_url, database_url=other)):
        for path in (table.path, "/v1/tables"):
            assert refusal(stray.client.get(path)) == (503, "database_unavailable")


def test_a_database_is_refused_with_another_redis_until_it_is_adopted(
    club, redis_url, database_url
):
    table = club.archived()
    club.redis.flushall()
    assert "belongs to another Redis" in refused_start(redis_url, database_url=database_url)
    run("rebuild", "--adopt-database", REDIS_URL=redis_url, TAPETE_DATABASE_URL=database_url)
    check_database(Settings(REDIS_URL=redis_url, database_url=database_url))
    assert ok(table.get("/audit"))["valid"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"database_url": "nonsense"}, "must look like"),
        ({"database_url": "mysql://tapete:hush@127.0.0.1/tapete"}, "must look like"),
        ({"database_url": "sqlite://"}, "must look like"),
        ({"database_url": "sqlite:////no/such/folder/db"}, "cannot be made"),
        ({"database_url": f"postgresql://tapete:hush@127.0.0.1:{free_port()}/x"}, "cannot be used"),
        ({"keep_days": 1}, "TAPETE_KEEP_DAYS needs TAPETE_DATABASE_URL"),
        ({"database_url": "x", "webhook_url": "hush"}, "TAPETE_WEBHOOK_URL must look like"),
        (
            {"database_url": "x", "webhook_url": "http://127.0.0.1", "webhook_secret": "hush!"},
            "base64",
        ),
        (
            {"database_url": "x", "webhook_url": "http://127.0.0.1", "webhook_secret": "A" * 31},
            "24 bytes",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_setting_that_cannot_work_is_named_without_its_secret(rig, redis_url, settings, cause):
    message = refused_start(redis_url, **settings)
    assert (cause in message, "hush" in message) == (True, False)


def test_without_a_database_nothing_moves_and_new_routes_say_what_they_need(rig, redis_url):
    club = Club(redis_url)
    table = club.resigned("José Núñez", "Ana")
    club.later()
    assert club.service.streams.exists(EVENTS, table.id)
    assert club.client.get("/v1/records?name=nunez").json()["table"] == table.id
    for answer in (
        club.client.get("/v1/results"),
        club.operator.delete(f"/v1/admin/tables/{table.id}"),
    ):
        assert refusal(answer) == (501, "no_database")
