"""All that is kept of a table, read or written whole, for export and import."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from redis.exceptions import ResponseError

from service.errors import CorruptTableError
from service.store import keys
from service.store.connection import Database, Script
from service.store.entries import Entry
from service.store.notes import NoteStreams
from service.store.streams import Streams

_RESTORE = Script("restore")


@dataclass(frozen=True, repr=False)
class Kept:
    table_id: str
    entries: Sequence[Entry]
    notes: Sequence[bytes]


class Archive:
    def __init__(self, database: Database, streams: Streams, notes: NoteStreams) -> None:
        self._database = database
        self._streams = streams
        self._notes = notes

    def naming_key(self) -> str | None:
        """Unlike the keyring, this makes none, so a replica or a full Redis can be exported."""
        stored = self._database.redis.get(keys.NAMING_KEY)
        return stored.decode() if stored else None

    def read(self, table_id: str) -> Kept:
        """The notes first, so that none speaks of an event that was written after the read."""
        try:
            notes = self._notes.read(table_id)
        except ResponseError as error:
            if "WRONGTYPE" not in str(error):
                raise
            raise CorruptTableError(table_id, "its notes' key does not hold a stream") from error
        return Kept(table_id, list(self._streams.read(table_id)), notes)

    def extend(
        self, here: Kept, entries: Sequence[Entry], notes: Sequence[bytes], *, feeds: bool
    ) -> bool:
        """Atomically. False, with nothing written, if the table has changed since `here`."""
        table_id, head = here.table_id, here.entries[-1].link.hash if here.entries else ""
        rows: list[list[bytes | str | int]] = [[each.link.seq, *each.fields()] for each in entries]
        written = self._database.run(
            _RESTORE,
            (keys.events(table_id), keys.notes(table_id), keys.feed(keys.shard_of(table_id))),
            *(table_id, head, len(here.notes), int(feeds), keys.WAKE_CHANNEL),
            *(len(rows), len(rows[0]) if rows else 0),
            *chain.from_iterable(rows),
            *notes,
        )
        return bool(written)
