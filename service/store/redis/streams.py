"""The log in Redis streams, with an index of each stream's idempotency keys."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from redis.exceptions import ResponseError

from service.errors import DECODING_ERRORS, CorruptTableError
from service.store.entries import EVENTS, Entry, TableData
from service.store.log import PAGE, AppendOptions, E, Head, Kind
from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script

# 64 bits of a key's digest tell it from all the others of one stream, in half the memory.
KEY_DIGITS = 16

_APPEND = Script("append")
_RESTORE = Script("restore")


class Streams:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._players_marks: dict[str, str] = {}

    def append(self, kind: Kind[E], id: str, after: Head, entry: E, options: AppendOptions) -> bool:
        shard = keys.shard_of(id)
        names = [keys.stream(kind.name, id), _key_index(id), keys.changes(shard)]
        names += [keys.removals(shard), keys.players_mark(shard)]
        names += [keys.stream(kind.parent.name, id)] if kind.parent else []
        rows = [(each.head.version, *kind.to_fields(each)) for each in (*options.leading, entry)]
        reply = self._client.run(
            _APPEND,
            names,
            *(id, after.version, after.tag, entry.head.version),
            *(entry.idempotency_key[:KEY_DIGITS], options.keys_so_far, +options.notifies_workers),
            *(keys.WAKE_CHANNEL, self._client.sender, options.removals, options.players_mark),
            len(rows[0]) - 1,
            *chain(*rows),
            durable=True,
        )
        outcome, _, mark = reply.decode().partition(" ")
        if outcome == "unindexed":
            self.index_keys(kind, id)
        elif outcome == "players_changed":
            self._players_marks[shard] = mark
        return bool(outcome == "appended")

    def read(self, kind: Kind[E], id: str, start: int = 1, page: int = PAGE) -> Iterator[E]:
        while True:
            with _expecting_stream(kind, id):
                found = self._client.durable_reader.xrange(
                    keys.stream(kind.name, id), start, count=page
                )
            for entry in (_parsed(kind, id, *each) for each in found):
                yield entry
                start = entry.head.version + 1
            if len(found) < page:
                return

    def last(self, kind: Kind[E], id: str) -> E | None:
        with _expecting_stream(kind, id):
            found = self._client.durable_reader.xrevrange(keys.stream(kind.name, id), count=1)
        return _parsed(kind, id, *found[0]) if found else None

    def exists(self, kind: Kind[Any], id: str) -> bool:
        return bool(self._client.reader.exists(keys.stream(kind.name, id)))

    def players_mark(self, id: str) -> str:
        """Return the shard's mark as last heard. An old one only costs an append a retry."""
        return self._players_marks.get(keys.shard_of(id), "0")

    def find_key(self, kind: Kind[E], id: str, key: str, keys_so_far: int) -> int | None:
        """Return the version of the entry that has this idempotency key, if one has."""
        index = _key_index(id)
        size, version = self._client.pipeline().hlen(index).hget(index, key[:KEY_DIGITS]).execute()
        if size < keys_so_far:
            version = self.index_keys(kind, id).get(key[:KEY_DIGITS])
        return None if version is None else int(version)

    def index_keys(self, kind: Kind[E], id: str) -> dict[str, int]:
        """Remake the index, which is derived, from the stream."""
        keyed = (each for each in self.read(kind, id) if each.idempotency_key)
        used = {each.idempotency_key[:KEY_DIGITS]: each.head.version for each in keyed}
        pipeline = self._client.pipeline()
        pipeline.delete(_key_index(id))  # On a Cluster this returns None, so it cannot be chained.
        if used:
            pipeline.hset(_key_index(id), mapping=used)
        pipeline.execute()
        return used

    def restore(
        self, here: TableData, entries: Sequence[Entry], notes: Sequence[bytes], *, notifies: bool
    ) -> bool:
        """Add imported entries and notes atomically, or return False if `here` is stale."""
        table_id, head = here.table_id, here.entries[-1].hashed.hash if here.entries else ""
        rows = [[each.hashed.seq, *EVENTS.to_fields(each)] for each in entries]
        written = self._client.run(
            _RESTORE,
            (keys.events(table_id), keys.notes(table_id), keys.changes(keys.shard_of(table_id))),
            *(table_id, head, len(here.notes), int(notifies), keys.WAKE_CHANNEL),
            *(len(rows), len(rows[0]) if rows else 0),
            *chain.from_iterable(rows),
            *notes,
            durable=True,
        )
        return bool(written)

    def first_existing(self, table_ids: list[str]) -> str | None:
        if not self._client.reader.exists(*map(keys.events, table_ids)):
            return None
        return next((each for each in table_ids if self.exists(EVENTS, each)), None)

    def table_ids(self) -> Iterator[str]:
        """Yield every table's id, in no order, and perhaps some twice."""
        for name in self._client.redis.scan_iter(match=keys.EVERY_STREAM, count=1000):
            yield name.decode().rpartition(":")[2]


@contextmanager
def _expecting_stream(kind: Kind[Any], id: str) -> Iterator[None]:
    try:
        yield
    except ResponseError as error:
        if "WRONGTYPE" not in str(error):
            raise
        raise CorruptTableError(id, f"the key of its {kind.name} does not hold a stream") from error


def _parsed(kind: Kind[E], id: str, entry_id: bytes, fields: dict[bytes, bytes]) -> E:
    try:
        return kind.from_fields(int(entry_id.removesuffix(b"-0")), fields)
    except DECODING_ERRORS as error:
        raise CorruptTableError(id, f"entry {entry_id.decode()} is malformed") from error


def _key_index(id: str) -> str:
    return keys.of_table(id, "keys")
