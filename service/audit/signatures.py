"""The signatures check: each command of a seat with a key is signed, for its place in the game."""

from collections.abc import Mapping, Sequence
from typing import Any

from domain.disputes.commands import CheckResult
from domain.table.signatures import ends_signature
from service.audit.messages import Failed, Passed, Skipped
from service.audit.receipts import command_holding, hash_of
from service.audit.records import Document
from service.audit.results import failed, passed, unchecked
from service.audit.seat_keys import SeatCommand
from service.audit.wording import RecordTeller
from service.errors import DECODING_ERRORS
from service.signing import PublicKey, SeatSignature, command_fields


class Lasting:
    """How long signatures last in a record, worked out once for each seat."""

    def __init__(self, record: Document) -> None:
        self._events = record["events"]
        self._oldest: dict[int, list[int]] = {}

    def lasts(self, seat: int, signed_seq: object, seq: int) -> bool:
        """Say if the seat's signature of `signed_seq` still counts just after event `seq`."""
        if seat not in self._oldest:
            oldest = self._oldest[seat] = [1]
            for at, event in enumerate(self._events, start=1):
                oldest.append(at if _ends_signature(seat, event) else oldest[-1])
        return type(signed_seq) is int and self._oldest[seat][seq] <= signed_seq <= seq


class Verifier:
    def __init__(self, record: Document, signatures: Mapping[int, SeatSignature]) -> None:
        self._record, self._signatures, self._lasting = record, signatures, Lasting(record)

    def is_signed(self, seq: int, key: str) -> bool:
        record = self._record
        try:
            command = command_holding(seq, record["events"])[1]
            seat, (after, digits) = command["seat"], self._signatures[seq]
            if not self._lasting.lasts(seat, after, seq - 1):
                return False
            head = hash_of(after, record)
            fields = command_fields(record["table"], seat, command["sent"], after, head)
        except DECODING_ERRORS:
            return False
        return PublicKey.of(key).verifies("command", fields, digits)


def check_signatures(
    record: Document, commands: Sequence[SeatCommand], teller: RecordTeller
) -> CheckResult:
    if bad := [each.seq for each in commands if each.must_be_signed and not each.is_signed]:
        event, which = record["events"][bad[0] - 1], teller.listed(bad)
        return failed(
            "signatures", Failed.COMMAND_NOT_SIGNED, bad[0], event, events=bad, which=which
        )
    if doubted := [each.seq for each in commands if each.doubt and each.brings_key]:
        which = teller.listed(doubted)
        return unchecked("signatures", Skipped.KEY_NOT_VOUCHED_FOR, events=doubted, which=which)
    if given := [each.seq for each in commands if each.doubt == "given_to_bot"]:
        which = teller.listed(given)
        return unchecked("signatures", Skipped.GIVEN_TO_BOT, events=given, which=which)
    count = sum(each.is_signed for each in commands)
    return passed("signatures", Passed.COMMANDS_SIGNED, count=count)


def _ends_signature(seat: int, event: Any) -> bool:
    try:
        return ends_signature(seat, event)
    except DECODING_ERRORS:
        return True
