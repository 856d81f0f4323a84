"""The results log, and how far each result has got with the webhook."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa

from service.errors import DECODING_ERRORS
from service.store.entries import EndedTable, ResultRow
from service.store.sql.database import DatabaseStore, get_meta, set_meta
from service.store.sql.schema import results, tables

DELETED, UNLISTED, LISTED = range(3)
# A position is the time at which its row was logged, in microseconds. So it counts no hidden
# result, and what is logged after a restore lies past every cursor. Those of 1.1.0 count from 1.
_FIRST_TIMED_POSITION = 10**14

_COLUMNS = (results.c.position, results.c.table_id, results.c.revision, results.c.result)
_AFTER = (
    sa.select(*_COLUMNS)
    .where(results.c.audience == sa.bindparam("audience"))
    .where(results.c.position > sa.bindparam("after"))
    .order_by(results.c.position)
    .limit(sa.bindparam("count"))
)
_OF_TABLE = (
    sa.select(*_COLUMNS)
    .where(results.c.table_id == sa.bindparam("table"))
    .order_by(results.c.revision)
)
_LAST_POSITION = sa.select(sa.func.max(results.c.position))


# The position that a follower has reached, and the writes that must commit with it.
Update = tuple[int, Callable[[sa.Connection], None]]


class LoggedResult(NamedTuple):
    position: int
    table_id: str
    # 0 for a table's first result, and one more for each correction.
    revision: int
    json: str

    @property
    def is_counted(self) -> bool:
        """Whether its position tells how many results came before it."""
        return self.position < _FIRST_TIMED_POSITION


class Results(DatabaseStore):
    def after(self, position: int, count: int, *, unlisted_too: bool) -> list[LoggedResult]:
        with self._database.read() as connection:
            # Read first, or a row that commits between the two queries below could be skipped.
            last = _last_position(connection)
            found = [
                LoggedResult(*row)
                for audience in ((LISTED, UNLISTED) if unlisted_too else (LISTED,))
                for row in connection.execute(
                    _AFTER, {"audience": audience, "after": position, "count": count}
                )
            ]
        return sorted(each for each in found if each.position <= last)[:count]

    def of_table(self, table_id: str) -> list[LoggedResult]:
        with self._database.read() as connection:
            return _of_table(connection, table_id)

    def rated_after(self, position: int, count: int = 200) -> list[LoggedResult]:
        """Deleted tables are included, so that ratings do not change when a table goes."""
        rated = sa.select(*_COLUMNS).where(results.c.rated == sa.true())
        found = rated.where(results.c.position > position)
        with self._database.read() as connection:
            rows = connection.execute(found.order_by(results.c.position).limit(count))
            return [LoggedResult(*row) for row in rows]

    def latest(self, table_ids: Collection[str]) -> dict[int, LoggedResult]:
        """Return each table's latest result, by the position of its first."""
        found = sa.select(*_COLUMNS).where(results.c.table_id.in_(table_ids))
        with self._database.read() as connection:
            rows = connection.execute(found.order_by(results.c.revision)).all()
        first = {row.table_id: row.position for row in reversed(rows)}
        return {first[row.table_id]: LoggedResult(*row) for row in rows}

    def position_of(self, follower: str) -> int:
        with self._database.read() as connection:
            return int(get_meta(connection, follower) or 0)

    def move_position(self, follower: str, was: int, update: Update) -> None:
        """Commit an update, unless another process has moved the position on from `was`."""
        reached, write = update
        with self._database.write() as connection:
            if int(get_meta(connection, follower) or 0) == was:
                write(connection)
                set_meta(connection, follower, str(reached))

    def rows(self) -> Iterator[ResultRow]:
        """Yield the whole log, for an export."""
        after = 0
        while True:
            found = sa.select(results).where(results.c.position > after).limit(500)
            with self._database.read() as connection:
                page = connection.execute(found.order_by(results.c.position)).mappings().all()
            if not page:
                return
            yield from (ResultRow.model_validate(dict(row), extra="ignore") for row in page)
            after = page[-1]["position"]

    def add_row(self, row: ResultRow) -> None:
        """Append an exported row, unless the log has it or its table has been deleted here."""
        table = tables.c.id == row.table_id
        with self._database.write() as connection:
            is_deleted = connection.scalar(sa.select(tables.c.hash.is_(None)).where(table))
            if not is_deleted and len(_of_table(connection, row.table_id)) == row.revision:
                position = _imported_position(connection, row.position)
                connection.execute(results.insert(), dict(row) | {"position": position})
                # If the table is archived, a worker checks the row against it.
                connection.execute(tables.update().where(table).values(due=0))

    def last_position(self) -> int:
        with self._database.read() as connection:
            return _last_position(connection)

    def due_for_delivery(self, now: int, count: int) -> Sequence[int]:
        due = sa.select(results.c.position).where(results.c.deliver_at <= now)
        order = results.c.deliver_at, results.c.position
        return self._database.scalars(due.order_by(*order).limit(count))

    def pause_deliveries(self, receiver: str, until: int) -> None:
        with self._database.write() as connection:
            set_meta(connection, f"webhook-pause {receiver}", str(until))

    def deliveries_paused_until(self, receiver: str) -> int:
        with self._database.read() as connection:
            return int(get_meta(connection, f"webhook-pause {receiver}") or 0)

    def claim_delivery(
        self, position: int, now: int, until: int
    ) -> tuple[LoggedResult, int] | None:
        """Claim a delivery that is still due, and return the result and the attempt's number."""
        claim = results.update().where(results.c.position == position, results.c.deliver_at <= now)
        claim = claim.values(deliver_at=until, attempts=results.c.attempts + 1)
        with self._database.write() as connection:
            if not connection.execute(claim).rowcount:
                return None
            found = sa.select(*_COLUMNS, results.c.attempts).where(results.c.position == position)
            *result, attempts = connection.execute(found).one()
        return LoggedResult(*result), attempts

    def set_delivery(self, position: int, at: int | None) -> None:
        """Set the time of the next attempt, which is None once the result is delivered."""
        waiting = results.c.position == position, results.c.deliver_at.is_not(None)
        with self._database.write() as connection:
            connection.execute(results.update().where(*waiting).values(deliver_at=at))


