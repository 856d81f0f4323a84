"""The case file: a record with all that was said about it, signed. See docs/auditor/evidence.md."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from domain.language import Translator
from domain.model import Model, added
from domain.times import SignedStamp, stamp
from service.audit.disputes import Dispute, DisputeDesk, events_to_tell
from service.audit.records import CASE_FORMAT, CASE_VERSION, Document, Record
from service.audit.rulings import Closing, Look
from service.audit.stored_tables import Records
from service.clock import SteadyClock
from service.ops.long_work import LongWork
from service.players.access import Access
from service.players.callers import Caller
from service.queries.views import Views
from service.store.notes import Notes
from service.store.redis.keyring import Keyring
from service.store.tables import Tables


class CommandSignature(Model):
    seq: int = Field(description="The command's first event.")
    after: int = Field(description="The event that it was signed for.")
    signature: str


class Case(Model):
    format: Literal["tapete-case"]
    version: Literal[2]
    table: str
    at: SignedStamp = Field(description="When it was made. A dispute or a ruling may come later.")
    record: Record
    signatures: list[CommandSignature]
    names: dict[str, str] = Field(description="From a player's id to its name.")
    disputes: list[Dispute]
    looks: list[Look]
    closing: Closing | None = added(None, "Present if an arbiter closed the table.")
    keys: list[str] = Field(description="The public keys that signed it and its evidence.")
    key_id: str
    signature: str


@dataclass
class Cases:
    clock: SteadyClock
    tables: Tables
    notes: Notes
    keyring: Keyring
    views: Views
    long_work: LongWork
    records: Records
    disputes: DisputeDesk

    def case_of(self, caller: Caller, table_id: str) -> Document | bytes:
        last, notes = self.records.closing_commit(caller, table_id), self.notes.load(table_id)
        translator = self.views.translator(Access(self.tables.load(table_id), caller))
        size, version = (
            last.seq + events_to_tell(notes),
            (last.hash, notes.count, *self.views.arbiters_in(notes).items()),
        )
        return self.long_work.on_table(
            caller.address, size, version, self._case, table_id, translator
        )

    def _case(self, table_id: str, translator: Translator) -> Document:
        notes, found = self.notes.load(table_id), self.records.ended_record(table_id)
        anyone = Access(self.tables.load(table_id), Caller(language=translator.language))
        told, signer = self.disputes.tell_all(anyone, notes), self.keyring.signer
        evidence = (e for each in notes.opened for e in each.evidence)
        used = {signer.public.id, *(each.key_id for each in evidence)}
        case = {
            "format": CASE_FORMAT,
            "version": CASE_VERSION,
            "table": table_id,
            "at": stamp(self.clock.now()),
            "record": found.record,
            "signatures": [
                {"seq": seq, "after": each.seq, "signature": each.digits}
                for seq, each in found.signatures.items()
            ],
            "names": self.records.names_in(found.record, notes, anyone.stored),
            **told.model_dump(mode="json"),
            "keys": [key.public_key for key in self.keyring.public_keys() if key.id in used],
            "key_id": signer.public.id,
        }
        return case | {"signature": signer.sign("case", case, CASE_VERSION)}
