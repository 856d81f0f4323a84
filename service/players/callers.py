"""Who is asking: a caller's token and idempotency key, and the forms in which they are stored."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property

from domain.language import Language
from service.digests import digest, keyed_digest
from service.errors import Invalid, RefusedError
from service.store.folding import StoredTable

SHORTEST_KEY_WITHOUT_TOKEN = 16


@dataclass(frozen=True)
class Caller:
    token: str | None = field(default=None, repr=False)
    idempotency_key: str | None = field(default=None, repr=False)
    language: Language = "en"
    address: str = ""
    # A ticket stands in for a token, and only opens a stream.
    ticket: str | None = field(default=None, repr=False)
    # The `Tapete-Signature` header.
    signature: str = ""

    @cached_property
    def token_digest(self) -> str:
        return token_digest(self.token or "")


def token_digest(token: str) -> str:
    return digest("token", token)


def seat_key(caller: Caller) -> str | None:
    """Digest a seated caller's idempotency key with its token, for storing."""
    if caller.idempotency_key is None or caller.token is None:
        return None
    return digest("key", caller.token, caller.idempotency_key)


def require_unguessable(key: str | None) -> str | None:
    """Refuse a short idempotency key. With no token, whoever guesses one gets the same answer."""
    if key is not None and len(key) < SHORTEST_KEY_WITHOUT_TOKEN:
        raise RefusedError(Invalid.KEY_TOO_SHORT(least=SHORTEST_KEY_WITHOUT_TOKEN))
    return key


def new_token(stored: StoredTable, caller: Caller) -> str:
    """A join that is repeated with its key must come to the same token."""
    key = caller.idempotency_key if caller.token else require_unguessable(caller.idempotency_key)
    if key is None:
        return secrets.token_hex(24)
    pepper = bytes.fromhex(stored.secrets.pepper)
    return keyed_digest(pepper, "token", caller.token or "", key)[:48]
