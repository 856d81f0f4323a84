"""The tables at which one inviter has kept a seat for one player."""

from collections.abc import Sequence
from dataclasses import dataclass

from service.store.redis import keys
from service.store.redis.connection import RedisClient


@dataclass
class InvitationStore:
    redis_client: RedisClient

    def add(self, pair: str, table_id: str, now: int, lasts_ms: int) -> dict[str, int]:
        """Add the table, and return all of the pair's, each with when it was added."""
        key, pipeline = keys.derived("invitations", pair), self.redis_client.pipeline()
        pipeline.zremrangebyscore(key, "-inf", now - lasts_ms)
        pipeline.zadd(key, {table_id: now})
        pipeline.pexpire(key, lasts_ms)
        pipeline.zrange(key, 0, -1, withscores=True)
        return {table.decode(): int(at) for table, at in pipeline.execute()[-1]}

    def remove(self, pair: str, table_ids: Sequence[str]) -> None:
        if table_ids:
            self.redis_client.redis.zrem(keys.derived("invitations", pair), *table_ids)
