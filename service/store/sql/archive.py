"""Ended tables: their entries, notes, checkpoints and reviews."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from service.errors import CorruptTableError, TableDeletedError
from service.store.entries import EVENTS, EndedTable, TableData
from service.store.folding import SNAPSHOT_VERSION
from service.store.log import AppendOptions, Kind
from service.store.notes import NOTES
from service.store.sql import listing, results, scrubbing, statistics
from service.store.sql.database import Database
from service.store.sql.log import SqlLog
from service.store.sql.schema import chat, checkpoints, chunks, notes, reviews, tables

_ID = sa.bindparam("table", type_=sa.Text)
_ROW = sa.select(tables.c.hash, tables.c.was_private).where(tables.c.id == _ID)
_NOTES = sa.select(notes.c.note).where(notes.c.table_id == _ID).order_by(notes.c.number)
_CHECKPOINT = (
    sa.select(checkpoints.c.snapshot)
    .where(checkpoints.c.table_id == _ID, checkpoints.c.version == SNAPSHOT_VERSION)
    .where(checkpoints.c.seq <= sa.bindparam("seq"))
    .order_by(checkpoints.c.seq.desc())
    .limit(1)
)
_REVIEW = sa.select(reviews.c.review).where(reviews.c.table_id == _ID)
_LARGEST_SEQ = 2**31 - 1


class Archive(SqlLog):
    def __init__(self, database: Database) -> None:
        super().__init__(database, {EVENTS.name: chunks, NOTES.name: notes})

    def head(self, table_id: str) -> str | None:
        """Return the table's last hash, or None if it is not here. Refuse a deleted table."""
        with self._database.read() as connection:
            return head_of(connection, table_id)

    def first_known(self, table_ids: Sequence[str]) -> str | None:
        known = self._database.scalars(sa.select(tables.c.id).where(tables.c.id.in_(table_ids)))
        return next(iter(known), None)

    def table_ids(self) -> Sequence[str]:
        return self._database.scalars(sa.select(tables.c.id).where(tables.c.hash.is_not(None)))

    def deleted(self) -> dict[str, bool]:
        """Say of each deleted table whether it was private."""
        found = sa.select(tables.c.id, tables.c.was_private).where(tables.c.hash.is_(None))
        with self._database.read() as connection:
            return {id: bool(was_private) for id, was_private in connection.execute(found)}

    def checkpoint(self, table_id: str, up_to: int | None) -> bytes | None:
        found = self._database.scalars(_CHECKPOINT, table=table_id, seq=up_to or _LARGEST_SEQ)
        return next(iter(found), None)

    def review(self, table_id: str) -> bytes | None:
        return next(iter(self._database.scalars(_REVIEW, table=table_id)), None)

    def keep_review(self, table_id: str, review: bytes) -> None:
        """Store a review, even before its table is here. A deleted table is refused."""
        with self._database.write() as connection:
            head_of(connection, table_id)
            _erase(connection, table_id, reviews)
            connection.execute(reviews.insert(), {"table_id": table_id, "review": review})

    def add(self, data: TableData, ended: EndedTable, snapshots: Mapping[int, bytes]) -> bool:
        """Copy whatever is missing, atomically. Return False if the id has another history."""
        packed = None if self.head(data.table_id) else list(EVENTS.to_rows(data.entries))
        with self._database.write() as connection:
            head = head_of(connection, data.table_id)
            if head not in (None, ended.hash):
                return False
            if head is None:
                self._write_history(connection, data, packed, snapshots)
            had = connection.scalars(_NOTES, {"table": data.table_id}).all() if head else []
            if any(ours != theirs for ours, theirs in zip(had, data.notes, strict=False)):
                return False
            if len(data.notes) >= len(had):
                added = list(enumerate(data.notes, start=1))[len(had) :]
                self._insert(connection, NOTES, data.table_id, added)
                if results.reconcile(connection, ended) or added or head is None:
                    listing.file(connection, ended, is_new=head is None)
                statistics.file(connection, ended)
            return True

    def rewrite(self, data: TableData, snapshots: Mapping[int, bytes]) -> None:
        """Replace the history of a table that is here, with one that has passed its checks."""
        packed = list(EVENTS.to_rows(data.entries))
        with self._database.write() as connection:
            head_of(connection, data.table_id)
            _erase(connection, data.table_id, chunks, checkpoints)
            self._write_history(connection, data, packed, snapshots)

    def refile(self, ended: EndedTable, notes_read: int) -> None:
        """Update the listing and results, unless a later note has left the table due again."""
        with self._database.write() as connection:
            had = connection.scalars(_NOTES, {"table": ended.id}).all()
            if head_of(connection, ended.id) == ended.hash and len(had) == notes_read:
                listing.file(connection, ended, is_new=False)
                results.reconcile(connection, ended)
                statistics.file(connection, ended)

    def put_off(self, table_id: str, until: int | None) -> None:
        with self._database.write() as connection:
            connection.execute(tables.update().where(tables.c.id == table_id).values(due=until))

    def due(self, now: int, count: int) -> Sequence[str]:
        """List the tables that need a worker, those that have been due longest first."""
        return self._database.scalars(
            sa.select(tables.c.id).where(tables.c.due <= now).order_by(tables.c.due).limit(count)
        )

    def expired(
        self, before: int, count: int, *, delivered_only: bool, only: str | None = None
    ) -> Sequence[str]:
        old = sa.select(tables.c.id).where(
            tables.c.ended_at < before, tables.c.disputed_at.is_(None), tables.c.due.is_(None)
        )
        old = old.where(~results.is_undelivered(tables.c.id)) if delivered_only else old
        old = old.where(tables.c.id == only) if only else old
        return self._database.scalars(old.order_by(tables.c.ended_at).limit(count))

    def delete(
        self, table_id: str, notes_read: int | None = None, *, was_private: bool = True
    ) -> bool:
        """Return False, and delete nothing, if a note has come since `notes_read` were counted.

        `was_private` is for a table that was never filed here, such as one that cannot be read.
        """
        with self._database.write() as connection:
            had = connection.scalars(_NOTES, {"table": table_id}).all()
            if notes_read not in (None, len(had)):
                return False
            filed = sa.select(tables.c.summary, tables.c.was_private).where(tables.c.id == table_id)
            if row := connection.execute(filed).first():
                # No name can pass for this, since a quote within a JSON string is escaped.
                was_private = bool(row.was_private) or '"private":true' in (row.summary or "")
            listing.unfile(connection, table_id)
            results.withdraw(connection, table_id)
            _erase(connection, table_id, chunks, checkpoints, notes, chat, reviews)
            connection.execute(tables.delete().where(tables.c.id == table_id))
            connection.execute(tables.insert(), {"id": table_id, "was_private": was_private})
            scrubbing.request(connection, table_id)
            return True

    def _write_history(
        self,
        connection: sa.Connection,
        data: TableData,
        packed: Sequence[tuple[int, bytes]] | None,
        snapshots: Mapping[int, bytes],
    ) -> None:
        self._insert(connection, EVENTS, data.table_id, packed or [*EVENTS.to_rows(data.entries)])
        key = {"table_id": data.table_id, "version": SNAPSHOT_VERSION}
        if rows := [key | {"seq": seq, "snapshot": each} for seq, each in snapshots.items()]:
            connection.execute(checkpoints.insert(), rows)

    def _after_append(
        self, connection: sa.Connection, kind: Kind[Any], id: str, options: AppendOptions
    ) -> None:
        connection.execute(tables.update().where(tables.c.id == id).values(due=0))

    def _on_missing(
        self, connection: sa.Connection, kind: Kind[Any], id: str, wanted: int | None
    ) -> None:
        if kind is EVENTS and head_of(connection, id) and wanted:
            raise CorruptTableError(id, f"the archive lacks event {wanted}")


def head_of(connection: sa.Connection, table_id: str) -> str | None:
    row = connection.execute(_ROW, {"table": table_id}).first()
    if row and row.hash is None:
        raise TableDeletedError(table_id, bool(row.was_private))
    return row.hash if row else None


def _erase(connection: sa.Connection, table_id: str, *parts: sa.Table) -> None:
    for part in parts:
        connection.execute(part.delete().where(part.c.table_id == table_id))
