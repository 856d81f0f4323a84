"""The receipts check: what the server signed for, against what its record says."""

from collections.abc import Sequence
from typing import Any

from domain.disputes.commands import CheckName, CheckResult
from domain.disputes.receipts import AnyReceipt
from domain.language import Phrase
from domain.table.commands import as_sent, command_for_event
from domain.table.receipts import Receipt
from service.audit.inputs import read_recorded
from service.audit.integrity import stated_commitment
from service.audit.messages import PURPOSE_WORDS, Failed, Passed, Skipped
from service.audit.records import Document
from service.audit.results import MOST_SEATS, failed, passed, unchecked
from service.audit.wording import RecordTeller, in_words
from service.clock import yielding
from service.errors import DECODING_ERRORS
from service.signing import PublicKey, is_genuine

_OWN = Phrase("The receipts", "Los recibos")
_FILED = Phrase(
    "The receipts that came with the file, which do not show who sent a command,",
    "Los recibos que venían con el archivo, que no muestran quién envió una orden,",
)


def check_receipts(
    record: Document,
    own: Sequence[Receipt],
    filed: Sequence[Receipt],
    keys: Sequence[PublicKey],
    teller: RecordTeller,
) -> CheckResult:
    """All must match, but filed receipts cover no command when the auditor has any of its own."""
    if not (receipts := own or filed):
        return unchecked("receipts", Skipped.NO_RECEIPTS)
    for receipt in yielding(sorted([*own, *filed], key=lambda receipt: receipt.seq)):
        failure = check_signer_and_table("receipts", receipt, record, keys)
        if failure := failure or _judge(receipt, record):
            return failure
    events, seats = record["events"], sorted({receipt.seat for receipt in receipts})
    covered = commands_of(receipts, record)
    sent = [seq for seq, event in enumerate(events, start=1) if sender(event) in seats]
    missing, lacking = [seq for seq in sent if seq not in covered], Phrase("", "")
    if missing:
        which = teller.listed(missing)
        lacking = Phrase(f". These have none: {which.en}", f". Falta el de estas: {which.es}")
    facts = {"covered": len(covered), "sent": len(sent), "seats": seats, "lacking": lacking}
    whose = _OWN if own else _FILED
    return passed("receipts", Passed.RECEIPTS_MATCH, events=missing, whose=whose, **facts)


def commands_of(matching: Sequence[Receipt], record: Document) -> set[int]:
    return {record["events"][receipt.seq - 1]["command"] for receipt in matching}


def hash_of(seq: int, record: Document) -> Any:
    event = record["events"][seq - 1] if 1 <= seq <= len(record["events"]) else None
    return event.get("hash") if isinstance(event, dict) else None


def check_signer_and_table(
    name: CheckName, receipt: AnyReceipt, record: Document, keys: Sequence[PublicKey]
) -> CheckResult | None:
    """Return a failure unless the server signed this receipt or notice, for this table."""
    seq, what = receipt.seq, PURPOSE_WORDS[receipt.purpose]
    if receipt.key_id not in (known := list(dict.fromkeys(key.id for key in keys))):
        return failed(name, Failed.RECEIPT_KEY_UNKNOWN, seq, [*known], receipt.key_id, what=what)
    if not is_genuine(receipt, keys):
        return failed(name, Failed.RECEIPT_NOT_SIGNED, seq, what=what)
    table: Any = {"table": record.get("table"), "commitment": stated_commitment(record)}
    signed = receipt.model_dump(include={"table", "commitment"})
    if table != signed:
        return failed(name, Failed.RECEIPT_OF_ANOTHER_TABLE, seq, table, signed, what=what)
    return None


def _judge(receipt: Receipt, record: Document) -> CheckResult | None:
    seq, events = receipt.seq, record["events"]
    signed: Any = {"actor": "seat", "seat": receipt.seat, "sent": receipt.sent}
    if not 1 <= seq <= len(events):
        rule, end = Failed.RECEIPT_PAST_THE_END, len(events) or None
        facts = {"signed": seq, "seat": receipt.seat, "sent": in_words(receipt.sent)}
        return failed("receipts", rule, end, None, signed, **facts)
    first_seq, command = command_holding(seq, events)
    if command != signed:
        facts = {"seat": receipt.seat, "sent": in_words(receipt.sent)}
        return failed("receipts", Failed.RECEIPT_CONTRADICTED, first_seq, command, signed, **facts)
    digest = events[seq - 1].get("hash")
    goes_on = seq < len(events) and command_holding(seq + 1, events)[0] == first_seq
    if digest != receipt.hash or goes_on:
        return failed("receipts", Failed.RECEIPT_OF_ANOTHER_HISTORY, seq, digest, receipt.hash)
    return None


def command_holding(seq: int, events: list[Any]) -> tuple[int, Any]:
    """Find the first `seq` of an event's command, and who sent what, or None if garbled."""
    try:
        first_seq = events[seq - 1]["command"]
        first = events[first_seq - 1]
        command = command_for_event(read_recorded(first))
        if command is None or type(first_seq) is not int or not 1 <= first_seq <= seq:
            return seq, None
        who = {"actor": first["actor"], "seat": first["data"]["seat"]}
        return first_seq, who | {"sent": as_sent(command)}
    except DECODING_ERRORS:
        return seq, None


def sender(event: Any) -> int | None:
    match event:
        case {"actor": "seat", "data": {"seat": int(seat)}} if seat in range(MOST_SEATS):
            return seat
    return None
