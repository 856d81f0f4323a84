"""The database's side of a scrub: what awaits one, and clearing old bytes from SQLite's files."""

import time
from collections.abc import Sequence

import sqlalchemy as sa

from service.errors import DatabaseError
from service.store.sql.database import LOCK_SECONDS, DatabaseStore
from service.store.sql.schema import unscrubbed


class Scrubbing(DatabaseStore):
    def pending(self) -> Sequence[str]:
        return self._database.scalars(sa.select(unscrubbed.c.id))

    def mark_done(self, ids: Sequence[str]) -> None:
        done = unscrubbed.delete().where(unscrubbed.c.id == sa.bindparam("done"))
        with self._database.write() as connection:
            connection.execute(done, [{"done": id} for id in ids])

    def rewrite_files(self) -> None:
        with self._database.read() as connection:
            if connection.dialect.name == "sqlite":
                # `secure_delete` misses the copies that a row leaves as it moves between pages.
                _run_once_unlocked(connection, "VACUUM")
                _run_once_unlocked(connection, "PRAGMA wal_checkpoint(TRUNCATE)")


def request(connection: sa.Connection, id: str) -> None:
    connection.execute(unscrubbed.delete().where(unscrubbed.c.id == id))
    connection.execute(unscrubbed.insert(), {"id": id})


def _run_once_unlocked(connection: sa.Connection, statement: str) -> None:
    give_up = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < give_up:
        try:
            result = connection.exec_driver_sql(statement)
            # A checkpoint that was held up says so in its first column, and raises nothing.
            if not (result.returns_rows and result.scalar()):
                return
        except sa.exc.OperationalError as error:
            if "locked" not in str(error):
                raise
        time.sleep(0.02)
    raise DatabaseError(f"The database stayed locked against {statement}")
