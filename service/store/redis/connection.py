"""The connection to Redis, single or Cluster, and Lua scripts on it."""

import hashlib
import os
import re
import secrets
from collections.abc import Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, ResponseError
from redis.retry import Retry

from service.store.redis import keys
from service.store.redis.batching import Batcher

TIMEOUT_SECONDS = 2
MOST_CONNECTIONS = 128


def connect(url: str, *, cluster: bool = False) -> Any:
    # A URL's parameters outrank `options`, and the replies are read as version 2 gives them.
    url = re.sub(r"(?<=[?&]protocol=)3\b", "2", url)
    # No retries: one could resend a write that landed, and an outage must show at once.
    options: dict[str, Any] = {
        "protocol": 2,
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "retry": Retry(NoBackoff(), 0),
    }
    if cluster:
        return RedisCluster.from_url(url, max_connections=2**16, **options)
    pool = BlockingConnectionPool.from_url(
        url, max_connections=MOST_CONNECTIONS, timeout=TIMEOUT_SECONDS, **options
    )
    return Redis(connection_pool=pool)


class Script:
    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath(f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


class RedisClient:
    """Connects on first use, so that a process starts, and says 503, while Redis is down."""

    def __init__(self, url: str, shards: int = 0, *, is_cluster: bool = False) -> None:
        self._url = url
        self.is_cluster = is_cluster
        self._name = secrets.token_hex(4)
        self.shards = keys.shard_names(shards)

    @property
    def sender(self) -> str:
        """Marks this process's wake-ups, since it tells its own waiters sooner. It may fork."""
        return f"{self._name}{os.getpid()}"

    @cached_property
    def redis(self) -> Any:
        return connect(self._url, cluster=self.is_cluster)

    def pipeline(self) -> Any:
        return self.redis.pipeline(transaction=False)

    def pubsub(self) -> Any:
        """Every node of a Cluster hears what is published, so a new try can find one that is up."""
        if self.is_cluster:
            return self.redis.get_redis_connection(self.redis.get_random_node()).pubsub()
        return self.redis.pubsub()

    def run(self, script: Script, names: Sequence[str], *arguments: bytes | str | int) -> Any:
        execute = self.writer.execute_command
        try:
            return execute("EVALSHA", script.sha, len(names), *names, *arguments)
        except NoScriptError:
            return execute("EVAL", script.source, len(names), *names, *arguments)

    @cached_property
    def writer(self) -> Any:
        return self._batched()

    @cached_property
    def reader(self) -> Any:
        """Apart from the writer, because Redis goes on reading while it holds writes back."""
        return self._batched()

    def _batched(self) -> Any:
        # In a Cluster, a batch would make every node's commands wait for the slowest node.
        return self.redis if self.is_cluster else Batcher(self.redis)  # type: ignore[abstract]

    def risks(self) -> list[str]:
        """The ways in which this Redis is set up to lose acknowledged writes."""
        safe = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
        nodes = [self.redis]
        if self.is_cluster:
            nodes = [self.redis.get_redis_connection(each) for each in self.redis.get_primaries()]
        try:
            found = {(name, node.config_get(name).get(name)) for node in nodes for name in safe}
        except ResponseError:
            return ["CONFIG is not allowed, so its durability could not be checked"]
        return [
            f"{name} is {value}, not {safe[name]}"
            for name, value in sorted(found, key=lambda setting: list(safe).index(setting[0]))
            if value != safe[name]
        ]
