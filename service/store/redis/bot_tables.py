"""Which tables of bots alone each client has in play."""

from service.store.redis import keys
from service.store.redis.connection import RedisStore, Script

# A table whose end was missed, as when its creation failed half way, counts for no longer.
COUNTED_SECONDS = 24 * 3600

_ADD = Script("add_bot_table")


class BotTables(RedisStore):
    def add(self, owner: str, table_id: str, limit: int, now_ms: int) -> bool:
        """Add the table, or return False if the owner has `limit` others."""
        owned = keys.derived("bot-tables", owner)
        if not self._client.run(_ADD, [owned], table_id, limit, now_ms // 1000, COUNTED_SECONDS):
            return False
        self._client.redis.set(keys.derived("bot-table-owner", table_id), owner, ex=COUNTED_SECONDS)
        return True

    def remove(self, table_id: str) -> None:
        if owner := self._client.redis.get(name := keys.derived("bot-table-owner", table_id)):
            self._client.redis.zrem(keys.derived("bot-tables", owner.decode()), table_id)
            self._client.redis.delete(name)
