"""The checks that need no rules: the commitment, the chain and the seal."""

from collections.abc import Sequence
from typing import Any

from domain.chance import commitment_to
from domain.disputes.commands import CheckResult
from domain.table.chain import GENESIS, event_hash
from domain.table.events import TableClosed
from service.audit.inputs import MOST_KEYS, is_hex_32
from service.audit.messages import Failed, Passed
from service.audit.records import Document, Record, Seal
from service.audit.results import failed, passed
from service.clock import yielding
from service.errors import DECODING_ERRORS
from service.signing import PublicKey, sealed_fields


def revealed_secret(record: Document) -> bytes | None:
    match record["events"]:
        case [*_, {"type": TableClosed.type, "data": {"secret": secret}}] if is_hex_32(secret):
            return bytes.fromhex(secret)
    return None


def stated_commitment(record: Document) -> Any:
    match record["events"]:
        case [{"data": {"commitment": commitment}}, *_]:
            return commitment
    return None


def keys_of(record: Document) -> list[PublicKey]:
    """Return the public keys of a record or a case file, or none if they are malformed."""
    listed = record.get("keys")
    if type(listed) is not list or len(listed) > MOST_KEYS or not all(map(is_hex_32, listed)):
        return []
    return [PublicKey.of(key) for key in listed]


def sealing_key(record: Document) -> PublicKey | None:
    match record.get("seal"):
        case {"key_id": key_id}:
            return next((key for key in keys_of(record) if key.id == key_id), None)
    return None


def check_commitment(record: Document, secret: bytes | None) -> CheckResult:
    if secret is None:
        last = record["events"][-1] if record["events"] else None
        return failed("commitment", Failed.SECRET_MISSING, len(record["events"]) or None, last)
    stated, rightful = stated_commitment(record), commitment_to(secret)
    if stated != rightful:
        return failed("commitment", Failed.SECRET_DIFFERS, 1, stated, rightful)
    return passed("commitment", Passed.SECRET_MATCHES)


def check_chain(record: Document, secret: bytes) -> CheckResult:
    previous = GENESIS
    for seq, event in enumerate(yielding(record["events"]), start=1):
        try:
            envelope = event.copy()
            stated = envelope.pop("hash")
            if envelope["seq"] != seq:
                return failed("chain", Failed.OUT_OF_SEQUENCE, seq, envelope["seq"], seq)
            previous = event_hash(previous, envelope, secret)
        except DECODING_ERRORS:
            return failed("chain", Failed.MALFORMED_EVENT, seq, event)
        if stated != previous:
            return failed("chain", Failed.HASH_DIFFERS, seq, stated, previous)
    return passed("chain", Passed.CHAIN_HOLDS, count=len(record["events"]))


def check_seal(record: Document, given: Sequence[PublicKey]) -> CheckResult:
    key, seal, seq = sealing_key(record), record.get("seal"), len(record["events"]) or None
    if (
        not key
        or not seq
        or {*record} != {*Record.model_fields}
        or {*record["seal"]} != {*Seal.model_fields}
    ):
        return failed("seal", Failed.MALFORMED_SEAL, seq, seal)
    last = record["events"][-1]
    head = last.get("hash", "") if isinstance(last, dict) else ""
    fields = sealed_fields(record["table"], seq, head, tuple(record["keys"]), key.id)
    if not key.verifies("seal", fields, record["seal"]["signature"]):
        return failed("seal", Failed.SEAL_BROKEN, seq, seal)
    if given and key not in given:
        return failed(
            "seal", Failed.SEALED_BY_ANOTHER_KEY, seq, key.public_key, given[0].public_key
        )
    rule = Passed.SEALED_BY_GIVEN_KEY if given else Passed.SEALED_BY_OWN_KEY
    return passed("seal", rule, key=key.id)
