"""Each table's side stream, for what is no part of its game and may follow its seal."""

from service.store import keys
from service.store.connection import Database, Script

_NOTE = Script("note")


class NoteStreams:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, table_id: str) -> list[bytes]:
        is_id = keys.is_table_id(table_id)
        entries = self._database.reader.xrange(keys.notes(table_id)) if is_id else ()
        return [fields.get(b"note", b"") for _, fields in entries]

    def append(self, table_id: str, number: int, note: bytes) -> bool:
        """False if the table does not have exactly `number - 1` notes."""
        names = (keys.notes(table_id), keys.feed(keys.shard_of(table_id)))
        return bool(self._database.run(_NOTE, names, table_id, number, note))
