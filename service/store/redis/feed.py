"""The shards' feeds, which tell the workers that a table has changed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from redis.exceptions import ResponseError

from service.store.redis import keys
from service.store.redis.connection import RedisClient

GROUP = "workers"
# All workers share one name: entries are reclaimed by age, and no dead consumers pile up.
CONSUMER = "worker"
BATCH = 100


@dataclass(frozen=True, slots=True)
class FeedEntry:
    entry_id: bytes
    table_id: str


class Feed:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def lanes(self) -> list[Sequence[str]]:
        """Shards that can be read with one command. In a Cluster each has a slot of its own."""
        shards = self._client.shards
        return [[shard] for shard in shards] if self._client.is_cluster else [shards]

    def take(self, shards: Sequence[str], wait_ms: int) -> list[FeedEntry]:
        feeds = {keys.feed(shard): ">" for shard in shards}
        try:
            found = self._client.redis.xreadgroup(GROUP, CONSUMER, feeds, BATCH, wait_ms)
        except ResponseError as error:
            return self._open_if_missing(error, shards)
        return [notice for _, entries in found or () for notice in _notices(entries)]

    def reclaim(self, shards: Sequence[str], older_than_ms: int) -> list[FeedEntry]:
        """Notices that some worker took and never finished."""
        pipeline = self._client.pipeline()
        for shard in shards:
            pipeline.xautoclaim(keys.feed(shard), GROUP, CONSUMER, older_than_ms, count=BATCH)
        try:
            return [notice for claimed in pipeline.execute() for notice in _notices(claimed[1])]
        except ResponseError as error:
            return self._open_if_missing(error, shards)

    def finish(self, notices: Sequence[FeedEntry]) -> None:
        by_feed: dict[str, list[bytes]] = {}
        for notice in notices:
            feed = keys.feed(keys.shard_of(notice.table_id))
            by_feed.setdefault(feed, []).append(notice.entry_id)
        pipeline = self._client.pipeline()
        for feed, entry_ids in by_feed.items():
            # Deleted first, so that a crash between the two leaves nothing behind for ever.
            pipeline.xdel(feed, *entry_ids).xack(feed, GROUP, *entry_ids)
        pipeline.execute()

    def backlog(self) -> tuple[int, int | None]:
        """How many notices are unfinished, and when the oldest was written."""
        pipeline = self._client.pipeline()
        for shard in self._client.shards:
            pipeline.xlen(keys.feed(shard)).xrange(keys.feed(shard), count=1)
        answers = pipeline.execute()
        times = (int(first[0][0].split(b"-")[0]) for first in answers[1::2] if first)
        return sum(answers[::2]), min(times, default=None)

    def _open_if_missing(self, error: ResponseError, shards: Sequence[str]) -> list[FeedEntry]:
        if not any(sign in str(error) for sign in ("NOGROUP", "UNBLOCKED")):
            raise error
        for shard in shards:
            with suppress(ResponseError):  # The group exists already, or the next read will say.
                self._client.redis.xgroup_create(keys.feed(shard), GROUP, "0", mkstream=True)
        return []


def _notices(entries: Any) -> list[FeedEntry]:
    return [
        FeedEntry(entry_id, fields[b"table"].decode()) for entry_id, fields in entries if fields
    ]
