"""The signatures check: each command of a seat with a key is signed, for its place in the game."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pydantic import Field

from domain.disputes.commands import CheckResult
from domain.model import Model
from domain.table.events import KeyRegistered, SeatFreed, SeatTaken
from service.audit.inputs import is_hex_32
from service.audit.messages import Failed, Passed, Skipped
from service.audit.receipts import command_holding, sender
from service.audit.records import Document
from service.audit.results import failed, passed, unchecked
from service.audit.wording import RecordTeller
from service.clock import yielding
from service.errors import DECODING_ERRORS
from service.signing import PublicKey, command_fields


class KeyOfSeat(Model):
    seat: int
    key: str
    seq: int = Field(description="The event that brought it.")


def seat_keys(record: Document) -> Iterator[KeyOfSeat]:
    for seq, event in enumerate(record["events"], start=1):
        match event:
            case {"type": SeatTaken.type | KeyRegistered.type, "data": {"key": key}}:
                if is_hex_32(key) and (seat := sender(event)) is not None:
                    yield KeyOfSeat(seat=seat, key=key, seq=seq)


def check_signatures(
    record: Document,
    signatures: Mapping[int, str] | None,
    receipted: Collection[int],
    teller: RecordTeller,
) -> CheckResult:
    """`receipted` are the commands for which a receipt was handed in."""
    if signatures is None:
        return unchecked("signatures", Skipped.NO_SIGNATURES)
    good, bad, unproved = 0, [], []
    for seq, key, is_new_key in yielding(_commands_to_sign(record)):
        if key and _is_signed(record, seq, key, signatures.get(seq, "")):
            good += 1
        elif not is_new_key:
            bad.append(seq)
        elif seq not in receipted:
            unproved.append(seq)
    if bad:
        event, which = record["events"][bad[0] - 1], teller.listed(bad)
        return failed(
            "signatures", Failed.COMMAND_NOT_SIGNED, bad[0], event, events=bad, which=which
        )
    if unproved:
        which = teller.listed(unproved)
        return unchecked("signatures", Skipped.KEY_NOT_VOUCHED_FOR, events=unproved, which=which)
    return passed("signatures", Passed.COMMANDS_SIGNED, count=good)


def _commands_to_sign(record: Document) -> Iterator[tuple[int, str | None, bool]]:
    """Yield each command's `seq`, its seat's key at the time, and whether it brings another."""
    brought = {each.seq: each.key for each in seat_keys(record)}
    keys: dict[int, str | None] = {}
    for seq, event in enumerate(record["events"], start=1):
        match event:
            case {"type": kind, "data": {"seat": int(seat)}}:
                is_new_key = kind == KeyRegistered.type
                is_signing = keys.get(seat) and kind != SeatTaken.type
                if sender(event) is not None and (is_signing or is_new_key):
                    yield seq, keys.get(seat), is_new_key
                if is_new_key or kind in (SeatTaken.type, SeatFreed.type):
                    keys[seat] = brought.get(seq)


def _is_signed(record: Document, seq: int, key: str, signature: Any) -> bool:
    events = record["events"]
    try:
        command, head = command_holding(seq, events)[1], events[seq - 2]["hash"]
        fields = command_fields(record["table"], command["seat"], command["sent"], seq - 1, head)
    except DECODING_ERRORS:
        return False
    return PublicKey.of(key).verifies("command", fields, signature)
