"""The one reader of a table's entries and notes. Its callers do not know where they are stored."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from pydantic import ValidationError

from service.clock import yielding
from service.errors import CorruptTableError
from service.store.entries import Entry, TableData
from service.store.notes import NOTE, Note
from service.store.redis.checkpoints import Checkpoints
from service.store.redis.keys import is_table_id
from service.store.redis.notes import NoteStreams
from service.store.redis.streams import PAGE, Streams

if TYPE_CHECKING:
    from service.store.sql.archive import Archive


class TableReader:
    """Redis is always asked first: a table is in the archive before it leaves Redis."""

    def __init__(
        self,
        streams: Streams,
        notes: NoteStreams,
        checkpoints: Checkpoints,
        archive: Callable[[], "Archive | None"] | None = None,
    ) -> None:
        self._streams = streams
        self._notes = notes
        self._checkpoints = checkpoints
        self._archive = archive

    def entries(self, table_id: str, start: int = 1, page: int = PAGE) -> Iterator[Entry]:
        """From the entry that holds event `start`, fetched `page` at a time as needed."""
        if not is_table_id(table_id):
            return
        count, is_closed = 0, False
        for entry in self._streams.read(table_id, start, page):
            yield entry
            count, start, is_closed = count + 1, entry.hashed.seq + 1, entry.closes_table
        # The last page was empty, perhaps because the table has just left Redis.
        if count % page == 0 and not is_closed and (archive := self.archive_of(table_id)):
            yield from archive.entries(table_id, start)

    def last_entry(self, table_id: str) -> Entry | None:
        last = self._streams.last(table_id) if is_table_id(table_id) else None
        if last is None and (archive := self.archive_of(table_id)):
            return archive.last_entry(table_id)
        return last

    def notes(self, table_id: str) -> list[Note]:
        try:
            return [NOTE.validate_json(note) for note in self._raw_notes(table_id)]
        except ValidationError as error:
            raise CorruptTableError(table_id, "one of its notes is malformed") from error

    def checkpoint(self, table_id: str, up_to: int | None) -> bytes | None:
        found = self._checkpoints.latest(table_id, up_to) if is_table_id(table_id) else None
        if found is None and (archive := self.archive_of(table_id)):
            return archive.checkpoint(table_id, up_to)
        return found

    def whole(self, table_id: str) -> TableData:
        """The notes first, so that none speaks of an event that was written after the read."""
        notes = self._raw_notes(table_id)
        return TableData(table_id, list(yielding(self.entries(table_id))), notes)

    def find_key(self, table_id: str, key: str, keys_so_far: int) -> int | None:
        """The last `seq` of the command that used this idempotency key, if one did."""
        seq = self._streams.find_key(table_id, key, keys_so_far)
        if seq is None and keys_so_far and (archive := self.archive_of(table_id)):
            entries = yielding(archive.entries(table_id))
            return next((e.hashed.seq for e in entries if e.private.get("key") == key), None)
        return seq

    def first_existing(self, table_ids: list[str]) -> str | None:
        """A table that has been deleted counts."""
        found = self._streams.first_existing(table_ids)
        if found is None and self._archive and (archive := self._archive()):
            return archive.first_known(table_ids)
        return found

    def table_ids(self) -> list[str]:
        found = set(filter(is_table_id, self._streams.table_ids()))
        archive = self._archive() if self._archive else None
        return sorted(found.union(archive.table_ids() if archive else ()))

    def archive_of(self, table_id: str) -> "Archive | None":
        """The archive, if there is one and the table is not in Redis."""
        if self._archive and is_table_id(table_id) and not self._streams.exists(table_id):
            return self._archive()
        return None

    def _raw_notes(self, table_id: str) -> list[bytes]:
        found = self._notes.read(table_id) if is_table_id(table_id) else []
        if not found and (archive := self.archive_of(table_id)):
            return archive.notes(table_id)
        return found
