"""Remaking all that is derived, from the tables' events and notes."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from service.errors import CorruptTableError, Gone, RefusedError
from service.ops.health import set_aside
from service.projections.archiving import refile, remove_from_redis
from service.projections.handlers import TableChange, project
from service.projections.ratings import rebuild_ratings
from service.projections.schedule import due_times
from service.wiring import Service

# Raise this when what is derived from a table changes, and workers will make it anew.
VERSION = 2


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
    service.profiles.copies.clear()
    for table_id in service.reader.table_ids():
        try:
            _rebuild_table(service, table_id)
        except CorruptTableError as corruption:
            set_aside(service, corruption)
            yield corruption
        except RefusedError as refused:
            if refused.refusal.rule is not Gone.TABLE_DELETED:
                raise
            remove_from_redis(service, table_id, None)
        else:
            yield table_id
    if service.pairing.checked():
        rebuild_ratings(service)


def _rebuild_table(service: Service, table_id: str) -> None:
    sql = service.pairing.checked()
    head = sql.archive.head(table_id) if sql else None
    if head and (last := service.streams.last(table_id)) and not last.closes_table:
        # Redis was restored to before the end, and the table's secret is public by now.
        remove_from_redis(service, table_id, None)
    if archive := service.reader.archive_of(table_id):
        data = service.reader.whole(table_id)
        archive.rewrite(data, service.tables.snapshots(table_id, data.entries))
        refile(service, table_id)
    else:
        derive(service, table_id)


def catch_up(service: Service) -> None:
    """Derive everything again, once, after an upgrade or when a database is first used."""
    version = f"{VERSION} {service.pairing.checked() and service.pairing.database_id}"
    if service.indexes.version() == version:
        return
    live = service.without_archive()
    # Oldest first, which is the order that the results log should have.
    for table_id in sorted(live.reader.table_ids(), key=partial(last_moment, live)):
        try:
            with suppress(RefusedError):  # It has left Redis in the meantime.
                derive(live, table_id)
        except CorruptTableError as corruption:
            set_aside(service, corruption)
    service.indexes.set_version(version)


def last_moment(service: Service, table_id: str) -> int:
    with suppress(CorruptTableError):
        if last := service.streams.last(table_id):
            return last.hashed.at
    return 0
