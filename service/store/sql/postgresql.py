"""PostgreSQL's connections, none of which waits for ever, and its lock for writers.

No state outlasts a transaction, since a pooler may give the next one another session.
"""

import time
from contextlib import suppress
from typing import Any, TypeVar

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen

from service import logs

T = TypeVar("T")

SILENCE_SECONDS: float = 4
MIGRATION_SECONDS = 3600
CANCEL_SECONDS = 0.5
# A wait for the lock is made in turns this long, so that it is never taken for silence.
LOCK_TURN_MS = 2000

# A holder that has frozen loses the lock. The number is "tapete" in ASCII.
_LOCK = sa.text(
    "SELECT set_config('lock_timeout', :turn, true),"
    " set_config('idle_in_transaction_session_timeout', '30s', true),"
    " pg_advisory_xact_lock(127961662518373)"
)


class _SilenceError(psycopg.OperationalError):
    pass


class _Connection(psycopg.Connection[Any]):
    """A frozen server or relay still acknowledges TCP, so keepalives would not notice it."""

    is_migrating = False

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        seconds = MIGRATION_SECONDS if self.is_migrating else SILENCE_SECONDS
        try:
            return super().wait(_until_silent(gen, seconds), *arguments, **options)
        except _SilenceError as error:
            logs.warning("A connection to the database was given up", error=str(error))
            # A server that is only slow would go on with the statement, and hold its session.
            if psycopg.capabilities.has_cancel_safe():
                with suppress(psycopg.Error):
                    self.cancel_safe(timeout=CANCEL_SECONDS)
            self.close()
            raise


def engine_for(url: sa.URL, connect_seconds: int, **options: Any) -> sa.Engine:
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        pool_pre_ping=True,
        # Spares a read its BEGIN and ROLLBACK. `lock` opens a writer's transaction.
        isolation_level="AUTOCOMMIT",
        connect_args={"connect_timeout": connect_seconds, "prepare_threshold": None},
        **options,
    )
    sa.event.listen(engine, "do_connect", _connect)
    return engine


def lock(connection: sa.Connection, seconds: float) -> None:
    # A stricter level takes its snapshot before the lock is won, and so reads stale rows.
    connection.execution_options(isolation_level="READ COMMITTED")
    give_up = time.monotonic() + seconds
    while True:
        try:
            connection.execute(_LOCK, {"turn": str(LOCK_TURN_MS)})
            return
        except sa.exc.OperationalError as error:
            is_held = isinstance(error.orig, psycopg.errors.LockNotAvailable)
            if not is_held or time.monotonic() > give_up:
                raise
            connection.rollback()


def allow_migration(connection: sa.Connection, lock_seconds: int) -> None:
    """Lift the limit on silence for good, and keep the connection from going back to the pool."""
    driver: Any = connection.connection.driver_connection
    driver.is_migrating = True
    connection.detach()
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{lock_seconds}s'")


def _connect(_dialect: object, _record: object, arguments: Any, options: Any) -> _Connection:
    return _Connection.connect(*arguments, **options)


def _until_silent(steps: PQGen[T], seconds: float) -> PQGen[T]:
    """psycopg resumes a waiting operation ten times a second, with 0 if nothing is ready."""
    heard_at = time.monotonic()
    try:
        wanted = next(steps)
        while True:
            if ready := (yield wanted):
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > seconds:
                raise _SilenceError(f"PostgreSQL did not answer for {seconds:g} seconds")
            wanted = steps.send(ready)
    except StopIteration as done:
        result: T = done.value
        return result
