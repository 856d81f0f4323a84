"""Ed25519 signatures: the server's, and those of seats that sign their commands."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, Self

from nacl.bindings import crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from domain.canonical import canonical
from domain.disputes.receipts import AnyReceipt
from domain.model import Model

Purpose = Literal["receipt", "notice", "seal", "case", "command", "disputes"]


class PublicKey(Model):
    id: str
    algorithm: Literal["Ed25519"] = "Ed25519"
    public_key: str

    @classmethod
    def of(cls, public_key: str) -> Self:
        """Make one from 64 hexadecimal digits. The id is the start of the key's SHA-256."""
        digest = hashlib.sha256(bytes.fromhex(public_key)).hexdigest()
        return cls(id=digest[:16], public_key=public_key)

    def verifies(
        self, purpose: Purpose, fields: Mapping[str, object], signature: str, version: int = 1
    ) -> bool:
        try:
            message, signed = _message(purpose, fields, version), bytes.fromhex(signature)
            VerifyKey(bytes.fromhex(self.public_key)).verify(message, signed)
        except (CryptoError, ValueError, TypeError):
            return False
        return signed.hex() == signature


class SeatSignature(NamedTuple):
    # The last event that the seat had seen.
    seq: int
    digits: str


class Signer:
    def __init__(self, seed: str) -> None:
        public_key, self._key = crypto_sign_seed_keypair(bytes.fromhex(seed))
        self.public = PublicKey.of(public_key.hex())

    def sign(self, purpose: Purpose, fields: Mapping[str, object], version: int = 1) -> str:
        return crypto_sign(_message(purpose, fields, version), self._key)[:crypto_sign_BYTES].hex()


def sealed_fields(
    table_id: str, seq: int, head: str, keys: tuple[str, ...], key_id: str
) -> dict[str, object]:
    """Return what a seal signs. `keys` are all that signed anything at the table."""
    return {"table": table_id, "seq": seq, "hash": head, "keys": keys, "key_id": key_id}


def command_fields(
    table_id: str, seat: int, sent: Mapping[str, object], seq: int, head: str
) -> dict[str, object]:
    """Return what a seat signs. `seq` and `head` name the last event that it has seen."""
    return {"table": table_id, "seat": seat, "sent": sent, "seq": seq, "hash": head}


def is_genuine(receipt: AnyReceipt, keys: Iterable[PublicKey]) -> bool:
    """Check that one of these keys signed this receipt or notice."""
    fields = receipt.model_dump(exclude={"signature"})
    named = (key for key in keys if key.id == receipt.key_id)
    return any(key.verifies(receipt.purpose, fields, receipt.signature) for key in named)


def _message(purpose: Purpose, fields: Mapping[str, object], version: int) -> bytes:
    return canonical([f"tapete/{purpose}/{version}", fields])