def reconcile(connection: sa.Connection, ended: EndedTable) -> bool:
    """Make the log end with the table's own outcome. Return whether that took any new row."""
    logged = [_outcome(each.json) for each in _of_table(connection, ended.id)]
    outcomes = [_outcome(each) for each in ended.results]
    if logged == outcomes[: len(logged)]:
        missing = ended.results[len(logged) :]
    else:
        missing = () if logged[-1] == outcomes[-1] else ended.results[-1:]
    row = {"table_id": ended.id, "audience": LISTED if ended.is_listed else UNLISTED}
    row |= {"rated": ended.is_rated, "deliver_at": 0, "attempts": 0}
    for revision, result in enumerate(missing, start=len(logged)):
        place = {"position": _next_position(connection), "revision": revision}
        connection.execute(results.insert(), row | place | {"result": result})
    return bool(missing)


def withdraw(connection: sa.Connection, table_id: str) -> None:
    """A deleted table's results stay in the log, unseen and without what people typed."""
    for row in _of_table(connection, table_id):
        try:
            result = orjson.loads(row.json) | {"reference": None}
            result["seats"] = [seat | {"name": None} for seat in result["seats"]]
        except DECODING_ERRORS:
            result = {}
        blanked = {"result": orjson.dumps(result).decode(), "audience": DELETED, "deliver_at": None}
        connection.execute(results.update().where(results.c.position == row.position), blanked)


def is_undelivered(table_id: Any) -> sa.Exists:
    return sa.exists().where(results.c.table_id == table_id, results.c.deliver_at.is_not(None))


def _outcome(json: str) -> object:
    """Pick out what a correction can change, so that a field that a release adds makes none."""
    try:
        result = orjson.loads(json)
        players = [seat["player"] for seat in result["seats"]]
        names = "ending", "winners", "forfeited", "scores", "ended_at"
        return players, [result.get(name) for name in names]
    except DECODING_ERRORS:
        return None


def _of_table(connection: sa.Connection, table_id: str) -> list[LoggedResult]:
    return [LoggedResult(*row) for row in connection.execute(_OF_TABLE, {"table": table_id})]


def _next_position(connection: sa.Connection) -> int:
    return max(_last_position(connection) + 1, time.time_ns() // 1000)


def _imported_position(connection: sa.Connection, exported: int | None) -> int:
    """Keep a row's place if it can be kept, so that the cursors of the old server still fit."""
    last = _last_position(connection)
    if exported is None and last < _FIRST_TIMED_POSITION:
        return last + 1
    return exported if exported and exported > last else _next_position(connection)


def _last_position(connection: sa.Connection) -> int:
    return connection.scalar(_LAST_POSITION) or 0
