"""Remaking all that is derived, from the tables' events and notes."""

from collections.abc import Iterator

from service.errors import CorruptTableError
from service.ops.health import set_aside
from service.projections.handlers import TableChange, project
from service.projections.schedule import due_times
from service.wiring import Service


def derive(service: Service, table_id: str) -> None:
    """Make all that is derived from one table. A worker takes it from there if it is live."""
    stored = service.tables.load(table_id, checkpointing=True)
    if stored.secrets.keys_so_far:
        service.streams.index_keys(table_id)
    written = service.reader.notes(table_id)
    due = min(due_times(stored.table, written, service.settings), default=None)
    project(service, TableChange(stored, written, due))


def rebuild(service: Service) -> Iterator[str | CorruptTableError]:
    """Delete what is derived and remake it. Yields each table's id, or what is wrong with it."""
    service.indexes.clear()
    for table_id in service.reader.table_ids():
        try:
            derive(service, table_id)
        except CorruptTableError as corruption:
            set_aside(service, corruption)
            yield corruption
        else:
            yield table_id
