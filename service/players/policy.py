"""Who is asking: tokens, idempotency keys, and whose cards a caller may see."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field

from domain.canonical import canonical
from domain.language import Language
from domain.table.decide import no_such_seat
from domain.table.view import Viewer
from service.errors import Forbidden, Invalid, RefusedError, Unauthenticated, or_raise
from service.store.folding import StoredTable

SHORTEST_KEY_WITHOUT_TOKEN = 16


@dataclass(frozen=True, slots=True)
class Caller:
    token: str | None = field(default=None, repr=False)
    idempotency_key: str | None = field(default=None, repr=False)
    language: Language = "en"
    address: str = ""
    token_digest: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "token_digest", token_digest(self.token or ""))


def digest(*parts: str) -> str:
    return hashlib.sha256(canonical(parts)).hexdigest()[:32]


def keyed_digest(key: bytes, *parts: str) -> str:
    return hmac.digest(key, canonical(parts), "sha256").hex()


def token_digest(token: str) -> str:
    return digest("token", token)


def seat_key(caller: Caller) -> str | None:
    """The stored form of a seated caller's idempotency key, which is scoped to its token."""
    if caller.idempotency_key is None or caller.token is None:
        return None
    return digest("key", caller.token, caller.idempotency_key)


def long_key(caller: Caller) -> str | None:
    """The key of a request that needs no token: whoever guesses it gets the same answer."""
    key = caller.idempotency_key
    if key is not None and caller.token is None and len(key) < SHORTEST_KEY_WITHOUT_TOKEN:
        raise RefusedError(Invalid.KEY_TOO_SHORT(least=SHORTEST_KEY_WITHOUT_TOKEN))
    return key


def new_token(stored: StoredTable, caller: Caller) -> str:
    """A join that is repeated with its key must come to the same token."""
    if (key := long_key(caller)) is None:
        return secrets.token_hex(24)
    pepper = bytes.fromhex(stored.secrets.pepper)
    return keyed_digest(pepper, "token", caller.token or "", key)[:48]


def seat_of(stored: StoredTable, caller: Caller) -> int | None:
    """None for a spectator, which a player is at a rematch until joining it."""
    if caller.token is None:
        return None
    for number, seat in enumerate(stored.table.seats):
        if seat.occupancy is not None and stored.secrets.tokens[number] == caller.token_digest:
            return number
    if kept_for(stored, caller) is not None:
        return None
    raise RefusedError(Unauthenticated.WRONG_TOKEN())


def require_seat(stored: StoredTable, caller: Caller) -> int:
    seat = seat_of(stored, caller)
    if seat is None:
        rule = Unauthenticated.WRONG_TOKEN if caller.token else Unauthenticated.TOKEN_REQUIRED
        raise RefusedError(rule())
    return seat


def kept_for(stored: StoredTable, caller: Caller) -> int | None:
    """The seat that a rematch is still keeping for the caller's token."""
    for number, seat in enumerate(stored.table.seats):
        if seat.kept and stored.secrets.kept[number] == caller.token_digest:
            return number
    return None


def viewer_for(stored: StoredTable, caller: Caller, asked: Viewer) -> Viewer:
    """One's own seat at any time; any seat, or all, once the table has ended."""
    own = seat_of(stored, caller)
    if asked is None or asked == own:
        return own
    if asked != "all":
        or_raise(no_such_seat(stored.table, asked))
    if not stored.table.closing:
        raise RefusedError(Forbidden.STILL_HIDDEN())
    return asked
