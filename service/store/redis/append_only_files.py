"""Rewriting Redis's append-only files, which otherwise keep whatever was once written."""

import time
from typing import Any

from redis.exceptions import NoPermissionError, ResponseError

from service.store.redis.connection import RedisStore


class AppendOnlyFiles(RedisStore):
    def rewrite(self) -> bool:
        """Return once each primary's holds only its present data, or False if that is forbidden."""
        try:
            for node in self._client.primaries():
                _rewrite(node)
        except ResponseError as error:
            if isinstance(error, NoPermissionError) or "unknown command" in str(error):
                return False
            raise
        return True


def _rewrite(node: Any) -> None:
    # A rewrite that is under way may have begun before the erasure.
    if _once_idle(node).get("aof_enabled"):
        node.bgrewriteaof()
        if _once_idle(node)["aof_last_bgrewrite_status"] != "ok":
            raise ResponseError("Redis could not rewrite its append-only file")


def _once_idle(node: Any) -> Any:
    while True:
        state = node.info("persistence")
        if not (state.get("aof_rewrite_in_progress") or state.get("aof_rewrite_scheduled")):
            return state
        time.sleep(0.05)
