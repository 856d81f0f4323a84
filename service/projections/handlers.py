"""What is derived from a table. Each handler is safe to run late or twice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.table.view import summary
from service.queries.corrections import corrected
from service.queries.facets import facets_of, position_of
from service.store.folding import StoredTable
from service.store.notes import DisputeRuled, Note, unanswered
from service.wiring import Service


@dataclass(frozen=True)
class TableChange:
    stored: StoredTable
    notes: Sequence[Note]
    # When the table next needs a worker, if nothing else happens first.
    due: int | None


def record_listing(service: Service, change: TableChange) -> None:
    """With its place on the timetable, in one write."""
    table = change.stored.table
    listed = corrected(summary(table), table, change.notes)
    service.indexes.record(
        table.id,
        table.seq,
        due=change.due,
        position=position_of(listed),
        facets=facets_of(listed, is_listed=table.charter.listed),
        summary=listed.model_dump_json().encode(),
    )


def write_checkpoints(service: Service, change: TableChange) -> None:
    service.tables.complete_checkpoints(change.stored)


def mark_disputed(service: Service, change: TableChange) -> None:
    if change.notes:
        is_disputed = bool(unanswered(change.notes, DisputeRuled))
        table_id = change.stored.table.id
        service.indexes.mark_disputed(table_id, len(change.notes), is_disputed=is_disputed)


def release_bot_table(service: Service, change: TableChange) -> None:
    table = change.stored.table
    if table.closing and all(seat.is_bots_own for seat in table.seats):
        service.bot_tables.remove(table.id)


def queue_for_archive(service: Service, change: TableChange) -> None:
    """Last, so that the archiver clears away whatever the others write after a table has left."""
    table = change.stored.table
    if table.closing and service.settings.database_url:
        service.archiving.schedule(table.id, table.last_at, only_sooner=True)


HANDLERS: tuple[Callable[[Service, TableChange], None], ...] = (
    record_listing,
    write_checkpoints,
    mark_disputed,
    release_bot_table,
    queue_for_archive,
)


def project(service: Service, change: TableChange) -> None:
    for handler in HANDLERS:
        handler(service, change)
