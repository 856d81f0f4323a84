"""The tables' streams, which are the only truth, and the index of their idempotency keys."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Literal

from redis.exceptions import ResponseError

from service.errors import DECODING_ERRORS, CorruptTableError
from service.store.entries import Entry, TableData, read_entry
from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script

PAGE = 200

Outcome = Literal["appended", "moved", "repeated", "unindexed"]

_APPEND = Script("append")
_RESTORE = Script("restore")


class Streams:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def append(
        self,
        table_id: str,
        entry: Entry,
        *,
        after: str,
        keys_so_far: int,
        feeds: bool,
        removals: str = "",
    ) -> Outcome:
        """Atomically, and only if the head's hash is `after` and the entry's key is new."""
        shard = keys.shard_of(table_id)
        outcome: Outcome = self._client.run(
            _APPEND,
            (keys.events(table_id), _key_index(table_id), keys.feed(shard), keys.removals(shard)),
            *(table_id, entry.hashed.first_seq - 1, after, entry.hashed.seq),
            *(_field(entry.private.get("key", "")), keys_so_far, int(feeds)),
            *(keys.WAKE_CHANNEL, self._client.sender, removals),
            *entry.fields(),
            durable=True,
        ).decode()
        return outcome

    def read(self, table_id: str, start: int = 1, page: int = PAGE) -> Iterator[Entry]:
        """Entries from the one that holds event `start`, fetched `page` at a time as needed."""
        while True:
            with expecting_stream(table_id, "its key"):
                found = self._client.reader.xrange(keys.events(table_id), start, count=page)
            for entry in (_parsed(table_id, *each) for each in found):
                yield entry
                start = entry.hashed.seq + 1
            if len(found) < page:
                return

    def last(self, table_id: str) -> Entry | None:
        with expecting_stream(table_id, "its key"):
            found = self._client.reader.xrevrange(keys.events(table_id), count=1)
        return _parsed(table_id, *found[0]) if found else None

    def restore(
        self, here: TableData, entries: Sequence[Entry], notes: Sequence[bytes], *, feeds: bool
    ) -> bool:
        """Add imported entries and notes, atomically. False if it has changed since `here`."""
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
            durable=True,
        )
        return bool(written)

    def first_existing(self, table_ids: list[str]) -> str | None:
        exists = self._client.reader.exists
        if not exists(*map(keys.events, table_ids)):
            return None
        return next((table_id for table_id in table_ids if exists(keys.events(table_id))), None)

    def exists(self, table_id: str) -> bool:
        return bool(self._client.reader.exists(keys.events(table_id)))

    def table_ids(self) -> Iterator[str]:
        """Every table, in no order, and perhaps some twice."""
        for name in self._client.redis.scan_iter(match=keys.EVERY_STREAM, count=1000):
            yield name.decode().rpartition(":")[2]

    def find_key(self, table_id: str, key: str, keys_so_far: int) -> int | None:
        """The last `seq` of the command that used this idempotency key, if one did."""
        index = _key_index(table_id)
        size, seq = self._client.pipeline().hlen(index).hget(index, _field(key)).execute()
        if size < keys_so_far:
            return self.index_keys(table_id).get(key)
        return None if seq is None else int(seq)

    def index_keys(self, table_id: str) -> dict[str, int]:
        """Remake the index, which is derived, from the stream."""
        entries = self.read(table_id)
        used = {each.private["key"]: each.hashed.seq for each in entries if "key" in each.private}
        pipeline = self._client.pipeline()
        pipeline.delete(_key_index(table_id))
        if used:
            pipeline.hset(_key_index(table_id), mapping={_field(key): used[key] for key in used})
        pipeline.execute()
        return used


@contextmanager
def expecting_stream(table_id: str, what: str) -> Iterator[None]:
    try:
        yield
    except ResponseError as error:
        if "WRONGTYPE" not in str(error):
            raise
        raise CorruptTableError(table_id, f"{what} does not hold a stream") from error


def _parsed(table_id: str, entry_id: bytes, fields: dict[bytes, bytes]) -> Entry:
    try:
        return read_entry(entry_id, fields)
    except DECODING_ERRORS as error:
        raise CorruptTableError(table_id, f"entry {entry_id.decode()} is malformed") from error


def _field(key: str) -> str:
    """64 bits of a key's digest tell it from all the others at one table, in half the memory."""
    return key[:16]


def _key_index(table_id: str) -> str:
    return keys.of_table(table_id, "keys")
