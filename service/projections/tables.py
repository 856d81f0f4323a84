"""What Redis derives from a table. All of it is safe to write late or twice."""

from dataclasses import dataclass

from domain.disputes.effects import corrected
from domain.disputes.state import Docket
from domain.table import agenda
from domain.table.state import Table
from domain.table.view import summary
from service.queries.facets import facets_of, position_of
from service.settings import DAY, Settings
from service.store.entries import EVENTS
from service.store.notes import Notes, TableNotes
from service.store.redis.archiving import Archiving
from service.store.redis.bot_tables import BotTables
from service.store.redis.checkpoints import Checkpoints
from service.store.redis.indexes import Indexes
from service.store.redis.streams import Streams
from service.store.repository import checkpoints_by, until_done
from service.store.tables import Tables

# A tournament closes its own tables when check-in ends, which is always sooner than this.
MATCH_WAITS_SECONDS = 8 * DAY


@dataclass
class TableProjection:
    settings: Settings
    streams: Streams
    tables: Tables
    notes: Notes
    checkpoints: Checkpoints
    indexes: Indexes
    bot_tables: BotTables
    archiving: Archiving

    def write(
        self, table: Table, notes: TableNotes, due: int | None, *, overwrites: bool = False
    ) -> bool:
        """`due` is when the table next needs a worker, if nothing else happens first.

        With `overwrites`, trust nothing that is there, and return False if the table has changed.
        """
        listed = corrected(summary(table), table, notes)
        is_current = self.indexes.record(
            table.id,
            table.seq,
            due=due,
            position=position_of(listed),
            facets=facets_of(listed, is_listed=table.charter.listed),
            summary=listed.model_dump_json().encode(),
            players=filter(None, (seat.player or seat.reserved for seat in table.seats)),
            notes_read=notes.count if overwrites else None,
        )
        if (wanted := checkpoints_by(table.seq)) and self.checkpoints.count(table.id) < wanted:
            self.tables.write_checkpoints(table.id)
        if notes.count or overwrites:
            self.indexes.mark_disputed(table.id, notes.count, bool(notes.awaiting_ruling))
        if table.closing and all(seat.is_original_bot for seat in table.seats):
            self.bot_tables.remove(table.id)
        # This comes last, so that the archiver clears whatever was written after a table left.
        if table.closing and self.settings.database_url:
            self.archiving.schedule(table.id, table.last_at, only_sooner=True)
        return is_current

    def derive(self, table_id: str) -> None:
        """Make all that is derived from one table. A worker takes it from there if it is live."""
        stored = self.tables.load(table_id, checkpointing=True)
        if stored.secrets.keys_so_far:
            self.streams.index_keys(EVENTS, table_id)
        self._write_as_stored(stored.table, overwrites=False)

    def remake(self, table_id: str) -> Table:
        """Overwrite all that is derived from one table, from its first event on."""
        # Play goes on without these two, which are remade on the spot when they are missing.
        self.checkpoints.discard(table_id)
        self.streams.index_keys(EVENTS, table_id)
        self.tables.forget(table_id)
        self.notes.forget(table_id)

        def attempt(_: int) -> Table | None:
            table = self.tables.load(table_id, checkpointing=True).table
            return table if self._write_as_stored(table, overwrites=True) else None

        return until_done(attempt)

    def _write_as_stored(self, table: Table, *, overwrites: bool) -> bool:
        notes = self.notes.load(table.id)
        due = min(due_times(table, notes, self.settings), default=None)
        return self.write(table, notes, due, overwrites=overwrites)


def abandon_at(table: Table, settings: Settings) -> int:
    if table.status == "waiting":
        least = MATCH_WAITS_SECONDS if table.charter.tournament else 0
        return table.created_at + round(max(settings.waiting_seconds, least) * 1000)
    return table.last_at + round(settings.idle_seconds * 1000)


def due_times(table: Table, docket: Docket, settings: Settings, downtime: int = 0) -> list[int]:
    """List every moment at which the table needs a worker, if nothing happens first."""
    times = [table.last_at] if docket.awaiting_finding else []
    if table.closing:
        return times
    times.append(abandon_at(table, settings) + downtime)
    if (deadline := agenda.deadline(table)) is not None:
        times.append(deadline)
    if agenda.bot_on_turn(table) is not None:
        times.append(agenda.bot_ready_at(table))
    if agenda.bots_with_any_time_actions(table):
        times.append(table.last_at)
    return times
