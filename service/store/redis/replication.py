"""Holding back Redis's replies until its replicas have all that the replies rest on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from redis.commands import CoreCommands
from redis.exceptions import ClusterDownError, MovedError, RedisError, SlotNotCoveredError
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import TimeoutError as RedisTimeoutError

from service.errors import REDIS_ERRORS
from service.settings import ReplicaCount
from service.store.redis import keys
from service.store.redis.batching import Batcher

WAIT_MS = 1000
# By default, Sentinel promotes no replica that has been cut off for over 300 s, nor a Cluster.
FORGET_MS = 600_000

_SOURCE = files(__package__).joinpath("replicas.lua").read_text("utf-8")
# A full Redis allows the write, so that tables can still leave it.
_SCRIPTS = {False: f"#!lua flags=no-writes\n{_SOURCE}", True: f"#!lua flags=allow-oom\n{_SOURCE}"}


class NotReplicatedError(RedisError):
    """A write may have landed, and a failover may yet undo it."""


def count_replicas(redis: Any, record: str, wanted: ReplicaCount, *, writes: bool) -> Any:
    is_cluster = record != keys.REPLICATION_MARK
    return redis.eval(_SCRIPTS[writes], 1, record, +writes, wanted, FORGET_MS, +is_cluster)


class ReplicatedBatcher(Batcher):
    """One WAIT serves a whole batch, in the same round trip and so on the same node."""

    def __init__(
        self, redis: Any, record: str, wanted: ReplicaCount, reroute: Callable[[], None]
    ) -> None:
        super().__init__(redis)
        self._record, self._wanted, self._reroute = record, wanted, reroute
        self._expected = 0 if wanted == "auto" else wanted

    def _execute(self, pipeline: Any) -> list[Any]:
        size, waited_for = len(pipeline), self._expected
        replies = self._send_and_wait(pipeline)
        try:
            history, reached = self._confirmed(replies[size:])
            if waited_for < self._expected:  # A replica has joined.
                again = self._send_and_wait(self._redis.pipeline(transaction=False))
                now, reached = self._confirmed(again)
                reached = reached if now == history else 0
            if reached < self._expected:
                self._reroute()  # A replica may have been promoted in this node's place.
                raise NotReplicatedError(f"{reached} of {self._expected} replicas are in step")
        except MovedError as moved:
            # Only a command that was itself redirected is known not to have run.
            unsure = NotReplicatedError(str(moved))
            return [each if isinstance(each, MovedError) else unsure for each in replies[:size]]
        return replies[:size]

    def _send_and_wait(self, pipeline: Any) -> list[Any]:
        count_replicas(pipeline, self._record, self._wanted, writes=bool(self._expected))
        if self._expected:
            pipeline.wait(self._expected, WAIT_MS)
        return super()._execute(pipeline)

    def _confirmed(self, replies: list[Any]) -> tuple[bytes, int]:
        """Return the node's replication id, and how many of its replicas have caught up."""
        for reply in replies:
            if isinstance(reply, Exception):
                raise reply
        (self._expected, history), *reached = replies
        return history, sum(reached)


@dataclass
class _SlotOwner:
    """The node of a Cluster that holds a key."""

    cluster: Any
    key: str

    def pipeline(self, *, transaction: bool) -> Any:
        node = self.cluster.get_node_from_key(self.key)
        return self.cluster.get_redis_connection(node).pipeline(transaction=transaction)

    def look_up(self) -> None:
        """The Cluster's client mends its map of slots when a command is redirected or fails."""
        with suppress(*REDIS_ERRORS):
            self.cluster.exists(self.key)


class ReplicatedCluster(CoreCommands):
    """A client for commands on one slot, which waits for the replicas of that slot's primary."""

    def __init__(self, cluster: Any, wanted: ReplicaCount) -> None:
        self._cluster, self._wanted = cluster, wanted
        self._batchers: dict[str, ReplicatedBatcher] = {}

    def execute_command(self, *command: Any, **options: Any) -> Any:
        record = keys.replication_mark(command[3 if command[0].startswith("EVAL") else 1])
        owner = _SlotOwner(self._cluster, record)
        if record not in self._batchers:
            self._batchers[record] = ReplicatedBatcher(owner, record, self._wanted, owner.look_up)  # type: ignore[abstract]
        try:
            return self._batchers[record].execute_command(*command, **options)
        except MovedError:
            owner.look_up()
            return self._batchers[record].execute_command(*command, **options)
        except (RedisConnectionError, RedisTimeoutError, ClusterDownError, SlotNotCoveredError):
            owner.look_up()
            raise
