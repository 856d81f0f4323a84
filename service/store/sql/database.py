"""The connection to the database, its transactions and its migrations."""

import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from service.errors import DatabaseError
from service.settings import SettingsError
from service.store.sql.schema import REVISION, meta

TIMEOUT_SECONDS = 2
LOCK_SECONDS = 10

_FORMS = "sqlite:///PATH or postgresql://USER:PASSWORD@HOST:PORT/NAME"


class Database:
    def __init__(self, url: str) -> None:
        self._engine = _engine_for(url)

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            # The driver's own message, since SQLAlchemy's goes on to quote the statement.
            raise DatabaseError(str(getattr(error, "orig", error)).strip()) from None

    @contextmanager
    def write(self, *, migrates: bool = False) -> Iterator[sa.Connection]:
        """Admit one writer at a time, so that the results log commits in order of position."""
        with self.read() as connection:
            if connection.dialect.name == "sqlite":
                _when_unlocked(connection.exec_driver_sql, "BEGIN IMMEDIATE")
            else:
                _lock_postgresql(connection, migrates)
            yield connection
            connection.commit()

    def scalars(self, query: sa.Select[Any], **values: object) -> Sequence[Any]:
        with self.read() as connection:
            return connection.scalars(query, values).all()

    def migrate(self) -> None:
        with self.read() as connection:
            if _revision(connection) == REVISION:
                return
        from alembic import command, config, util  # Slow to import, and seldom needed.

        options = config.Config()
        options.set_main_option("script_location", f"{__package__}:migrations")
        with self.write(migrates=True) as connection:
            options.attributes["connection"] = connection
            try:
                command.upgrade(options, "head")
            except util.CommandError:
                raise SettingsError(
                    f"The database's schema, {_revision(connection)!r}, is from a later release"
                    " of Tapete. Run that release, or restore a backup from before the upgrade."
                ) from None
            if get_meta(connection, "id") is None:
                set_meta(connection, "id", secrets.token_hex(12))

    def identity(self) -> tuple[str, bool]:
        """Return the database's id, and whether a Redis has been paired with it."""
        with self.read() as connection:
            return get_meta(connection, "id") or "", bool(get_meta(connection, "paired"))

    def mark_paired(self) -> None:
        with self.write() as connection:
            set_meta(connection, "paired", "yes")

    def close(self) -> None:
        self._engine.dispose()


@dataclass
class DatabaseStore:
    _database: Database


def get_meta(connection: sa.Connection, name: str) -> str | None:
    value: str | None = connection.scalar(sa.select(meta.c.value).where(meta.c.name == name))
    return value


def set_meta(connection: sa.Connection, name: str, value: str) -> None:
    connection.execute(meta.delete().where(meta.c.name == name))
    connection.execute(meta.insert(), {"name": name, "value": value})


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return revision


def _engine_for(typed: str) -> sa.Engine:
    options: dict[str, Any] = {"pool_timeout": TIMEOUT_SECONDS, "hide_parameters": True}
    try:
        url = sa.make_url(typed.strip())
        if url.get_backend_name() in ("postgres", "postgresql"):
            from service.store.sql import postgresql  # psycopg is slow to import.

            return postgresql.engine_for(url, TIMEOUT_SECONDS, **options)
        if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
            raise ValueError
        # It holds the tables' secrets. Not opened if it exists: a close drops SQLite's locks.
        if not Path(url.database or "").exists():
            Path(url.database or "").touch(mode=0o600)
    except (sa.exc.ArgumentError, ValueError):
        raise SettingsError(f"TAPETE_DATABASE_URL must look like {_FORMS}.") from None
    except ImportError as error:
        raise SettingsError(f"TAPETE_DATABASE_URL needs a driver: {error}.") from None
    except OSError as error:
        raise SettingsError(
            f"TAPETE_DATABASE_URL names a file that cannot be made: {error}"
        ) from None
    # SQLite's own waiting would stop every request of a gevent process, so little is allowed.
    connect_args = {"isolation_level": None, "timeout": 0.02}
    engine = sa.create_engine(url, connect_args=connect_args, **options)
    sa.event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    """Another process may be setting up the file too. The last pragma's read opens the WAL."""
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "page_count"):
        _when_unlocked(connection.execute, f"PRAGMA {pragma}")


def _lock_postgresql(connection: sa.Connection, migrates: bool) -> None:
    from service.store.sql import postgresql

    postgresql.lock(connection, LOCK_SECONDS)
    if migrates:
        postgresql.allow_migration(connection, LOCK_SECONDS)


def _when_unlocked(execute: Callable[[str], object], statement: str) -> None:
    give_up = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            execute(statement)
            return
        except (sqlite3.OperationalError, sa.exc.OperationalError) as error:
            if "locked" not in str(error) or time.monotonic() > give_up:
                raise
            time.sleep(0.02)
