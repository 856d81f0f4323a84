"""The connection to Redis, single, behind Sentinel or a Cluster, and Lua scripts on it."""

import hashlib
import os
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from redis import BlockingConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import Connection, parse_url
from redis.exceptions import NoScriptError
from redis.retry import Retry

from service.settings import (
    REDIS_CONNECTIONS,
    ReplicaCount,
    Settings,
    is_sentinel_url,
    url_of_each_host,
)
from service.store.redis import keys, rights
from service.store.redis.batching import Batcher
from service.store.redis.primary import Primary
from service.store.redis.replication import (
    FORGET_MS,
    ReplicatedBatcher,
    ReplicatedCluster,
    count_replicas,
)
from service.store.redis.sentinel import read_sentinel_url

TIMEOUT_SECONDS = 2


def connect(
    url: str,
    *,
    cluster: bool = False,
    connections: int = REDIS_CONNECTIONS,
    primary: Primary | None = None,
) -> Any:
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
        first, *others = url_of_each_host(url)
        seeds = [ClusterNode(s.hostname, s.port or 6379) for s in map(urlsplit, others)]  # type: ignore[no-untyped-call]
        # Unbounded: a pipeline holds a connection to each node, so waiting for one could deadlock.
        # Its first command goes to the first primary, up or not; a retry goes to another.
        starting = options | {"max_connections": 2**16, "retry": Retry(NoBackoff(), 3)}
        redis = RedisCluster.from_url(first, startup_nodes=seeds, **starting)
        redis.set_retry(options["retry"])
        return redis
    primary = primary or Primary()
    from_url = read_sentinel_url(url, primary) if is_sentinel_url(url) else parse_url(url)  # type: ignore[no-untyped-call]
    options |= {"max_connections": connections, "timeout": TIMEOUT_SECONDS} | from_url
    options["connection_class"] = primary.connection_class(
        options.get("connection_class", Connection)
    )
    return Redis.from_pool(BlockingConnectionPool(**options))  # type: ignore[no-untyped-call]


class Script:
    def __init__(self, name: str) -> None:
        written = files(__package__).joinpath(f"{name}.lua").read_text("utf-8")
        self.source = rights.guarded(written).encode()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


@dataclass(repr=False)
class RedisClient:
    """Connects on first use, so that a process starts, and says 503, while Redis is down."""

    url: str
    shard_count: int = 0
    is_cluster: bool = False
    connections: int = REDIS_CONNECTIONS
    wait_replicas: ReplicaCount = 0

    def __post_init__(self) -> None:
        self.primary, self._name = Primary(), secrets.token_hex(4)
        self.shards = keys.shard_names(self.shard_count)

    @property
    def sender(self) -> str:
        """Name this process in its wake-ups, so that it can ignore them. A fork changes it."""
        return f"{self._name}{os.getpid()}"

    @cached_property
    def redis(self) -> Any:
        return connect(
            self.url, cluster=self.is_cluster, connections=self.connections, primary=self.primary
        )

    def close(self) -> None:
        if "redis" in vars(self):
            self.redis.close()

    def primaries(self) -> list[Any]:
        if self.is_cluster:
            return [self.redis.get_redis_connection(each) for each in self.redis.get_primaries()]
        return [self.redis]

    def pipeline(self) -> Any:
        return self.redis.pipeline(transaction=False)

    def pubsub(self) -> Any:
        """Every node of a Cluster hears what is published, so a new try can find one that is up."""
        if self.is_cluster:
            return self.redis.get_redis_connection(self.redis.get_random_node()).pubsub()
        return self.redis.pubsub()

    def run(
        self,
        script: Script,
        names: Sequence[str],
        *arguments: bytes | str | int,
        durable: bool = False,
    ) -> Any:
        execute = (self.durable_writer if durable else self.writer).execute_command
        try:
            return execute("EVALSHA", script.sha, len(names), *names, *arguments)
        except NoScriptError:
            return execute("EVAL", script.source, len(names), *names, *arguments)

    def wait_for_replicas(self) -> None:
        """Return once the replicas have all that every shard's primary holds, or else raise."""
        names = [keys.removals(shard) for shard in self.shards if self.wait_replicas]
        by_node = {self.is_cluster and self.redis.get_node_from_key(n).name: n for n in names}
        for name in by_node.values():
            self.durable_writer.exists(name)

    def note_replicas(self) -> None:
        """Record how many there are, so that one which is cut off at an idle time is missed."""
        if self.wait_replicas == "auto" and not self.is_cluster:
            count_replicas(self.writer, keys.REPLICATION_MARK, "auto", writes=True)

    @cached_property
    def durable_writer(self) -> Any:
        """The writer of what cannot be derived again. It waits for the replicas."""
        return self._replicated() if self.wait_replicas else self.writer

    @cached_property
    def durable_reader(self) -> Any:
        """The reader of histories. It gives nothing that a failover could undo."""
        return self._replicated() if self.wait_replicas else self.reader

    @cached_property
    def writer(self) -> Any:
        return self._batched()

    @cached_property
    def reader(self) -> Any:
        """Reads are batched apart, because Redis serves them while it holds writes back."""
        return self._batched()

    def _batched(self) -> Any:
        # In a Cluster, a batch would make every node's commands wait for the slowest node.
        return self.redis if self.is_cluster else Batcher(self.redis)  # type: ignore[abstract]

    def _doubt_primary(self) -> None:
        """One that may have been replaced must not forget its replica and acknowledge again."""
        self.primary.reconnect_all()
        if self.primary.may_be_replaced():
            self.redis.pexpire(keys.REPLICATION_MARK, FORGET_MS)

    def _replicated(self) -> Any:
        if self.is_cluster:
            return ReplicatedCluster(self.redis, self.wait_replicas)  # type: ignore[abstract]
        reroute = self._doubt_primary
        return ReplicatedBatcher(self.redis, keys.REPLICATION_MARK, self.wait_replicas, reroute)  # type: ignore[abstract]


@dataclass
class RedisStore:
    _client: RedisClient


def clients_for(settings: Settings) -> tuple[RedisClient, RedisClient]:
    """Make the store's client and the queue's, which are one unless it has its own Redis."""
    if settings.redis_url is None:
        raise ValueError("REDIS_URL is not set")
    url, connections = settings.redis_url.get_secret_value(), settings.redis_connections
    queue_url = (settings.queue_url or settings.redis_url).get_secret_value()
    store = RedisClient(
        url, settings.shards, settings.redis_cluster, connections, settings.wait_replicas
    )
    is_shared = queue_url == url and not settings.redis_cluster
    return store, store if is_shared else RedisClient(queue_url, connections=connections)
