"""Remaking all that is derived, from the tables' events and notes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from service.errors import CorruptTableError, Gone, RefusedError
from service.players.profiles import Profiles
from service.projections.archiving import Archiver
from service.projections.ratings import Ratings
from service.projections.tables import TableProjection
from service.store.entries import EVENTS
from service.store.pairing import Pairing
from service.store.redis.indexes import Indexes
from service.store.tables import Tables
from service.store.tiered_log import TieredLog

# Raise this when what is derived from a table changes, and workers will make it anew.
VERSION = 2


@dataclass
class Rebuilder:
    database: Pairing
    log: TieredLog
    tables: Tables
    indexes: Indexes
    profiles: Profiles
    derived: TableProjection
    archiver: Archiver
    ratings: Ratings

    def rebuild(self) -> Iterator[str | CorruptTableError]:
        """Delete what is derived and remake it. Yields each table's id, or its fault."""
        self.indexes.clear()
        self.profiles.copies.clear()
        for table_id in self.log.table_ids():
            try:
                self._rebuild_table(table_id)
            except CorruptTableError as corruption:
                self.indexes.set_aside(corruption)
                yield corruption
            except RefusedError as refused:
                if refused.refusal.rule is not Gone.TABLE_DELETED:
                    raise
                self.archiver.remove_from_redis(table_id, None)
            else:
                yield table_id
        if self.database.checked():
            self.ratings.rebuild()

    def _rebuild_table(self, table_id: str) -> None:
        sql = self.database.checked()
        head = sql.archive.head(table_id) if sql else None
        if head and (last := self.log.redis.last(EVENTS, table_id)) and not last.head.is_final:
            # Redis was restored to before the end, and the table's secret is public by now.
            self.archiver.remove_from_redis(table_id, None)
        if archive := self.log.archive_of(EVENTS, table_id):
            data = self.log.whole(table_id)
            archive.rewrite(data, self.tables.snapshots(table_id, data.entries))
            self.archiver.refile(table_id)
        else:
            self.derived.derive(table_id)

    def catch_up(self) -> None:
        """Derive everything again, once, after an upgrade or when a database is first used."""
        version = f"{VERSION} {self.database.checked() and self.database.database_id}"
        if self.indexes.version() == version:
            return
        for table_id in sorted(self.log.table_ids(), key=self.archiver.last_moment):
            try:
                with suppress(RefusedError):  # It has left Redis in the meantime.
                    self.derived.derive(table_id)
            except CorruptTableError as corruption:
                self.indexes.set_aside(corruption)
        self.indexes.set_version(version)
