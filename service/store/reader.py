"""The one reader of a table's entries and notes. Its callers do not know where they are stored."""

from collections.abc import Iterator

from pydantic import ValidationError

from service.errors import CorruptTableError
from service.store.entries import Entry, TableData
from service.store.notes import NOTE, Note
from service.store.redis.keys import is_table_id
from service.store.redis.notes import NoteStreams
from service.store.redis.streams import PAGE, Streams


class TableReader:
    def __init__(self, streams: Streams, notes: NoteStreams) -> None:
        self._streams = streams
        self._notes = notes

    def entries(self, table_id: str, start: int = 1, page: int = PAGE) -> Iterator[Entry]:
        """From the entry that holds event `start`, fetched `page` at a time as needed."""
        if is_table_id(table_id):
            yield from self._streams.read(table_id, start, page)

    def last_entry(self, table_id: str) -> Entry | None:
        return self._streams.last(table_id) if is_table_id(table_id) else None

    def notes(self, table_id: str) -> list[Note]:
        try:
            return [NOTE.validate_json(note) for note in self._raw_notes(table_id)]
        except ValidationError as error:
            raise CorruptTableError(table_id, "one of its notes is malformed") from error

    def whole(self, table_id: str) -> TableData:
        """The notes first, so that none speaks of an event that was written after the read."""
        notes = self._raw_notes(table_id)
        return TableData(table_id, list(self.entries(table_id)), notes)

    def find_key(self, table_id: str, key: str, keys_so_far: int) -> int | None:
        """The last `seq` of the command that used this idempotency key, if one did."""
        return self._streams.find_key(table_id, key, keys_so_far)

    def first_existing(self, table_ids: list[str]) -> str | None:
        return self._streams.first_existing(table_ids)

    def table_ids(self) -> list[str]:
        return sorted(set(filter(is_table_id, self._streams.table_ids())))

    def _raw_notes(self, table_id: str) -> list[bytes]:
        return self._notes.read(table_id) if is_table_id(table_id) else []
