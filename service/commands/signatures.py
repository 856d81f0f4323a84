"""The signature that each command of a seat with a key must carry."""

import re
from typing import NamedTuple

from domain.language import Refusal
from domain.table.commands import Command, RegisterKey, SeatCommand, as_sent
from service.errors import Conflict, RefusedError, Unauthenticated
from service.signing import PublicKey, command_fields
from service.store.entries import Private
from service.store.folding import StoredTable


class SeatSignature(NamedTuple):
    # The event that the command is to follow.
    seq: int
    digits: str


def read_signature(header: str) -> SeatSignature | None:
    found = re.fullmatch(r"([0-9]{1,15}):([0-9a-f]{128})", header.strip().lower())
    return SeatSignature(int(found[1]), found[2]) if found else None


def checked_signature(
    stored: StoredTable, command: Command, signature: SeatSignature | None
) -> Private | Refusal:
    """Verify a command's signature, to be stored. A new key needs none: the old may be lost."""
    table = stored.table
    if not isinstance(command, SeatCommand) or not (key := table.seats[command.seat].key):
        return {}
    if signature is None:
        if isinstance(command, RegisterKey):
            return {}
        raise RefusedError(Unauthenticated.SIGNATURE_REQUIRED())
    if signature.seq != table.seq:
        return Conflict.TABLE_MOVED()
    fields = command_fields(table.id, command.seat, as_sent(command), table.seq, stored.hash)
    if not PublicKey.of(key).verifies("command", fields, signature.digits):
        raise RefusedError(Unauthenticated.BAD_SIGNATURE())
    return {"signature": signature.digits}
