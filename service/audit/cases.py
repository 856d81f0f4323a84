"""The case file: a record with all that was said about it, signed. See docs/auditor/evidence.md."""

from typing import Literal

from pydantic import Field

from domain.language import Translator
from domain.model import Model
from domain.times import Stamp, stamp
from service.audit.disputes import Dispute, Look, events_to_tell, naming, tell_disputes
from service.audit.records import CASE_FORMAT, Document, Record
from service.audit.stored_tables import closing_commit, ended_record
from service.ops import long_work
from service.players.callers import Caller
from service.players.policy import Access
from service.queries.catalogue import public_keys
from service.store.notes import DisputeOpened, of_kind
from service.wiring import Service


class CommandSignature(Model):
    seq: int = Field(description="The command's first event.")
    signature: str


class Case(Model):
    format: Literal["tapete-case"]
    version: Literal[1]
    table: str
    at: Stamp = Field(description="When it was made. A dispute or a ruling may come later.")
    record: Record
    signatures: list[CommandSignature]
    disputes: list[Dispute]
    looks: list[Look]
    keys: list[str] = Field(description="The public keys that signed it and its evidence.")
    key_id: str
    signature: str


def case_of(service: Service, caller: Caller, table_id: str) -> Document | bytes:
    last, written = closing_commit(service, caller, table_id), service.reader.notes(table_id)
    translator = naming(service, Access(service.tables.load(table_id), caller))
    size, version = last.seq + events_to_tell(written), (last.hash, len(written))
    return long_work.on_table(service, caller.address, size, version, _case, table_id, translator)


def _case(service: Service, table_id: str, translator: Translator) -> Document:
    written, found = service.reader.notes(table_id), ended_record(service, table_id)
    anyone = Access(service.tables.load(table_id), Caller(language=translator.language))
    told, signer = tell_disputes(service, anyone, written), service.signer
    evidence = (e for each in of_kind(DisputeOpened, written) for e in each.evidence)
    used = {signer.public.id, *(each.key_id for each in evidence)}
    case = {
        "format": CASE_FORMAT,
        "version": 1,
        "table": table_id,
        "at": stamp(service.now()),
        "record": found.record,
        "signatures": [{"seq": seq, "signature": each} for seq, each in found.signatures.items()],
        **told.model_dump(mode="json"),
        "keys": [key.public_key for key in public_keys(service).keys if key.id in used],
        "key_id": signer.public.id,
    }
    return case | {"signature": signer.sign("case", case)}
