"""The receipts check: what the server signed for, against what its record says."""

from collections.abc import Sequence
from typing import Any

from domain.table.commands import as_sent, command_behind
from domain.table.view import Receipt
from service.audit.inputs import read_recorded
from service.audit.integrity import keys_of, stated_commitment
from service.audit.messages import Failed, Passed, Skipped
from service.audit.records import Document
from service.audit.results import failed, passed, unchecked
from service.clock import yielding
from service.errors import DECODING_ERRORS
from service.signing import PublicKey
from service.store.notes import CheckResult


def check_receipts(
    record: Document, receipts: Sequence[Receipt], given: Sequence[PublicKey]
) -> CheckResult:
    if not receipts:
        return unchecked("receipts", Skipped.NO_RECEIPTS)
    keys = {key.id: key for key in (*keys_of(record), *given)}
    for receipt in yielding(sorted(receipts, key=lambda receipt: receipt.seq)):
        if failure := _judge_signature(receipt, keys) or _judge_content(receipt, record):
            return failure
    seats = sorted({receipt.seat for receipt in receipts})
    sent = sum(_sender(event) in seats for event in record["events"])
    covered = len({receipt.seq for receipt in receipts})
    return passed("receipts", Passed.RECEIPTS_MATCH, covered=covered, sent=sent, seats=seats)


def _judge_signature(receipt: Receipt, keys: dict[str, PublicKey]) -> CheckResult | None:
    if receipt.key_id not in keys:
        return failed("receipts", Failed.RECEIPT_KEY_UNKNOWN, receipt.seq, [*keys], receipt.key_id)
    signed = receipt.model_dump(exclude={"signature"})
    if not keys[receipt.key_id].verifies("receipt", signed, receipt.signature):
        return failed("receipts", Failed.RECEIPT_NOT_SIGNED, receipt.seq)
    return None


def _judge_content(receipt: Receipt, record: Document) -> CheckResult | None:
    seq = receipt.seq
    table: Any = {"table": record.get("table"), "commitment": stated_commitment(record)}
    signed = receipt.model_dump(include={"table", "commitment"})
    if table != signed:
        return failed("receipts", Failed.RECEIPT_OF_ANOTHER_TABLE, seq, table, signed)
    events = record["events"]
    signed = {"actor": "seat", "seat": receipt.seat, "sent": receipt.sent}
    if not 1 <= seq <= len(events):
        end = len(events) or None
        return failed("receipts", Failed.RECEIPT_PAST_THE_END, end, None, signed, signed=seq)
    first_seq, command = _command_holding(seq, events)
    if command != signed:
        return failed("receipts", Failed.RECEIPT_CONTRADICTED, first_seq, command, signed)
    digest = events[seq - 1].get("hash")
    goes_on = seq < len(events) and _command_holding(seq + 1, events)[0] == first_seq
    if digest != receipt.hash or goes_on:
        return failed("receipts", Failed.RECEIPT_OF_ANOTHER_HISTORY, seq, digest, receipt.hash)
    return None


def _command_holding(seq: int, events: list[Any]) -> tuple[int, Any]:
    """Its first event's number, and who sent what; or `seq` and None if the record is garbled."""
    try:
        first_seq = events[seq - 1]["command"]
        first = events[first_seq - 1]
        command = command_behind(read_recorded(first))
        if command is None or type(first_seq) is not int or not 1 <= first_seq <= seq:
            return seq, None
        sender = {"actor": first["actor"], "seat": first["data"]["seat"]}
        return first_seq, sender | {"sent": as_sent(command)}
    except DECODING_ERRORS:
        return seq, None


def _sender(event: Any) -> int | None:
    match event:
        case {"actor": "seat", "data": {"seat": int(seat)}}:
            return seat
    return None
