"""The records and audits of the tables that this server holds."""

from dataclasses import dataclass
from itertools import chain

from domain.table.events import TableClosed
from service.access import Caller
from service.audit.inputs import Evidence
from service.audit.report import Report, audit
from service.clock import politely
from service.core import Service
from service.errors import DAMAGE, Conflict, CorruptTableError, NotFound, RefusedError
from service.records import Document, document_of
from service.store import keys


@dataclass(frozen=True, repr=False)
class Stored:
    record: Document
    # The secret, for as long as the record does not reveal it.
    live_secret: bytes | None


def stored(service: Service, table_id: str) -> Stored:
    entries = politely(service.streams.read(table_id) if keys.is_table_id(table_id) else ())
    if (first := next(entries, None)) is None:
        raise RefusedError(NotFound.NO_SUCH_TABLE(id=table_id))
    try:
        record = document_of(table_id, chain([first], entries))
        # An ended table that has lost its seal must fail its audit, not pass as a live one.
        has_ended = record["events"][-1]["type"] == TableClosed.type
        return Stored(record, None if has_ended else bytes.fromhex(first.private["secret"]))
    except DAMAGE as error:
        raise CorruptTableError(table_id, "its entries are malformed") from error


def record_of(service: Service, table_id: str) -> Document:
    found = stored(service, table_id)
    if found.live_secret:
        raise RefusedError(Conflict.NOT_ENDED())
    return found.record


def audit_table(service: Service, caller: Caller, table_id: str) -> Report:
    found = stored(service, table_id)
    return audit(Evidence(found.record), caller.language, found.live_secret)
