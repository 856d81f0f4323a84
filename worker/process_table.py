"""All that a worker does for one table that has changed or fallen due."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.table import agenda
from domain.table.state import Table
from service import logs
from service.clock import SteadyClock
from service.commands.disputes import Arbitration
from service.commands.shut_out_seats import ShutOutSeats
from service.errors import REDIS_ERRORS, CorruptTableError, RefusedError
from service.projections.tables import TableProjection, due_times
from service.settings import Settings
from service.store.notes import Notes
from service.store.redis.archiving import Archiving
from service.store.redis.changes import Change
from service.store.redis.indexes import Indexes
from service.store.redis.queues import Queues
from service.store.tables import Tables
from worker import jobs
from worker.clocks import Clocks

# How soon a table is looked at again when what was due has been handed on, and may be lost.
RETRY_MS = 3000
# A deadline that awaits the API's next heartbeat is looked at again sooner.
CLOCK_RETRY_MS = 250
# A table where no person plays waits longer, since hundreds of them may be in the queue.
UNATTENDED_RETRY_MS = 30_000


@dataclass
class TableWorker:
    settings: Settings
    clock: SteadyClock
    tables: Tables
    notes: Notes
    indexes: Indexes
    archiving: Archiving
    queues: Queues
    arbitration: Arbitration
    shut_out_seats: ShutOutSeats
    derived: TableProjection
    clocks: Clocks

    def __post_init__(self) -> None:
        self.note_outage()

    def note_outage(self) -> None:
        """A deadline that passed before this worker was last up is extended, not enforced."""
        self._up_since = self.clock.now()

    def claim_due(self, shards: Sequence[str]) -> list[str]:
        now = self.clock.now()
        return self.indexes.claim_due(now, now + RETRY_MS, shards)

    def process_changes(self, changes: Sequence[Change]) -> None:
        self.process([*dict.fromkeys(each.table_id for each in changes)])

    def process(self, table_ids: Sequence[str]) -> None:
        for table_id in table_ids:
            self._isolate_errors(table_id)

    def _isolate_errors(self, table_id: str) -> None:
        """A fault in one table is reported and holds up no other. An outage is raised."""
        try:
            self._process(table_id)
        except REDIS_ERRORS:
            raise
        except CorruptTableError as corruption:
            self.indexes.set_aside(corruption)
        except RefusedError:
            if self.settings.database_url:  # The archiver knows whether it has moved or is lost.
                self.archiving.schedule(table_id, 0)
            else:
                self.indexes.set_aside(CorruptTableError(table_id, "its stream is missing"))
        except Exception as error:
            logs.fault("A table could not be attended to", error, table=table_id)
            self.indexes.put_off(table_id, self.clock.now() + RETRY_MS)

    def _process(self, table_id: str) -> None:
        stored = self.tables.load(table_id, checkpointing=True)
        notes = self.notes.load(table_id)
        stored, now = self.arbitration.carry_out(stored, notes), self.clock.now()
        stored = self.clocks.enforce(stored, now, self._up_since)
        table = stored.table
        # The command just folded may bear a later time than this worker's clock.
        now = max(now, table.last_at)
        is_just_late = 0 <= now - (agenda.deadline(table) or 0) < RETRY_MS
        retry_ms = RETRY_MS if jobs.has_people(table) else UNATTENDED_RETRY_MS
        retry_at = now + (CLOCK_RETRY_MS if is_just_late else retry_ms)
        dues = due_times(table, notes, self.settings, self.clocks.downtime(table, now))
        times = (due if due > now else retry_at for due in dues)
        try:
            self._wake_bots(table, self.clock.now())
            if notes.awaiting_finding:
                jobs.queue_findings(self.queues, table_id, notes.count)
        finally:
            # This comes last, since someone may await a bot. It runs even if the queue is down.
            self.derived.write(table, notes, min(times, default=None))
        self.shut_out_seats.vacate_at(table)

    def _wake_bots(self, table: Table, now: int) -> None:
        on_turn = agenda.bot_on_turn(table) if agenda.is_bot_ready(table, now) else None
        for seat in agenda.bots_with_any_time_actions(table):
            if seat != on_turn:
                jobs.queue_bot(self.queues, table, seat, on_turn=False)
        if on_turn is not None:
            jobs.queue_bot(self.queues, table, on_turn, on_turn=True)
