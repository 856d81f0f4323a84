"""Remaking all that is derived, from the histories of tables, clubs and tournaments."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from domain.table.view import summary
from service import logs
from service.clock import yielding
from service.commands.club_upkeep import ClubUpkeep
from service.commands.players import Accounts
from service.errors import CorruptStreamError, CorruptTableError, RefusedError, TableDeletedError
from service.players.profiles import Profiles
from service.projections.archiving import Archiver
from service.projections.ratings import Ratings
from service.projections.tables import TableProjection
from service.queries.facets import position_of
from service.store.entries import EVENTS
from service.store.pairing import Pairing
from service.store.redis.indexes import Indexes
from service.store.redis.keys import is_table_id
from service.store.redis.pruning import Pruning
from service.store.redis.rebuild_lease import RebuildLease
from service.store.tables import Tables
from service.store.tiered_log import TieredLog

# Raise this when what is derived from a table changes, and workers will make it anew.
VERSION = 4


@dataclass
class Rebuilder:
    database: Pairing
    log: TieredLog
    tables: Tables
    indexes: Indexes
    profiles: Profiles
    accounts: Accounts
    derived: TableProjection
    archiver: Archiver
    ratings: Ratings
    pruning: Pruning
    rebuild_lease: RebuildLease
    club_upkeep: ClubUpkeep

    def rebuild(self) -> Iterator[str | CorruptTableError | CorruptStreamError]:
        """Remake what is derived, in place. Yields each table's id, and each fault."""
        positions: dict[str, str] = {}
        unreadable = set()
        with self.rebuild_lease.held():
            self.pruning.delete_wrong_types()
            if sql := self.database.checked():
                self.accounts.recover_from_copies()
            self.profiles.copies.mend(sql.players.read if sql else lambda _: ())
            for table_id in yielding(self._live_tables_first()):
                try:
                    self._rebuild_table(table_id, positions)
                except CorruptTableError as corruption:
                    self.indexes.set_aside(corruption)
                    self.indexes.unlist(table_id)
                    unreadable.add(table_id)
                    yield corruption
                except TableDeletedError:
                    self.archiver.remove_from_redis(table_id, None)
                else:
                    yield table_id
            self.pruning.prune(positions, unreadable)
            if sql:
                yield from self.club_upkeep.rebuild()
                sql.statistics.recount()
                self.ratings.rebuild()

    def finish_interrupted(self) -> None:
        """Run a rebuild again if its process has died."""
        if self.rebuild_lease.take_if_stale():
            logs.warning("A rebuild was interrupted, and is being run again")
            logs.info("The rebuild has finished", tables=sum(1 for _ in self.rebuild()))

    def _live_tables_first(self) -> Iterator[str]:
        live = set()
        for table_id in filter(is_table_id, set(self.log.redis.table_ids())):
            if self._is_live(table_id):
                live.add(table_id)
                yield table_id
        yield from (each for each in self.log.table_ids() if each not in live)

    def _is_live(self, table_id: str) -> bool:
        with suppress(CorruptTableError):
            last = self.log.redis.last(EVENTS, table_id)
            return bool(last and not last.head.is_final)
        return False

    def _rebuild_table(self, table_id: str, positions: dict[str, str]) -> None:
        sql = self.database.checked()
        if sql and sql.archive.head(table_id) and self._is_live(table_id):
            # Redis was restored to before the end, and the table's secret is public by now.
            self.archiver.remove_from_redis(table_id, None)
        if archive := self.log.archive_of(EVENTS, table_id):
            data = self.log.whole(table_id)
            archive.rewrite(data, self.tables.snapshots(table_id, data.entries))
            self.archiver.refile(table_id)
        else:
            positions[table_id] = position_of(summary(self.derived.remake(table_id)))
        self.indexes.clear_set_aside(table_id)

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
