"""Ended tables: their entries, notes, checkpoints and reviews."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

import orjson
import sqlalchemy as sa

from domain.table.chain import GENESIS, HashedCommit
from service.clock import yielding
from service.errors import DECODING_ERRORS, CorruptTableError, Gone, RefusedError
from service.store.entries import EndedTable, Entry, TableData
from service.store.folding import SNAPSHOT_VERSION
from service.store.sql import listing, results
from service.store.sql.database import Database
from service.store.sql.schema import checkpoints, chunks, notes, reviews, tables

# A replay reads one chunk or two. Smaller ones would compress less well.
EVENTS_A_CHUNK = 128

_ID = sa.bindparam("table", type_=sa.Text)
_ROW = sa.select(tables.c.hash).where(tables.c.id == _ID)
_CHUNK = (
    sa.select(chunks.c.entries)
    .where(chunks.c.table_id == _ID, chunks.c.last_seq >= sa.bindparam("seq"))
    .order_by(chunks.c.last_seq)
    .limit(1)
)
_LAST_SEQ = sa.select(sa.func.max(chunks.c.last_seq)).where(chunks.c.table_id == _ID)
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


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    def head(self, table_id: str) -> str | None:
        """The table's last hash, or None if it is not here. A deleted table is refused."""
        with self._database.read() as connection:
            return _head(connection, table_id)

    def first_known(self, table_ids: Sequence[str]) -> str | None:
        with self._database.read() as connection:
            known = sa.select(tables.c.id).where(tables.c.id.in_(table_ids))
            return next(map(str, connection.scalars(known).all()), None)

    def table_ids(self, *, deleted: bool = False) -> Sequence[str]:
        wanted = tables.c.hash.is_(None) if deleted else tables.c.hash.is_not(None)
        with self._database.read() as connection:
            return connection.scalars(sa.select(tables.c.id).where(wanted)).all()

    def entries(self, table_id: str, start: int = 1) -> Iterator[Entry]:
        """From the entry that holds event `start`. No connection is held between chunks."""
        must_exist = start == 1
        while True:
            with self._database.read() as connection:
                chunk = connection.scalar(_CHUNK, {"table": table_id, "seq": start})
                if chunk is None and _head(connection, table_id) and must_exist:
                    raise CorruptTableError(table_id, f"the archive lacks event {start}")
            if chunk is None:
                return
            found = _unpacked(table_id, chunk)
            yield from (entry for entry in found if entry.hashed.seq >= start)
            if found[-1].closes_table:
                return
            start, must_exist = max(start, found[-1].hashed.seq) + 1, True

    def last_entry(self, table_id: str) -> Entry | None:
        with self._database.read() as connection:
            seq = connection.scalar(_LAST_SEQ, {"table": table_id})
        return next(self.entries(table_id, seq or 1), None)

    def notes(self, table_id: str) -> list[bytes]:
        with self._database.read() as connection:
            return list(connection.scalars(_NOTES, {"table": table_id}))

    def checkpoint(self, table_id: str, up_to: int | None) -> bytes | None:
        with self._database.read() as connection:
            found = connection.scalar(
                _CHECKPOINT, {"table": table_id, "seq": up_to or _LARGEST_SEQ}
            )
        return bytes(found) if found else None

    def review(self, table_id: str) -> bytes | None:
        with self._database.read() as connection:
            found = connection.scalar(_REVIEW, {"table": table_id})
        return bytes(found) if found else None

    def keep_review(self, table_id: str, review: bytes) -> None:
        """The table need not be here yet. A deleted one is refused."""
        with self._database.write() as connection:
            _head(connection, table_id)
            _erase(connection, table_id, reviews)
            connection.execute(reviews.insert(), {"table_id": table_id, "review": review})

    def add(self, data: TableData, ended: EndedTable, snapshots: Mapping[int, bytes]) -> bool:
        """Copy whatever is missing, at once. False if the id has another history here."""
        packed = None if self.head(data.table_id) else list(_packed(data))
        with self._database.write() as connection:
            head = _head(connection, data.table_id)
            if head not in (None, ended.hash):
                return False
            if head is None:
                _write_history(connection, data.table_id, packed or _packed(data), snapshots)
            had = connection.scalars(_NOTES, {"table": data.table_id}).all() if head else []
            if any(ours != theirs for ours, theirs in zip(had, data.notes, strict=False)):
                return False
            if head is None or len(data.notes) > len(had):
                _write_notes(connection, data.table_id, len(had) + 1, data.notes[len(had) :])
                listing.file(connection, ended, is_new=head is None)
                results.append(connection, ended)
            return True

    def rewrite(self, data: TableData, snapshots: Mapping[int, bytes]) -> None:
        """Replace the history of a table that is here, with one that has passed its checks."""
        packed = list(_packed(data))
        with self._database.write() as connection:
            _head(connection, data.table_id)
            _erase(connection, data.table_id, chunks, checkpoints)
            _write_history(connection, data.table_id, packed, snapshots)

    def add_notes(self, table_id: str, first_number: int, added: Sequence[bytes]) -> bool:
        """False if the table does not have exactly `first_number - 1` notes."""
        with self._database.write() as connection:
            had = connection.scalars(_NOTES, {"table": table_id}).all()
            if not _head(connection, table_id) or len(had) != first_number - 1:
                return False
            _write_notes(connection, table_id, first_number, added)
            connection.execute(tables.update().where(tables.c.id == table_id).values(due=0))
            return True

    def refile(self, ended: EndedTable, notes_read: int) -> None:
        """Does nothing if a note has been added since, which has left the table due."""
        with self._database.write() as connection:
            had = connection.scalars(_NOTES, {"table": ended.id}).all()
            if _head(connection, ended.id) and len(had) == notes_read:
                listing.file(connection, ended, is_new=False)
                results.append(connection, ended)

    def put_off(self, table_id: str, until: int | None) -> None:
        with self._database.write() as connection:
            connection.execute(tables.update().where(tables.c.id == table_id).values(due=until))

    def due(self, now: int, count: int) -> Sequence[str]:
        """Tables whose notes need a worker."""
        with self._database.read() as connection:
            return connection.scalars(
                sa.select(tables.c.id).where(tables.c.due <= now).limit(count)
            ).all()

    def expired(self, before: int, count: int, *, delivered_only: bool) -> Sequence[str]:
        old = sa.select(tables.c.id).where(
            tables.c.ended_at < before, tables.c.disputed_at.is_(None), tables.c.due.is_(None)
        )
        old = old.where(~results.is_undelivered(tables.c.id)) if delivered_only else old
        with self._database.read() as connection:
            return connection.scalars(old.order_by(tables.c.ended_at).limit(count)).all()

    def delete(self, table_id: str) -> None:
        with self._database.write() as connection:
            listing.unfile(connection, table_id)
            results.withdraw(connection, table_id)
            _erase(connection, table_id, chunks, checkpoints, notes, reviews)
            connection.execute(tables.delete().where(tables.c.id == table_id))
            connection.execute(tables.insert(), {"id": table_id})


