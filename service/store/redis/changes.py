"""Each shard's stream of changes, which tells the workers what tables to look at."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from redis.exceptions import ResponseError

from service.store.redis import keys
from service.store.redis.connection import RedisClient

GROUP = "workers"
# All workers share one name: entries are reclaimed by age, and no dead consumers pile up.
CONSUMER = "worker"
BATCH = 100


class Change(NamedTuple):
    entry_id: bytes
    table_id: str


@dataclass
class Changes:
    """The workers' position in these shards' streams, which Redis keeps as a consumer group."""

    client: RedisClient
    shards: Sequence[str]
    wait_ms: int = 500
    # If this is set, it reads the changes that a worker took so long ago and never finished.
    reclaims_after_ms: int | None = None

    def unread(self) -> list[Change]:
        try:
            found = self._new() if self.reclaims_after_ms is None else self._unfinished()
        except ResponseError as error:
            if not any(sign in str(error) for sign in ("NOGROUP", "UNBLOCKED")):
                raise
            for stream in map(keys.changes, self.shards):
                with suppress(ResponseError):  # The group exists, or the next read will say.
                    self.client.redis.xgroup_create(stream, GROUP, "0", mkstream=True)
            return []
        entries = (entry for reply in found or () for entry in reply[1])
        return [Change(id, fields[b"table"].decode()) for id, fields in entries if fields]

    def advance(self, changes: Sequence[Change], done: None = None) -> None:
        by_stream: dict[str, list[bytes]] = {}
        for entry_id, table_id in changes:
            by_stream.setdefault(keys.changes(keys.shard_of(table_id)), []).append(entry_id)
        pipeline = self.client.pipeline()
        for stream, entry_ids in by_stream.items():
            # Delete first, so that a crash between the two leaves nothing behind for ever.
            pipeline.xdel(stream, *entry_ids).xack(stream, GROUP, *entry_ids)
        pipeline.execute()

    def backlog(self) -> tuple[int, int | None]:
        """Return how many changes are unfinished, and when the oldest was written."""
        pipeline = self.client.pipeline()
        for stream in map(keys.changes, self.shards):
            pipeline.xlen(stream).xrange(stream, count=1)
        answers = pipeline.execute()
        times = (int(first[0][0].split(b"-")[0]) for first in answers[1::2] if first)
        return sum(answers[::2]), min(times, default=None)

    def _new(self) -> Any:
        streams = dict.fromkeys(map(keys.changes, self.shards), ">")
        return self.client.redis.xreadgroup(GROUP, CONSUMER, streams, BATCH, self.wait_ms)

    def _unfinished(self) -> Any:
        pipeline = self.client.pipeline()
        for stream in map(keys.changes, self.shards):
            pipeline.xautoclaim(stream, GROUP, CONSUMER, self.reclaims_after_ms, count=BATCH)
        return pipeline.execute()
