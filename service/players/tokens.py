"""The forms of the tokens that are recognised without being stored at a table."""

import hmac
import re
from typing import Literal, NamedTuple

from service.digests import keyed_digest
from service.store.folding import StoredTable

PLAYER_ID = "[0-9a-f]{20}"

_CLAIM = re.compile(f"(player|seat)_({PLAYER_ID})_([0-9a-f]{{12}})_[0-9a-f]{{48}}")
_ISSUED = re.compile(f"(host_|invitation_)?[0-9a-f]{{48}}|{_CLAIM.pattern}")
_TICKET = re.compile(r"([0-9]{1,14})-([0-9]{0,9})-([0-9a-f]*)-([0-9a-f]*)-[0-9a-f]{48}")


class Claim(NamedTuple):
    """The player and device that a token names, before it has been verified."""

    kind: str
    player: str
    device: str


class Ticket(NamedTuple):
    expires_at: int
    # The `seq` of the join whose seat it reads for, and that seat's player and device, if any.
    occupancy: int | None
    player: str
    device: str


def claim_in(token: str | None) -> Claim | None:
    found = _CLAIM.fullmatch(token or "")
    return Claim(*found.groups()) if found else None


def has_issued_form(token: str) -> bool:
    """Say if it looks like a token that this service gives to a seat, a host or a player."""
    return _ISSUED.fullmatch(token) is not None


def device_token(player: str, device: str, secret: str) -> str:
    return f"player_{player}_{device}_{secret[:48]}"


def seat_token(stored: StoredTable, seat: int, device: str) -> str:
    """Derive a player's seat token, which lasts as long as its stay and that device."""
    player = stored.table.seats[seat].player
    mac = _mac(stored, "seat", player or "", device, str(stored.arrival(seat).seq))
    return f"seat_{player}_{device}_{mac}"


def table_token(stored: StoredTable, kind: Literal["host", "invitation"]) -> str:
    return f"{kind}_{_mac(stored, kind, *(_edition(stored) if kind == 'invitation' else ()))}"


def write_ticket(stored: StoredTable, ticket: Ticket) -> str:
    fields = "-".join(str(each or "") for each in ticket)
    # A watcher's ticket ends with the invitation.
    edition = _edition(stored) if ticket.occupancy is None else ()
    return f"{fields}-{_mac(stored, 'ticket', fields, *edition)}"


def read_ticket(stored: StoredTable, text: str) -> Ticket | None:
    if not (found := _TICKET.fullmatch(text)):
        return None
    ticket = Ticket(int(found[1]), int(found[2]) if found[2] else None, found[3], found[4])
    return ticket if is_same(text, write_ticket(stored, ticket)) else None


def is_same(presented: str | None, rightful: str) -> bool:
    return hmac.compare_digest((presented or "").encode(), rightful.encode())


def _edition(stored: StoredTable) -> tuple[str, ...]:
    replaced = stored.secrets.invitations_replaced
    return (str(replaced),) if replaced else ()


def _mac(stored: StoredTable, *parts: str) -> str:
    return keyed_digest(bytes.fromhex(stored.secrets.pepper), *parts)[:48]
