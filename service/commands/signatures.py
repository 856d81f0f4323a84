"""The signature that each command of a seat with a key must carry."""

import re

from domain.language import Refusal
from domain.table.commands import Command, RegisterKey, SeatCommand, as_sent
from domain.table.signatures import ends_signature
from service.errors import Conflict, RefusedError, Unauthenticated
from service.signing import PublicKey, SeatSignature, command_fields
from service.store.entries import Private
from service.store.folding import StoredTable
from service.store.tables import Tables


def read_signature(header: str) -> SeatSignature | None:
    found = re.fullmatch(r"([0-9]{1,15}):([0-9a-f]{128})", header.strip().lower())
    return SeatSignature(int(found[1]), found[2]) if found else None


def checked_signature(
    tables: Tables, stored: StoredTable, command: Command, signature: SeatSignature | None
) -> Private | Refusal:
    """Verify a command's signature, to be stored. A new key needs none: the old may be lost."""
    table = stored.table
    if not isinstance(command, SeatCommand) or not (key := table.seats[command.seat].key):
        return {}
    if signature is None:
        if isinstance(command, RegisterKey):
            return {}
        raise RefusedError(Unauthenticated.SIGNATURE_REQUIRED())
    if (head := _hash_signed_for(tables, stored, command.seat, signature.seq)) is None:
        return Conflict.TABLE_MOVED()
    fields = command_fields(table.id, command.seat, as_sent(command), signature.seq, head)
    if not PublicKey.of(key).verifies("command", fields, signature.digits):
        raise RefusedError(Unauthenticated.BAD_SIGNATURE())
    if signature.seq == table.seq:
        return {"signature": signature.digits}
    return {"signature": signature.digits, "signed_seq": signature.seq}


def _hash_signed_for(tables: Tables, stored: StoredTable, seat: int, seq: int) -> str | None:
    """Return the hash of event `seq`, or None if a signature of it no longer lasts."""
    if seq == stored.table.seq:
        return stored.hash
    head = None
    for hashed in tables.commits(stored, seq - 1) if seq else ():
        head = head or hashed.hashes[seq - hashed.first_seq]
        if any(each["seq"] > seq and ends_signature(seat, each) for each in hashed.envelopes()):
            return None
    return head
