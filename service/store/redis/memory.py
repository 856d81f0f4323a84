"""Redis's memory, and the few small writes that go on when it has run out."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from redis.exceptions import OutOfMemoryError, ResponseError

from service.store.redis.connection import RedisClient, Script


class Memory(NamedTuple):
    used: int
    limit: int


def memory_by_node(client: RedisClient) -> dict[str, Memory]:
    """A single Redis is named "". Nothing, if this user may not ask."""
    redis = client.redis
    nodes = {"": redis}
    if client.is_cluster:
        nodes = {each.name: redis.get_redis_connection(each) for each in redis.get_primaries()}
    try:
        found = {name: node.info("memory") for name, node in nodes.items()}
    except ResponseError:
        return {}
    return {
        name: Memory(each["used_memory"], each.get("maxmemory", 0)) for name, each in found.items()
    }


class ScriptEvenIfFull:
    """Only for bookkeeping that stays small, since it may take Redis past `maxmemory`."""

    def __init__(self, name: str) -> None:
        # The flag is added only after a refusal, because fakeredis cannot read it.
        self._plain, self._flagged = Script(name), Script(name)
        source = self._flagged.source = b"#!lua flags=allow-oom\n" + self._plain.source
        self._flagged.sha = hashlib.sha1(source, usedforsecurity=False).hexdigest()

    def run(self, client: RedisClient, names: Sequence[str], *arguments: str | int) -> Any:
        try:
            return client.run(self._plain, names, *arguments)
        except OutOfMemoryError:
            return client.run(self._flagged, names, *arguments)
