"""An import in two phases, since an export gives its results before their tables.

The first phase checks every table and stages it on disk. The second logs the results of those
that passed, in the export's order, which decides the ratings, and then writes the tables and
the unfinished tournaments.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from service.commands.club_upkeep import ClubUpkeep
from service.store.entries import ResultRow
from service.store.folding import StoredTable, restore, snapshot
from service.store.tiered_log import TieredLog
from service.transfer.importing import Importer, LiveTables, Outcome, Refused
from service.transfer.lines import DatabaseLine, ExportedTable, StreamLine
from service.transfer.spool import Spool
from service.transfer.streams import StreamImporter


@dataclass(slots=True)
class _Staged:
    data_at: int
    snapshot_at: int
    has_ended: bool
    # A table that is here already is merged before its result is logged, with this outcome.
    merged: Outcome | Refused | None = None


@dataclass
class StagedImport:
    log: TieredLog
    importer: Importer
    club_upkeep: ClubUpkeep
    live: LiveTables

    def __post_init__(self) -> None:
        self.staged: dict[str, _Staged] = {}
        self._deleted: dict[str, DatabaseLine] = {}
        self._tables, self._folded = Spool[ExportedTable](), Spool[bytes]()
        self._results = Spool[ResultRow]()
        self._streams, self._tournaments = StreamImporter(self.club_upkeep), Spool[StreamLine]()
        self.stream_outcomes: list[Outcome | Refused] = []

    def stage_table(self, incoming: ExportedTable) -> Refused | None:
        # Spool it first, since the check caches decoded events in its entries.
        data_at = self._tables.add(incoming)
        stored = self.importer.check(incoming, self.live)
        if isinstance(stored, Refused):
            return stored
        if any(each.seat >= len(stored.table.seats) for each in incoming.chat):
            return Refused(f"Table {incoming.table_id} has chat from a seat that it lacks")
        snapshot_at, has_ended = self._folded.add(snapshot(stored)), bool(stored.table.closing)
        self.staged[incoming.table_id] = _Staged(data_at, snapshot_at, has_ended)
        return None

    def stage_database_line(self, line: DatabaseLine) -> None:
        """A player depends on no table, and so is written at once."""
        if line.result:
            self._results.add(line.result)
        elif line.deleted:
            self._deleted[line.deleted] = line
        else:
            self.importer.import_database_line(line)

    def stage_stream(self, line: StreamLine) -> None:
        """Write it now if it can be, before a worker answers the export's erasures by itself."""
        if self._streams.needs_tables(line):
            self._tournaments.add(line)
        else:
            self.stream_outcomes.append(self._streams.merge(line))

    def write(self) -> Iterator[Outcome | Refused]:
        """Yield each staged table's outcome."""
        for row in filter(self._is_accepted, self._results):
            self.importer.import_database_line(DatabaseLine(result=row))
        for line in self._deleted.values():
            self.importer.import_database_line(line)
        for staged in self.staged.values():
            incoming, stored = self._read(staged)
            outcome = self.importer.import_checked(incoming, stored, self.live)
            if not isinstance(outcome, Refused):
                outcome = self.importer.import_chat(incoming, staged.merged or outcome)
            yield outcome
        self.stream_outcomes += map(self._streams.merge, self._tournaments)

    def close(self) -> None:
        for spool in (self._tables, self._folded, self._results, self._tournaments):
            spool.close()

    def _is_accepted(self, row: ResultRow) -> bool:
        table_id, staged = row.table_id, self.staged.get(row.table_id)
        is_here = self.log.first_existing([table_id])
        if staged is None:
            return table_id in self._deleted and not is_here
        if not staged.has_ended:
            return False
        if is_here and not staged.merged:
            # A move could be made here at any moment, so only the write shows that it agrees.
            staged.merged = self.importer.merge(*self._read(staged), self.live)
        # A table that is ahead here, or deleted, takes no result from the export.
        return staged.merged != "ahead" and not isinstance(staged.merged, Refused)

    def _read(self, staged: _Staged) -> tuple[ExportedTable, StoredTable]:
        return self._tables.at(staged.data_at), restore(self._folded.at(staged.snapshot_at))
