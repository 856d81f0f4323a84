"""What each shard derives from its tables: the listing, the timetable and the operator's lists."""

import heapq
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice, product

from service import logs
from service.errors import REDIS_ERRORS, CorruptTableError
from service.store.redis import keys
from service.store.redis.connection import RedisStore, Script
from service.store.redis.wakeups import player_topic

MOST_CLAIMED = 100

_PROJECT = Script("project")
_CLAIM = Script("claim")
_MARK_DISPUTED = Script("mark_disputed")


class Indexes(RedisStore):
    """The listing is one sorted set a shard, of `FACET POSITION` in alphabetical order.

    A facet is something to filter on, such as `status=waiting`. A position sorts by time and
    ends with the table's id.
    """

    def record(
        self,
        table_id: str,
        seq: int,
        *,
        due: int | None,
        position: str,
        facets: Sequence[str],
        summary: bytes,
        players: Iterable[str] = (),
        notes_read: int | None = None,
    ) -> bool:
        """Write the listing, and when the table is next due, unless a later state is there.

        With `notes_read`, overwrite whatever is there, or return False if the table has changed.
        """
        shard = keys.shard_of(table_id)
        names = [keys.of_shard(shard, n) for n in ("progress", "summaries", "listing", "timetable")]
        arguments = (table_id, seq, "" if due is None else due, position, " ".join(facets), summary)
        names += [keys.events(table_id), keys.notes(table_id)]
        waking = keys.WAKE_CHANNEL, " ".join(map(player_topic, players))
        overwriting = () if notes_read is None else (notes_read,)
        return bool(self._client.run(_PROJECT, names, *arguments, *waking, *overwriting))

    def newest(self, facets: Sequence[str], below: str, count: int) -> list[str]:
        """Return the newest positions under any of the facets, across all shards."""
        pipeline = self._client.pipeline()
        for shard, facet in product(self._client.shards, facets):
            listing = keys.of_shard(shard, "listing")
            pipeline.zrevrangebylex(listing, f"({facet} {below}", f"[{facet} ", 0, count)
        found = {each.decode().partition(" ")[2] for each in chain(*pipeline.execute())}
        return heapq.nlargest(count, found)

    def count(self, facets: Sequence[str]) -> int:
        pipeline = self._client.pipeline()
        for shard, facet in product(self._client.shards, facets):
            pipeline.zlexcount(keys.of_shard(shard, "listing"), f"[{facet} ", f"({facet} ~")
        return sum(pipeline.execute())

    def summaries(self, table_ids: Sequence[str]) -> list[bytes | None]:
        pipeline = self._client.pipeline()
        for table_id in table_ids:
            pipeline.hget(keys.of_shard(keys.shard_of(table_id), "summaries"), table_id)
        return list(pipeline.execute())

    def claim_due(
        self, now: int, retry_at: int, shards: Sequence[str] = (), name: str = "timetable"
    ) -> list[str]:
        timetables = [keys.of_shard(each, name) for each in shards or self._client.shards]
        pipeline = self._client.pipeline()
        for timetable in timetables:
            pipeline.zcount(timetable, "-inf", now)
        return [
            table_id.decode()
            for timetable, due in zip(timetables, pipeline.execute(), strict=True)
            if due
            for table_id in self._client.run(_CLAIM, [timetable], now, retry_at, MOST_CLAIMED)
        ]

    def mark_disputed(self, table_id: str, notes_read: int, is_disputed: bool) -> None:
        """Do nothing if a note has been added since, which will bring a worker back."""
        names = (keys.notes(table_id), keys.of_shard(keys.shard_of(table_id), "disputed"))
        self._client.run(_MARK_DISPUTED, names, table_id, notes_read, int(is_disputed))

    def disputed(self, after: str, count: int) -> list[str]:
        """List the tables that have an open dispute, in the order of their ids."""
        pipeline = self._client.pipeline()
        for shard in self._client.shards:
            pipeline.zrangebylex(keys.of_shard(shard, "disputed"), f"({after}", "+", 0, count)
        return [each.decode() for each in islice(heapq.merge(*pipeline.execute()), count)]

    def put_off(self, table_id: str, until: int) -> None:
        timetable = keys.of_shard(keys.shard_of(table_id), "timetable")
        self._client.redis.zadd(timetable, {table_id: until})

    def set_aside(self, corruption: CorruptTableError) -> None:
        """List a table as unreadable, and take it off the timetable."""
        table_id, problem = corruption.table_id, corruption.problem
        with suppress(*REDIS_ERRORS):  # It will be found again, the next time that it is read.
            pipeline, shard = self._client.pipeline(), keys.shard_of(table_id)
            pipeline.hset(keys.of_shard(shard, "set-aside"), table_id, problem)
            if pipeline.zrem(keys.of_shard(shard, "timetable"), table_id).execute()[0]:
                logs.warning("A table was set aside", table=table_id, problem=problem)

    def clear_set_aside(self, table_id: str) -> None:
        self._client.redis.hdel(keys.of_shard(keys.shard_of(table_id), "set-aside"), table_id)

    def unlist(self, table_id: str) -> None:
        """Forget what was derived from a table. The next pruning removes its facets."""
        pipeline, shard = self._client.pipeline(), keys.shard_of(table_id)
        for name in ("progress", "summaries"):
            pipeline.hdel(keys.of_shard(shard, name), table_id)
        pipeline.zrem(keys.of_shard(shard, "disputed"), table_id).execute()

    def tables_set_aside(self) -> dict[str, str]:
        pipeline = self._client.pipeline()
        for shard in self._client.shards:
            pipeline.hgetall(keys.of_shard(shard, "set-aside"))
        found = pipeline.execute()
        return {name.decode(): why.decode() for shard in found for name, why in shard.items()}

    def version(self) -> str:
        """Return the version of the projections that last went over every table."""
        return str((self._client.redis.get(keys.DERIVED_VERSION) or b"").decode())

    def set_version(self, version: str) -> None:
        self._client.redis.set(keys.DERIVED_VERSION, version)
