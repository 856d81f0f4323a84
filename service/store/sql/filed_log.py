"""The streams that live in the database alone, each filed under facets by which it is found."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from service.store.log import PAGE, AppendOptions, E, Head, JsonEntry, Kind
from service.store.sql import scrubbing
from service.store.sql.database import Database
from service.store.sql.log import SqlLog
from service.store.sql.schema import club_events, stream_facets, tournament_events

# An id comes from a URL, and PostgreSQL refuses some text.
_ID = re.compile("[0-9a-z_-]{1,64}")


class FiledLog(SqlLog):
    def __init__(self, database: Database) -> None:
        super().__init__(database, {"club": club_events, "tournament": tournament_events})

    def read(self, kind: Kind[E], id: str, start: int = 1, page: int = PAGE) -> Iterator[E]:
        table = self._tables[kind.name]
        rows = sa.select(table.c.version, table.c.entry).where(table.c.id == id)
        while _ID.fullmatch(id):
            query = rows.where(table.c.version >= start).order_by(table.c.version).limit(page)
            with self._database.read() as connection:
                found = connection.execute(query).all()
            for version, row in found:
                yield from kind.from_row(version, bytes(row))
            if len(found) < page:
                return
            start = found[-1].version + 1

    def last(self, kind: Kind[E], id: str) -> E | None:
        return super().last(kind, id) if _ID.fullmatch(id) else None

    def ids(self, kind: Kind[Any]) -> Sequence[str]:
        column = self._tables[kind.name].c.id
        return self._database.scalars(sa.select(column).distinct().order_by(column))

    def filed_under(self, kind: Kind[Any], facet: str) -> Sequence[str]:
        columns = stream_facets.c
        found = sa.select(columns.id).where(columns.kind == kind.name, columns.facet == facet)
        return self._database.scalars(found.order_by(columns.id))

    def refile(self, kind: Kind[E], id: str, at: Head, facets: Collection[str]) -> None:
        """Replace a stream's facets, if it still ends at `at`."""
        with self._database.write() as connection:
            if self._ends_at(connection, kind, id, at):
                _file(connection, kind, id, facets)

    def prune(self, kind: Kind[Any]) -> None:
        """Delete the facets of streams that are gone."""
        is_there = sa.exists().where(self._tables[kind.name].c.id == stream_facets.c.id)
        with self._database.write() as connection:
            connection.execute(stream_facets.delete().filter_by(kind=kind.name).where(~is_there))

    def rewrite(self, kind: Kind[JsonEntry], id: str, entries: Mapping[JsonEntry, bytes]) -> None:
        """Only an erasure changes what is stored. The old bytes then await a scrub of the files."""
        table = self._tables[kind.name]
        with self._database.write() as connection:
            for old, new in entries.items():
                row = table.update().filter_by(id=id, version=old.version, entry=old.json)
                connection.execute(row.values(entry=new))
            scrubbing.request(connection, id)

    def _after_append(
        self, connection: sa.Connection, kind: Kind[Any], id: str, options: AppendOptions
    ) -> None:
        if options.facets is not None:
            _file(connection, kind, id, options.facets)


def _file(connection: sa.Connection, kind: Kind[Any], id: str, facets: Collection[str]) -> None:
    columns = stream_facets.c
    own = (columns.kind == kind.name) & (columns.id == id)
    filed = set(connection.scalars(sa.select(columns.facet).where(own)))
    if stale := filed.difference(facets):
        connection.execute(stream_facets.delete().where(own, columns.facet.in_(stale)))
    if new := [{"kind": kind.name, "facet": each, "id": id} for each in set(facets) - filed]:
        connection.execute(stream_facets.insert(), new)
