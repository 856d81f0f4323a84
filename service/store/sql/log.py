"""The log in the database. Each kind has a table, whose rows hold one entry or a run of them."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from service.errors import DECODING_ERRORS, CorruptTableError
from service.store.log import PAGE, AppendOptions, E, Head, Kind
from service.store.sql.database import Database


class SqlLog:
    def __init__(self, database: Database, tables: Mapping[str, sa.Table]) -> None:
        """A table's columns are a stream's id, the version of a row's last entry, and the row."""
        self._database, self._tables = database, tables
        self._first_from, self._last = {}, {}
        for name, table in tables.items():
            id, version, row = table.c
            one = sa.select(version, row).where(id == sa.bindparam("id")).limit(1)
            self._first_from[name] = one.where(version >= sa.bindparam("start")).order_by(version)
            self._last[name] = one.order_by(version.desc())

    def append(self, kind: Kind[E], id: str, after: Head, entry: E, options: AppendOptions) -> bool:
        with self._database.write() as connection:
            if kind.parent and not self._last_in(connection, kind.parent, id):
                return False
            if not self._ends_at(connection, kind, id, after):
                return False
            self._insert(connection, kind, id, list(kind.to_rows([*options.leading, entry])))
            self._after_append(connection, kind, id, options)
            return True

    def read(self, kind: Kind[E], id: str, start: int = 1, page: int = PAGE) -> Iterator[E]:
        """No connection is held between rows."""
        expects_more = start == 1
        while True:
            with self._database.read() as connection:
                found = connection.execute(self._first_from[kind.name], {"id": id, "start": start})
                if (row := found.first()) is None:
                    return self._on_missing(connection, kind, id, start if expects_more else None)
            entries = _unpacked(kind, id, *row)
            yield from (each for each in entries if each.head.version >= start)
            if entries[-1].head.is_final:
                return None
            start, expects_more = max(start, entries[-1].head.version) + 1, True

    def last(self, kind: Kind[E], id: str) -> E | None:
        with self._database.read() as connection:
            return self._last_in(connection, kind, id)

    def exists(self, kind: Kind[Any], id: str) -> bool:
        return self.last(kind, id) is not None

    def _ends_at(self, connection: sa.Connection, kind: Kind[E], id: str, head: Head) -> bool:
        last = self._last_in(connection, kind, id)
        return (last.head if last else Head()) == head

    def _last_in(self, connection: sa.Connection, kind: Kind[E], id: str) -> E | None:
        if row := connection.execute(self._last[kind.name], {"id": id}).first():
            return _unpacked(kind, id, *row)[-1]
        self._on_missing(connection, kind, id, 1)
        return None

    def _insert(
        self, connection: sa.Connection, kind: Kind[Any], id: str, rows: Sequence[tuple[int, bytes]]
    ) -> None:
        table = self._tables[kind.name]
        if values := [dict(zip(table.c.keys(), (id, *row), strict=True)) for row in rows]:
            connection.execute(table.insert(), values)

    def _after_append(
        self, connection: sa.Connection, kind: Kind[Any], id: str, options: AppendOptions
    ) -> None:
        """A subclass writes here whatever must commit with an entry."""

    def _on_missing(
        self, connection: sa.Connection, kind: Kind[Any], id: str, wanted: int | None
    ) -> None:
        """A subclass raises here if it knows that the stream was deleted, or should go on."""


def _unpacked(kind: Kind[E], id: str, version: int, row: bytes) -> Sequence[E]:
    try:
        return kind.from_row(version, bytes(row))
    except (zlib.error, *DECODING_ERRORS) as error:
        raise CorruptTableError(id, "a chunk of its archive is damaged") from error
