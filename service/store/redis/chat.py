"""Tables' chat in Redis. Each is a hash, since a stream keeps the bytes of a deleted entry."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from service.errors import CorruptTableError
from service.store.chat_message import Messages, StoredMessage, parse_messages
from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script
from service.store.repository import until_done

_WRITE = Script("write_chat")


@dataclass
class ChatStore:
    redis_client: RedisClient

    def count(self, table_id: str) -> int:
        return int(self.redis_client.reader.hlen(keys.chat(table_id)))

    def read(self, table_id: str, after: int = 0) -> Messages | None:
        """Return None if Redis has no chat of this table, which may have been archived."""
        if (count := self.count(table_id)) <= after:
            return [] if count else None
        ids = list(range(after + 1, count + 1))
        found = self.redis_client.durable_reader.hmget(keys.chat(table_id), ids)
        return parse_messages(table_id, found) if any(found) else None

    def append(self, table_id: str, count_read: int, messages: Messages) -> bool:
        """Return False if the table is not in Redis, or its chat has grown since it was read."""
        return self._write(table_id, count_read, enumerate(messages, count_read + 1))

    def erase_author(self, player: str) -> None:
        pipeline = self.redis_client.pipeline()
        for shard in self.redis_client.shards:
            pipeline.zrangebylex(keys.chat_authors(shard), f"[{player} ", f"({player}!")
        for member in (each for found in pipeline.execute() for each in found):
            with suppress(CorruptTableError):  # One damaged chat must hold up no other erasure.
                until_done(partial(self._erase, player, member.decode().partition(" ")[2]))

    def _erase(self, player: str, table_id: str, _attempt: int) -> bool | None:
        if not (messages := self.read(table_id)):
            return True
        own = [(id, each.erased()) for id, each in enumerate(messages, 1) if each.player == player]
        return self._write(table_id, len(messages), own, player) or None

    def _write(
        self,
        table_id: str,
        count_read: int,
        messages: Iterable[tuple[int, StoredMessage]],
        erased_player: str = "",
    ) -> bool:
        authors = keys.chat_authors(keys.shard_of(table_id))
        rows = ((id, each.model_dump_json(), each.player or "") for id, each in messages)
        written = self.redis_client.run(
            _WRITE,
            (keys.events(table_id), keys.chat(table_id), authors),
            *(table_id, count_read, erased_player),
            *(field for row in rows for field in row),
            durable=True,
        )
        return bool(written)
