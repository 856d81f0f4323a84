"""All that is derived from a table's stream, and remaking it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from domain.table import agenda
from domain.table.state import Table
from domain.table.view import summary
from service import logs
from service.errors import REDIS_ERRORS, CorruptTableError
from service.queries.listings import facets_of, position_of
from service.settings import Settings
from service.store import notes
from service.store.folding import StoredTable
from service.store.notes import DisputeRuled, FindingAttached, Note
from service.store.tables import passes_checkpoint
from service.wiring import Service


def abandon_at(table: Table, settings: Settings) -> int:
    if table.status == "waiting":
        return table.created_at + round(settings.waiting_seconds * 1000)
    return table.last_at + round(settings.idle_seconds * 1000)


def due_times(table: Table, written: Sequence[Note], settings: Settings) -> list[int]:
    """Every moment at which the table needs a worker, if nothing else happens first."""
    times = [table.last_at] if notes.unanswered(written, FindingAttached) else []
    if table.closing:
        return times
    times.append(abandon_at(table, settings))
    if (deadline := agenda.deadline(table)) is not None:
        times.append(deadline)
    if agenda.bot_on_turn(table) is not None:
        times.append(agenda.bot_ready_at(table))
    if agenda.bots_with_asides(table):
        times.append(table.last_at)
    return times


def project(
    service: Service, stored: StoredTable, written: Sequence[Note], due: int | None
) -> None:
    """Safe to do late or twice."""
    table, listed = stored.table, summary(stored.table)
    recorded_before = service.indexes.record(
        table.id,
        table.seq,
        due=due,
        position=position_of(listed),
        facets=facets_of(listed) if table.charter.listed else (),
        summary=listed.model_dump_json().encode(),
    )
    if passes_checkpoint(recorded_before, table.seq):
        service.tables.complete_checkpoints(stored)
    if written:
        is_disputed = bool(notes.unanswered(written, DisputeRuled))
        service.indexes.mark_disputed(table.id, len(written), is_disputed=is_disputed)


def set_aside(service: Service, corruption: CorruptTableError) -> None:
    table_id, problem = corruption.table_id, corruption.problem
    with suppress(*REDIS_ERRORS):  # It will be found again, the next time that it is read.
        if service.indexes.set_aside(table_id, problem):
            logs.warning("A table was set aside", table=table_id, problem=problem)


def derive(service: Service, table_id: str) -> None:
    """Make all that is derived from one table. A worker takes it from there if it is live."""
    stored = service.tables.load(table_id, checkpointing=True)
    if stored.secrets.keys_so_far:
        service.streams.index_keys(table_id)
    written = notes.read(service, table_id)
    due = min(due_times(stored.table, written, service.settings), default=None)
    project(service, stored, written, due)


def rebuild(service: Service) -> Iterator[str | CorruptTableError]:
    """Delete what is derived and remake it. Yields each table's id, or what is wrong with it."""
    service.indexes.clear()
    for table_id in set(service.streams.table_ids()):
        try:
            derive(service, table_id)
        except CorruptTableError as corruption:
            set_aside(service, corruption)
            yield corruption
        else:
            yield table_id
