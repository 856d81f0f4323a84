"""The case check: the file is as the server signed it, and its disputes bear its record out."""

from typing import Any

from domain.disputes.commands import CheckResult
from domain.disputes.decide import judge_remedy
from domain.disputes.receipts import DisputesReceipt
from domain.disputes.state import Docket
from domain.table.events import ClockPaused, ClockResumed, RemedyApplied
from domain.table.state import Table
from service.audit.inputs import Evidence
from service.audit.integrity import keys_of
from service.audit.messages import Failed, Passed, Skipped
from service.audit.records import CASE_FIELDS, CASE_FORMAT, OPTIONAL_CASE_FIELDS, Document
from service.audit.results import failed, passed, unchecked
from service.audit.retelling import first_mistold
from service.errors import DECODING_ERRORS


def check_case(case: Document, evidence: Evidence, table: Table | None) -> CheckResult:
    """`table` is the one that the record leads to, if the rules could be followed to its end."""
    record, version = case["record"], case.get("version")
    key = next((each for each in keys_of(case) if each.id == case.get("key_id")), None)
    given = () if evidence.is_case_by_newer_key and key not in evidence.keys else evidence.keys
    head = case.get("format"), case.get("table")
    if not key or head != (CASE_FORMAT, record.get("table")) or type(version) is not int:
        return failed("case", Failed.MALFORMED_CASE, None)
    if {*case} - OPTIONAL_CASE_FIELDS != {*CASE_FIELDS.get(version, ())}:
        return failed("case", Failed.MALFORMED_CASE, None)
    signed = {name: value for name, value in case.items() if name != "signature"}
    if not key.verifies("case", signed, case["signature"], version):
        return failed("case", Failed.CASE_ALTERED, None)
    if given and key not in given:
        return failed("case", Failed.CASE_BY_ANOTHER_KEY, None, key.public_key, given[0].public_key)
    for seq, event in enumerate(record["events"], start=1):
        if not _is_called_for(event, case["disputes"]):
            return failed("case", Failed.NO_SUCH_RULING, seq, event)
    if evidence.docket is None or (table and not _fits(evidence.docket, table)):
        return failed("case", Failed.MALFORMED_CASE, None)
    # Relabelling a file as version 1 must not free its findings from a disputes receipt.
    is_held = version > 1 or any(isinstance(each, DisputesReceipt) for each in evidence.receipts)
    mistold = first_mistold(case, table, evidence.names) if table and is_held else None
    if mistold and mistold.ok is False:
        return mistold
    if not given and key not in keys_of(record):
        return unchecked("case", Skipped.CASE_KEY_UNKNOWN, key=key.id)
    return mistold or passed("case", Passed.CASE_HOLDS, key=key.id)


def _fits(docket: Docket, table: Table) -> bool:
    seats = {each.seat for each in docket.opened} | {each.seat for each in docket.looks}
    is_lawful = not any(judge_remedy(table, each) for each in docket.rulings.values())
    return is_lawful and seats <= {None, *range(len(table.seats))}


def _is_called_for(event: Any, disputes: Any) -> bool:
    """A pause needs its dispute, and a resumption or a remedy its ruling."""
    try:
        if event["type"] not in (ClockPaused.type, ClockResumed.type, RemedyApplied.type):
            return True
        data = event["data"]
        (dispute,) = (each for each in disputes if each["id"] == data["dispute"])
        if event["type"] == ClockPaused.type:
            return bool(dispute["pause"] and dispute["seat"] == data["seat"])
        remedy = dispute["ruling"]["remedy"]
        return bool(event["type"] == ClockResumed.type or remedy.get("side") == data["side"])
    except DECODING_ERRORS:
        return False
