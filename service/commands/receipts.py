"""Signing for a seat's command: a receipt if it was recorded, and a notice if it was refused."""

from domain.table.commands import Command, as_sent
from domain.table.receipts import Notice, Receipt
from domain.times import stamp
from service.commands.write import Intent
from service.errors import CommandRefusedError
from service.signing import Signer
from service.store.folding import StoredTable


def receipt_for(signer: Signer, done: StoredTable, seat: int, command: Command) -> Receipt:
    """`command` is what the seat sent, never what was read back from the history."""
    fields = _fields(signer, done, seat, command)
    return Receipt.model_validate(fields | {"signature": signer.sign("receipt", fields)})


def notice_for(
    signer: Signer, stored: StoredTable, seat: int, intent: Intent, refused: CommandRefusedError
) -> Notice:
    fields = _fields(signer, stored, seat, intent.command) | {
        "at": stamp(refused.at),
        "code": refused.refusal.code,
        "turn": getattr(intent.command, "turn", None),
        "signed_seq": intent.signature and intent.signature.seq,
    }
    return Notice.model_validate(fields | {"signature": signer.sign("notice", fields)})


def _fields(signer: Signer, stored: StoredTable, seat: int, command: Command) -> dict[str, object]:
    return {
        "table": stored.table.id,
        "commitment": stored.table.charter.commitment,
        "seat": seat,
        "sent": as_sent(command),
        "seq": stored.table.seq,
        "hash": stored.hash,
        "key_id": signer.public.id,
    }
