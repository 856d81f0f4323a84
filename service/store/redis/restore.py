"""All that is kept of a table, read or written whole, for export and import."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from redis.exceptions import ResponseError

from service.errors import CorruptTableError
from service.store.entries import Entry
from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script
from service.store.redis.notes import NoteStreams
from service.store.redis.streams import Streams

_RESTORE = Script("restore")


@dataclass(frozen=True, repr=False)
class TableData:
    table_id: str
    entries: Sequence[Entry]
    notes: Sequence[bytes]


class Restorer:
    def __init__(self, client: RedisClient, streams: Streams, notes: NoteStreams) -> None:
        self._client = client
        self._streams = streams
        self._notes = notes

    def naming_key(self) -> str | None:
        """Unlike the keyring, this makes none, so a replica or a full Redis can be exported."""
        stored = self._client.redis.get(keys.NAMING_KEY)
        return stored.decode() if stored else None

    def read(self, table_id: str) -> TableData:
        """The notes first, so that none speaks of an event that was written after the read."""
        try:
            notes = self._notes.read(table_id)
        except ResponseError as error:
            if "WRONGTYPE" not in str(error):
                raise
            raise CorruptTableError(table_id, "its notes' key does not hold a stream") from error
        return TableData(table_id, list(self._streams.read(table_id)), notes)

    def extend(
        self, here: TableData, entries: Sequence[Entry], notes: Sequence[bytes], *, feeds: bool
    ) -> bool:
        """Atomically. False, with nothing written, if the table has changed since `here`."""
        table_id, head = here.table_id, here.entries[-1].hashed.hash if here.entries else ""
        rows: list[list[bytes | str | int]] = [
            [each.hashed.seq, *each.fields()] for each in entries
        ]
        written = self._client.run(
            _RESTORE,
            (keys.events(table_id), keys.notes(table_id), keys.feed(keys.shard_of(table_id))),
            *(table_id, head, len(here.notes), int(feeds), keys.WAKE_CHANNEL),
            *(len(rows), len(rows[0]) if rows else 0),
            *chain.from_iterable(rows),
            *notes,
        )
        return bool(written)
