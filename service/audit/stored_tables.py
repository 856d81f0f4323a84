"""The records and audits of the tables that this server holds, and of those posted to it."""

from dataclasses import dataclass

from domain.disputes.state import Docket
from domain.language import Language
from domain.table.chain import HashedCommit
from domain.table.events import SeatTaken, TableClosed
from service.audit.inputs import Evidence, read_evidence, refuse_too_many_values
from service.audit.records import Document, document_of
from service.audit.report import Report, audit
from service.clock import yielding
from service.errors import DECODING_ERRORS, Conflict, CorruptTableError, NotFound, RefusedError
from service.ops.long_work import LongWork
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.signing import SeatSignature
from service.store.entries import EVENTS, Entry
from service.store.folding import StoredTable
from service.store.notes import Notes
from service.store.tables import Tables
from service.store.tiered_log import TieredLog


@dataclass(frozen=True, repr=False)
class StoredRecord:
    record: Document
    # The secret, for as long as the record does not reveal it.
    live_secret: bytes | None
    signatures: dict[int, SeatSignature]


@dataclass
class Records:
    log: TieredLog
    tables: Tables
    notes: Notes
    profiles: Profiles
    policy: Policy
    long_work: LongWork

    def stored_record(self, table_id: str) -> StoredRecord:
        entries = list(yielding(self.log.read(EVENTS, table_id)))
        if not entries:
            raise RefusedError(NotFound.NO_SUCH_TABLE(id=table_id))
        try:
            record = document_of(table_id, yielding(entries))
            # An ended table that has lost its seal must fail its audit, not pass as a live one.
            has_ended = record["events"][-1]["type"] == TableClosed.type
            secret = None if has_ended else bytes.fromhex(entries[0].private["secret"])
            signed = (each for each in entries if "signature" in each.private)
            signatures = {each.hashed.first_seq: _signature_of(each) for each in signed}
            return StoredRecord(record, secret, signatures)
        except DECODING_ERRORS as error:
            raise CorruptTableError(table_id, "its entries are malformed") from error

    def evidence_of(self, found: StoredRecord, docket: Docket) -> Evidence:
        names = self.names_in(found.record, docket)
        return Evidence(found.record, signatures=found.signatures, docket=docket, names=names)

    def names_in(
        self, record: Document, docket: Docket, at: StoredTable | None = None
    ) -> dict[str, str]:
        """Table `at` caches them, so that all that is worded with it agrees."""
        joins = (each["data"] for each in record["events"] if each["type"] == SeatTaken.type)
        return self.profiles.names([*(each.get("player") for each in joins), *docket.arbiters], at)

    def record_of(self, caller: Caller, table_id: str) -> Document | bytes:
        last = self.closing_commit(caller, table_id)
        return self.long_work.on_table(caller.address, last.seq, last.hash, self._record, table_id)

    def audit_table(self, caller: Caller, table_id: str) -> Report | bytes:
        last = self._last_commit(caller, table_id)
        version = last.hash, self.notes.load(table_id).count
        return self.long_work.on_table(
            caller.address, last.seq, version, self._audit, table_id, caller.language
        )

    def audit_posted(self, caller: Caller, raw: bytes) -> Report | bytes:
        refuse_too_many_values(raw)
        return self.long_work.on_document(_audit_posted, raw, caller.language)

    def closing_commit(self, caller: Caller, table_id: str) -> HashedCommit:
        last = self._last_commit(caller, table_id)
        if last.written[-1][0] != TableClosed.type:
            raise RefusedError(Conflict.NOT_ENDED())
        return last

    def ended_record(self, table_id: str) -> StoredRecord:
        found = self.stored_record(table_id)
        if found.live_secret:  # Redis has been restored to an earlier state in the meantime.
            raise RefusedError(Conflict.NOT_ENDED())
        return found

    def _last_commit(self, caller: Caller, table_id: str) -> HashedCommit:
        """Read it without a fold, since damage that stops a fold must reach the audit."""
        if (last := self.log.last(EVENTS, table_id)) is None:
            raise RefusedError(NotFound.NO_SUCH_TABLE(id=table_id))
        # Only a private table needs folding, to tell who the caller is there.
        first = next(self.log.read(EVENTS, table_id, 1, 1), last)
        if "private" in first.hashed.written[0][2]:
            self.policy.access_ignoring_unknown_token(self.tables.load(table_id), caller)
        return last.hashed

    def _record(self, table_id: str) -> Document:
        return self.ended_record(table_id).record

    def _audit(self, table_id: str, language: Language) -> Report:
        notes, found = self.notes.load(table_id), self.stored_record(table_id)
        return audit(self.evidence_of(found, notes), language, found.live_secret)


def _signature_of(entry: Entry) -> SeatSignature:
    private = entry.private
    return SeatSignature(
        private.get("signed_seq", entry.hashed.first_seq - 1), private["signature"]
    )


def _audit_posted(raw: bytes, language: Language) -> Report:
    return audit(read_evidence(raw), language)
