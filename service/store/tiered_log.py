"""Redis and the database as one log. A stream is in the database before it leaves Redis."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from service.clock import yielding
from service.store.entries import EVENTS, TableData
from service.store.log import PAGE, AppendOptions, E, Head, Kind
from service.store.notes import NOTES
from service.store.redis.keys import is_table_id
from service.store.redis.streams import Streams

if TYPE_CHECKING:
    from service.store.sql.archive import Archive


@dataclass
class TieredLog:
    redis: Streams
    archive: Callable[[], "Archive | None"] | None

    def append(self, kind: Kind[E], id: str, after: Head, entry: E, options: AppendOptions) -> bool:
        """Only ended streams are archived, so only those that have a parent can grow there."""
        if self.redis.append(kind, id, after, entry, options):
            return True
        archive = self.archive_of(kind, id) if kind.parent else None
        return archive is not None and archive.append(kind, id, after, entry, options)

    def read(self, kind: Kind[E], id: str, start: int = 1, page: int = PAGE) -> Iterator[E]:
        count, is_final = 0, False
        for entry in self.redis.read(kind, id, start, page) if is_table_id(id) else ():
            yield entry
            count, start, is_final = count + 1, entry.head.version + 1, entry.head.is_final
        # The last page was empty, perhaps because the stream has just left Redis.
        if count % page == 0 and not is_final and (archive := self.archive_of(kind, id)):
            yield from archive.read(kind, id, start)

    def last(self, kind: Kind[E], id: str) -> E | None:
        if not is_table_id(id):
            return None
        if last := self.redis.last(kind, id):
            return last
        archive = self.archive_of(kind, id) if kind.parent else self._archive()
        return archive.last(kind, id) if archive else None

    def exists(self, kind: Kind[Any], id: str) -> bool:
        return self.last(kind, id) is not None

    def archive_of(self, kind: Kind[Any], id: str) -> "Archive | None":
        """Return the archive, if there is one and the stream does not belong in Redis."""
        if self.archive and is_table_id(id) and not self.redis.exists(kind.parent or kind, id):
            return self.archive()
        return None

    def whole(self, table_id: str) -> TableData:
        """Read the notes first, so that none speaks of an event that was written after the read."""
        notes = [each.json for each in self.read(NOTES, table_id)]
        return TableData(table_id, list(yielding(self.read(EVENTS, table_id))), notes)

    def find_key(self, table_id: str, key: str, keys_so_far: int) -> int | None:
        """Return the last `seq` of the command that used this idempotency key, if one did."""
        seq = self.redis.find_key(EVENTS, table_id, key, keys_so_far)
        if seq is None and keys_so_far and (archive := self.archive_of(EVENTS, table_id)):
            entries = yielding(archive.read(EVENTS, table_id))
            return next((each.hashed.seq for each in entries if each.idempotency_key == key), None)
        return seq

    def first_existing(self, table_ids: list[str]) -> str | None:
        """Return the first of these ids that is taken, even by a deleted table."""
        found = self.redis.first_existing(table_ids)
        if found is None and (archive := self._archive()):
            return archive.first_known(table_ids)
        return found

    def table_ids(self) -> list[str]:
        found, archive = set(filter(is_table_id, self.redis.table_ids())), self._archive()
        return sorted(found.union(archive.table_ids() if archive else ()))

    def _archive(self) -> "Archive | None":
        return self.archive() if self.archive else None
