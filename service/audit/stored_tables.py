"""The records and audits of the tables that this server holds."""

from dataclasses import dataclass
from itertools import chain

from domain.table.events import TableClosed
from service.audit.inputs import Evidence
from service.audit.records import Document, document_of
from service.audit.report import Report, audit
from service.clock import yielding
from service.errors import DECODING_ERRORS, Conflict, CorruptTableError, NotFound, RefusedError
from service.players.callers import Caller
from service.wiring import Service


@dataclass(frozen=True, repr=False)
class StoredRecord:
    record: Document
    # The secret, for as long as the record does not reveal it.
    live_secret: bytes | None


def stored_record(service: Service, table_id: str) -> StoredRecord:
    entries = yielding(service.reader.entries(table_id))
    if (first := next(entries, None)) is None:
        raise RefusedError(NotFound.NO_SUCH_TABLE(id=table_id))
    try:
        record = document_of(table_id, chain([first], entries))
        # An ended table that has lost its seal must fail its audit, not pass as a live one.
        has_ended = record["events"][-1]["type"] == TableClosed.type
        return StoredRecord(record, None if has_ended else bytes.fromhex(first.private["secret"]))
    except DECODING_ERRORS as error:
        raise CorruptTableError(table_id, "its entries are malformed") from error


def record_of(service: Service, table_id: str) -> Document:
    found = stored_record(service, table_id)
    if found.live_secret:
        raise RefusedError(Conflict.NOT_ENDED())
    return found.record


def audit_table(service: Service, caller: Caller, table_id: str) -> Report:
    found = stored_record(service, table_id)
    return audit(Evidence(found.record), caller.language, found.live_secret)
