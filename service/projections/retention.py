"""Deleting tables for good."""

from contextlib import suppress

from service import logs
from service.errors import CorruptTableError, RefusedError
from service.projections.archiving import archive_table, remove_from_redis
from service.settings import DAY
from service.store.notes import DisputeRuled, unanswered
from service.wiring import Service

BATCH = 100


def delete_ended(service: Service, table_id: str) -> None:
    """The database first: if this dies half way, the archiver finds the table deleted there."""
    with suppress(CorruptTableError):
        archive_table(service, table_id)  # So that the log has its result.
    service.archiving.schedule(table_id, service.now() + 1000)
    service.sql().archive.delete(table_id)
    remove_from_redis(service, table_id, None)
    logs.info("A table was deleted", table=table_id)


def delete_expired(service: Service) -> None:
    settings = service.settings
    if settings.keep_days is None:
        return
    before = service.now() - round(settings.keep_days * DAY * 1000)
    has_webhook = settings.webhook_url is not None
    for table_id in service.sql().archive.expired(before, BATCH, delivered_only=has_webhook):
        # A dispute may have been opened since the database last heard from Redis.
        with suppress(CorruptTableError, RefusedError):
            if unanswered(service.reader.notes(table_id), DisputeRuled):
                continue
        delete_ended(service, table_id)
