"""All that a worker does for one table that has changed or fallen due."""

from domain.table import agenda
from domain.table.state import Table
from service import logs
from service.commands.arbitration import carry_out
from service.errors import REDIS_ERRORS, CorruptTableError, RefusedError
from service.ops.health import set_aside
from service.projections.handlers import TableChange, project
from service.projections.schedule import due_times
from service.store import notes
from service.wiring import Service
from worker import clocks, jobs

# How soon a table is looked at again when what was due has been handed on, and may be lost.
RETRY_MS = 3000
# The same, for a deadline that awaits the API's next heartbeat.
CLOCK_RETRY_MS = 250
# The same, where no person plays. Hundreds of such tables may be waiting in the queue.
UNATTENDED_RETRY_MS = 30_000


def process_table(service: Service, table_id: str, worker_since: int) -> None:
    """A fault in one table is reported and holds up no other. An outage is raised."""
    try:
        _process(service, table_id, worker_since)
    except REDIS_ERRORS:
        raise
    except CorruptTableError as corruption:
        set_aside(service, corruption)
    except RefusedError:
        if service.settings.database_url:  # The archiver knows whether it has moved or is lost.
            service.archiving.schedule(table_id, 0)
        else:
            set_aside(service, CorruptTableError(table_id, "its stream is missing"))
    except Exception as error:
        logs.fault("A table could not be attended to", error, table=table_id)
        service.indexes.put_off(table_id, service.now() + RETRY_MS)


def _process(service: Service, table_id: str, worker_since: int) -> None:
    stored = service.tables.load(table_id, checkpointing=True)
    written = service.reader.notes(table_id)
    stored, now = carry_out(service, stored, written), service.now()
    stored = clocks.enforce(service, stored, now, worker_since)
    table = stored.table
    # The command just folded may bear a later time than this worker's clock.
    now = max(now, table.last_at)
    is_just_late = 0 <= now - (agenda.deadline(table) or 0) < RETRY_MS
    retry_ms = RETRY_MS if jobs.has_people(table) else UNATTENDED_RETRY_MS
    retry_at = now + (CLOCK_RETRY_MS if is_just_late else retry_ms)
    dues = due_times(table, written, service.settings, clocks.reprieve(service, table, now))
    times = (due if due > now else retry_at for due in dues)
    try:
        _wake_bots(service, table, service.now())
        if notes.unanswered(written, notes.FindingAttached):
            jobs.queue_findings(service, table_id, len(written))
    finally:
        # Last, because someone may be waiting for a bot; and even if the queue cannot be reached.
        project(service, TableChange(stored, written, min(times, default=None)))


def _wake_bots(service: Service, table: Table, now: int) -> None:
    on_turn = agenda.bot_on_turn(table) if agenda.is_bot_ready(table, now) else None
    for seat in agenda.bots_with_asides(table):
        if seat != on_turn:
            jobs.queue_bot(service, table, seat, on_turn=False)
    if on_turn is not None:
        jobs.queue_bot(service, table, on_turn, on_turn=True)
