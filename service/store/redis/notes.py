"""Each table's side stream, for what is no part of its game and may follow its seal."""

from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script
from service.store.redis.streams import expecting_stream

_NOTE = Script("note")


class NoteStreams:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def read(self, table_id: str) -> list[bytes]:
        with expecting_stream(table_id, "its notes' key"):
            entries = self._client.reader.xrange(keys.notes(table_id))
        return [fields.get(b"note", b"") for _, fields in entries]

    def count(self, table_id: str) -> int:
        with expecting_stream(table_id, "its notes' key"):
            return int(self._client.reader.xlen(keys.notes(table_id)))

    def append(self, table_id: str, number: int, note: bytes) -> bool:
        """False if the table is not here, or does not have exactly `number - 1` notes."""
        names = (keys.notes(table_id), keys.feed(keys.shard_of(table_id)), keys.events(table_id))
        return bool(self._client.run(_NOTE, names, table_id, number, note, durable=True))
