"""Snapshots of a table at intervals, so that any step of it is a short fold away."""

from service.store.folding import SNAPSHOT_VERSION
from service.store.redis import keys
from service.store.redis.connection import RedisStore


class Checkpoints(RedisStore):
    def latest(self, table_id: str, up_to: int | None) -> bytes | None:
        top = "+inf" if up_to is None else up_to
        found = self._client.redis.zrevrangebyscore(_key(table_id), top, 0, start=0, num=1)
        return bytes(found[0]) if found else None

    def by_seq(self, table_id: str) -> dict[int, bytes]:
        found = self._client.redis.zrange(_key(table_id), 0, -1, withscores=True)
        return {int(seq): snapshot for snapshot, seq in found}

    def add(self, table_id: str, seq: int, snapshot: bytes) -> None:
        self._client.redis.zadd(_key(table_id), {snapshot: seq})

    def count(self, table_id: str) -> int:
        return int(self._client.redis.zcard(_key(table_id)))

    def discard(self, table_id: str) -> None:
        self._client.redis.delete(_key(table_id))


def _key(table_id: str) -> str:
    return keys.of_table(table_id, f"checkpoints-{SNAPSHOT_VERSION}")
