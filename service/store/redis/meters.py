"""How much each client has asked for lately, counted where all processes can see it."""

from service.errors import REDIS_ERRORS
from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script

_METER = Script("meter")


class Meters:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def charge(self, name: str, cost: int, limit: int, window_ms: int) -> int:
        """0 if it was allowed, or else the milliseconds until the window ends."""
        try:
            return int(self._client.run(_METER, [keys.meter(name)], cost, limit, window_ms))
        except REDIS_ERRORS:
            if self._client.is_cluster:
                return 0  # The meter's node is down, but the table's may well be up.
            raise
