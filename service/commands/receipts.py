"""Signing for a seat's command: a receipt if it was recorded, and a notice if it was refused."""

from domain.table.commands import Command, as_sent
from domain.table.receipts import Notice, Receipt
from domain.times import stamp
from service.commands.write import Intent
from service.errors import CommandRefusedError
from service.store.folding import StoredTable
from service.wiring import Service


def receipt_for(service: Service, done: StoredTable, seat: int, command: Command) -> Receipt:
    """`command` is what the seat sent, never what was read back from the history."""
    fields = _fields(service, done, seat, command)
    return Receipt.model_validate(fields | {"signature": service.signer.sign("receipt", fields)})


def notice_for(
    service: Service, stored: StoredTable, seat: int, intent: Intent, refused: CommandRefusedError
) -> Notice:
    fields = _fields(service, stored, seat, intent.command) | {
        "at": stamp(refused.at),
        "code": refused.refusal.code,
        "turn": getattr(intent.command, "turn", None),
        "signed_seq": intent.signature and intent.signature.seq,
    }
    return Notice.model_validate(fields | {"signature": service.signer.sign("notice", fields)})


def _fields(
    service: Service, stored: StoredTable, seat: int, command: Command
) -> dict[str, object]:
    return {
        "table": stored.table.id,
        "commitment": stored.table.charter.commitment,
        "seat": seat,
        "sent": as_sent(command),
        "seq": stored.table.seq,
        "hash": stored.hash,
        "key_id": service.signer.public.id,
    }
