"""Moving ended tables from Redis to the database. Any step may die, or run twice.

A table is copied as soon as it ends, with its result. When its time in Redis is up, the copy is
read back and checked, and Redis's is deleted unless a note has arrived meanwhile.
"""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import ValidationError

from domain.table.chain import GENESIS
from domain.table.view import Summary, summary
from domain.times import moment
from service.clock import yielding
from service.errors import DECODING_ERRORS, CorruptTableError, Gone, RefusedError
from service.queries.corrections import corrected
from service.queries.facets import facets_of, position_of
from service.queries.results import results_of
from service.store.entries import EndedTable, TableData
from service.store.folding import StoredTable
from service.store.notes import NOTE, DisputeRuled, FindingAttached, Note, unanswered
from service.store.tables import checkpoints_by
from service.wiring import Service

# How soon a table is looked at again when what was due has been handed on, and may be lost.
RETRY_MS = 3000


def archive_table(service: Service, table_id: str) -> None:
    try:
        _archive(service, table_id)
    except RefusedError as refused:
        if refused.refusal.rule is not Gone.TABLE_DELETED:
            raise
        remove_from_redis(service, table_id, None)


def _archive(service: Service, table_id: str) -> None:
    archive = service.sql().archive
    if not service.streams.exists(table_id):
        if archive.head(table_id) is None:
            raise CorruptTableError(table_id, "its stream is missing")
        remove_from_redis(service, table_id, ("", 0))
        return
    stored = service.tables.load(table_id)
    if not stored.table.closing:  # Redis may have gone back to before the end.
        service.archiving.unschedule(table_id)
        return
    data = service.reader.whole(table_id)
    if data.entries[-1].hashed.hash != stored.hash or not _is_replicated(service, data):
        return
    snapshots = service.checkpoints.by_seq(table_id) if checkpoints_by(stored.table.seq) else {}
    if not archive.add(data, ended_table(stored, _parsed(data), due=None), snapshots):
        raise CorruptTableError(table_id, "the database has another history for it")
    leaves_at = stored.table.last_at + round(service.settings.archive_after_seconds * 1000)
    if unanswered(_parsed(data), FindingAttached):
        leaves_at = max(leaves_at, service.now() + RETRY_MS)
    if service.now() < leaves_at:
        service.archiving.schedule(table_id, leaves_at)
        # A note that came while this ran found the table due already, and left it so.
        if len(service.reader.notes(table_id)) != len(data.notes):
            service.archiving.schedule(table_id, 0)
    else:
        _move(service, stored, data, snapshots)


def _move(
    service: Service, stored: StoredTable, data: TableData, snapshots: dict[int, bytes]
) -> None:
    table_id, archive = data.table_id, service.sql().archive
    _check_chain(data, stored.secret)
    if not _is_copied(service, data):
        archive.rewrite(data, snapshots)
        if not _is_copied(service, data):
            raise CorruptTableError(table_id, "the database does not give back what it was given")
    service.archiving.remove(
        table_id, position_of(summary(stored.table)), (stored.hash, len(data.notes))
    )


def ended_table(stored: StoredTable, notes: Sequence[Note], due: int | None) -> EndedTable:
    table = stored.table
    listed = corrected(summary(table), table, notes)
    return EndedTable(
        id=table.id,
        created_at=table.created_at,
        ended_at=table.last_at,
        hash=stored.hash,
        is_listed=table.charter.listed,
        summary=listed.model_dump_json(),
        facets=facets_of(listed, is_listed=table.charter.listed),
        is_rated=table.charter.rated,
        results=[each.model_dump_json() for each in results_of(table, notes)],
        disputed_at=next((moment(each.at) for each in unanswered(notes, DisputeRuled)), None),
        due=due,
    )


def refile(service: Service, table_id: str) -> Sequence[Note]:
    """Bring what the database derives from an archived table up to date with its notes."""
    notes, stored = service.reader.notes(table_id), service.tables.load(table_id)
    due = service.now() + RETRY_MS if unanswered(notes, FindingAttached) else None
    service.sql().archive.refile(ended_table(stored, notes, due), len(notes))
    return notes


def remove_from_redis(service: Service, table_id: str, expected: tuple[str, int] | None) -> None:
    """For a table that may be unreadable or gone, and is known only by its place in the list."""
    position, (listed,) = "", service.indexes.summaries([table_id])
    with suppress(ValidationError):
        position = position_of(Summary.model_validate_json(listed or ""))
    service.archiving.remove(table_id, position, expected)
    service.bot_tables.remove(table_id)


def _is_replicated(service: Service, data: TableData) -> bool:
    """What a failover could undo must not be remembered."""
    service.redis_client.wait_for_replicas()
    return not service.redis_client.wait_replicas or service.reader.whole(data.table_id) == data


def _parsed(data: TableData) -> list[Note]:
    try:
        return [NOTE.validate_json(note) for note in data.notes]
    except ValidationError as error:
        raise CorruptTableError(data.table_id, "one of its notes is malformed") from error


def _check_chain(data: TableData, secret: bytes) -> None:
    previous = GENESIS
    for entry in yielding(data.entries):
        with suppress(*DECODING_ERRORS):
            if entry.hashed.expected_hashes(previous, secret) == list(entry.hashed.hashes):
                previous = entry.hashed.hash
                continue
        raise CorruptTableError(data.table_id, f"entry {entry.hashed.seq} has the wrong hashes")


def _is_copied(service: Service, data: TableData) -> bool:
    archive = service.sql().archive
    with suppress(CorruptTableError):
        has_notes = archive.notes(data.table_id)[: len(data.notes)] == list(data.notes)
        return has_notes and list(yielding(archive.entries(data.table_id))) == list(data.entries)
    return False
