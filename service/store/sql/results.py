"""The results log, and how far each result has got with the webhook."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa

from service.store.entries import EndedTable, ResultRow
from service.store.sql.database import DatabaseStore, get_meta, set_meta
from service.store.sql.schema import results

DELETED, UNLISTED, LISTED = range(3)

_COLUMNS = (results.c.position, results.c.table_id, results.c.revision, results.c.result)
_AFTER = (
    sa.select(*_COLUMNS)
    .where(results.c.audience == sa.bindparam("audience"))
    .where(results.c.position > sa.bindparam("after"))
    .order_by(results.c.position)
    .limit(sa.bindparam("count"))
)
_COUNTS = sa.select(
    sa.select(sa.func.count()).where(results.c.table_id == sa.bindparam("table")).scalar_subquery(),
    sa.select(sa.func.coalesce(sa.func.max(results.c.position), 0)).scalar_subquery(),
)


# The position that a follower has reached, and the writes that must commit with it.
Update = tuple[int, Callable[[sa.Connection], None]]


class LoggedResult(NamedTuple):
    position: int
    table_id: str
    # 0 for a table's first result, and one more for each correction.
    revision: int
    json: str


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

    def rated_after(self, position: int, count: int = 200) -> list[LoggedResult]:
        """Deleted tables are included, so that ratings do not change when a table goes."""
        rated = sa.select(*_COLUMNS).where(results.c.rated == sa.true())
        found = rated.where(results.c.position > position)
        with self._database.read() as connection:
            rows = connection.execute(found.order_by(results.c.position).limit(count))
            return [LoggedResult(*row) for row in rows]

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
        """Append an exported row, unless the log has it."""
        with self._database.write() as connection:
            logged, last = connection.execute(_COUNTS, {"table": row.table_id}).one()
            if logged == row.revision:
                connection.execute(results.insert(), dict(row) | {"position": last + 1})

    def last_position(self) -> int:
        with self._database.read() as connection:
            return _last_position(connection)

    def due_for_delivery(self, now: int, count: int) -> Sequence[int]:
        due = sa.select(results.c.position).where(results.c.deliver_at <= now)
        order = results.c.deliver_at, results.c.position
        return self._database.scalars(due.order_by(*order).limit(count))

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


def append(connection: sa.Connection, ended: EndedTable) -> None:
    """Append those of the table's results that the log lacks."""
    logged, last = connection.execute(_COUNTS, {"table": ended.id}).one()
    row = {"table_id": ended.id, "audience": LISTED if ended.is_listed else UNLISTED}
    row |= {"rated": ended.is_rated, "deliver_at": 0, "attempts": 0}
    for revision in range(logged, len(ended.results)):
        place = {"position": last + 1 + revision - logged, "revision": revision}
        connection.execute(results.insert(), row | place | {"result": ended.results[revision]})


def withdraw(connection: sa.Connection, table_id: str) -> None:
    """A deleted table's results stay in the log, unseen and without what people typed."""
    for row in connection.execute(sa.select(*_COLUMNS).where(results.c.table_id == table_id)).all():
        result = orjson.loads(row.result) | {"reference": None}
        result["seats"] = [seat | {"name": None} for seat in result["seats"]]
        blanked = {"result": orjson.dumps(result).decode(), "audience": DELETED, "deliver_at": None}
        connection.execute(results.update().where(results.c.position == row.position), blanked)


def is_undelivered(table_id: Any) -> sa.Exists:
    return sa.exists().where(results.c.table_id == table_id, results.c.deliver_at.is_not(None))


def _last_position(connection: sa.Connection) -> int:
    return connection.scalar(sa.select(sa.func.max(results.c.position))) or 0