def _head(connection: sa.Connection, table_id: str) -> str | None:
    row = connection.execute(_ROW, {"table": table_id}).first()
    if row and row.hash is None:
        raise RefusedError(Gone.TABLE_DELETED())
    return row.hash if row else None


def _erase(connection: sa.Connection, table_id: str, *parts: sa.Table) -> None:
    for part in parts:
        connection.execute(part.delete().where(part.c.table_id == table_id))


def _write_history(
    connection: sa.Connection,
    table_id: str,
    packed: Iterable[dict[str, object]],
    snapshots: Mapping[int, bytes],
) -> None:
    connection.execute(chunks.insert(), list(packed))
    if snapshots:
        key = {"table_id": table_id, "version": SNAPSHOT_VERSION}
        rows = [key | {"seq": seq, "snapshot": each} for seq, each in snapshots.items()]
        connection.execute(checkpoints.insert(), rows)


def _write_notes(
    connection: sa.Connection, table_id: str, first: int, added: Sequence[bytes]
) -> None:
    if added:
        rows = [
            {"table_id": table_id, "number": n, "note": each} for n, each in enumerate(added, first)
        ]
        connection.execute(notes.insert(), rows)


def _packed(data: TableData) -> Iterator[dict[str, object]]:
    """Hashes would be half of a chunk, so those that can be worked out again are left out."""
    secret, previous = data.entries[0].private.get("secret", ""), GENESIS
    for _, entries in yielding(groupby(data.entries, lambda e: e.hashed.seq // EVENTS_A_CHUNK)):
        first, rows = previous, []
        for each in entries:
            c, hashes = each.hashed, list(each.hashed.hashes)
            with suppress(*DECODING_ERRORS):
                if c.expected_hashes(previous, bytes.fromhex(secret)) == hashes:
                    hashes = []
            rows.append([c.first_seq, c.at, c.actor, c.written, hashes, each.private])
            previous = c.hash
        packed = zlib.compress(orjson.dumps([secret, first, previous, rows]))
        yield {"table_id": data.table_id, "last_seq": c.seq, "entries": packed}


def _unpacked(table_id: str, chunk: bytes) -> list[Entry]:
    entries = []
    with suppress(zlib.error, *DECODING_ERRORS):
        secret, previous, last, rows = orjson.loads(zlib.decompress(chunk))
        for *fields, private in rows:
            hashed = HashedCommit(*fields)
            if not hashed.hashes:
                hashes = hashed.expected_hashes(previous, bytes.fromhex(secret))
                hashed = replace(hashed, hashes=hashes)
            entries.append(Entry(hashed, private))
            previous = hashed.hash
        if entries and previous == last:
            return entries
    raise CorruptTableError(table_id, "a chunk of its archive is damaged")
