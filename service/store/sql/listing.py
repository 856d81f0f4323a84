"""The list of ended tables. It is filed under the same facets as the list in Redis."""

import hashlib
import struct
from collections.abc import Sequence

import sqlalchemy as sa

from service.store.entries import EndedTable
from service.store.sql.database import DatabaseStore
from service.store.sql.results import LoggedResult
from service.store.sql.schema import facets, results, tables

_NEWEST = (
    sa.select(facets.c.created_at, facets.c.table_id, tables.c.summary)
    .join(tables, tables.c.id == facets.c.table_id)
    .where(facets.c.facet == sa.bindparam("facet"), facets.c.created_at >= sa.bindparam("since"))
    .where(
        sa.tuple_(facets.c.created_at, facets.c.table_id)
        < sa.tuple_(sa.bindparam("at", type_=sa.BigInteger), sa.bindparam("id", type_=sa.Text))
    )
    .order_by(facets.c.created_at.desc(), facets.c.table_id.desc())
    .limit(sa.bindparam("count"))
)


class Listing(DatabaseStore):
    def newest(self, names: Sequence[str], below: str, since: int, count: int) -> dict[str, str]:
        """Return the summaries of the newest `count` tables under each facet, by position."""
        at, _, table_id = below.partition("-")
        bounds = {"at": int(at), "id": table_id, "since": since, "count": count}
        with self._database.read() as connection:
            return {
                f"{row.created_at:014d}-{row.table_id}": row.summary
                for name in names
                for row in connection.execute(_NEWEST, bounds | {"facet": _number(name)})
            }

    def earliest_created(self, ended_since: int) -> int:
        """Return the earliest creation time of the tables that ended at or after a time."""
        # The sum keeps a planner from walking back through every table, oldest first.
        earliest = sa.select(sa.func.min(tables.c.created_at + 0))
        with self._database.read() as connection:
            found = connection.scalar(earliest.where(tables.c.ended_at >= ended_since))
        return ended_since if found is None else found

    def disputed(self, after: str, count: int, under: Sequence[str] | None = None) -> Sequence[str]:
        found = sa.select(tables.c.id).where(tables.c.disputed_at.is_not(None), tables.c.id > after)
        if under is not None:
            place = facets.c.created_at == tables.c.created_at, facets.c.table_id == tables.c.id
            found = found.where(sa.exists().where(facets.c.facet.in_(map(_number, under)), *place))
        return self._database.scalars(found.order_by(tables.c.id).limit(count))

    def results_after(self, under: Sequence[str], position: int, count: int) -> list[LoggedResult]:
        """Return the next results of the tables that are filed under any of these facets."""
        filed = sa.select(facets.c.table_id).where(facets.c.facet.in_(map(_number, under)))
        # The sum keeps a planner from walking through the results of every other table.
        place = results.c.position + 0
        found = sa.select(
            *(results.c[name] for name in ("position", "table_id", "revision", "result"))
        )
        found = found.where(results.c.table_id.in_(filed), place > position)
        with self._database.read() as connection:
            rows = connection.execute(found.order_by(place).limit(count))
            return [LoggedResult(*row) for row in rows]


def file(connection: sa.Connection, ended: EndedTable, *, is_new: bool) -> None:
    numbers = sorted(set(map(_number, ended.facets)))
    row = {"id": ended.id, "created_at": ended.created_at, "ended_at": ended.ended_at}
    packed = struct.pack(f">{len(numbers)}q", *numbers)
    row |= {"hash": ended.hash, "summary": ended.summary, "facets": packed}
    row |= {"disputed_at": ended.disputed_at, "due": ended.due}
    if not is_new:
        unfile(connection, ended.id)
        connection.execute(tables.delete().where(tables.c.id == ended.id))
    connection.execute(tables.insert(), row)
    place = {"created_at": ended.created_at, "table_id": ended.id}
    connection.execute(facets.insert(), [place | {"facet": number} for number in numbers])


def unfile(connection: sa.Connection, table_id: str) -> None:
    found = sa.select(tables.c.created_at, tables.c.facets).where(tables.c.id == table_id)
    if (row := connection.execute(found).first()) and row.facets:
        numbers = [number for (number,) in struct.iter_unpack(">q", row.facets)]
        place = facets.c.created_at == row.created_at, facets.c.table_id == table_id
        connection.execute(facets.delete().where(facets.c.facet.in_(numbers), *place))


def _number(facet: str) -> int:
    return int.from_bytes(hashlib.sha256(facet.encode()).digest()[:8], signed=True)
