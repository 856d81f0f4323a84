"""Holding back Redis's replies until its replicas have all that the replies rest on."""

from typing import Any

from redis.exceptions import RedisError

from service.store.redis import keys
from service.store.redis.batching import Batcher
from service.store.redis.primary import Primary

WAIT_MS = 1000

# WAIT counts only its own connection's writes, and a repeat writes nothing. This write follows
# everybody's in the replication stream. A full Redis allows it, so that tables can still leave.
_MARK = "#!lua flags=allow-oom\nreturn redis.call('SET', KEYS[1], '')"


class NotReplicatedError(RedisError):
    """The write may have landed, and a failover may yet undo it."""


class ReplicatedBatcher(Batcher):
    """One WAIT serves a whole batch, in the same round trip and so on the same node."""

    def __init__(self, redis: Any, replicas: int, primary: Primary) -> None:
        super().__init__(redis)
        self._replicas = replicas
        self._primary = primary

    def _execute(self, pipeline: Any) -> list[Any]:
        pipeline.eval(_MARK, 1, keys.REPLICATION_MARK).wait(self._replicas, WAIT_MS)
        *replies, marked, reached = super()._execute(pipeline)
        for reply in (marked, reached):
            if isinstance(reply, Exception):
                raise reply
        if reached < self._replicas:
            self._primary.reconnect_all()  # Its replica may have been promoted in its place.
            raise NotReplicatedError(f"{reached} of {self._replicas} replicas confirmed a write")
        return replies
