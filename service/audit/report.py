"""Running all the checks, and reporting on them."""

from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import Field

from domain.disputes.commands import CheckName, CheckResult
from domain.language import Language
from domain.model import Model
from domain.table.events import SeatFreed, SeatTaken
from domain.table.receipts import Notice
from service.audit import integrity
from service.audit.case_check import check_case
from service.audit.inputs import Evidence, quotable
from service.audit.messages import Skipped
from service.audit.notices import check_notices
from service.audit.receipts import check_receipts
from service.audit.records import Document
from service.audit.rerun import check_deal_and_rules, opened_table
from service.audit.results import MOST_SEATS, Check, to_check, unchecked
from service.audit.signatures import KeyOfSeat, check_signatures, seat_keys
from service.audit.wording import RecordTeller
from service.signing import PublicKey


class Report(Model):
    valid: bool = Field(description="No check failed.")
    table: str | None
    events: int = Field(description="How many were audited.")
    live: bool = Field(description="The table has not ended, so this is only the server's word.")
    checks: list[Check]
    entropy_seats: list[int] = Field(description="The seats that added entropy to the deals.")
    seat_keys: list[KeyOfSeat] = Field(
        default=[], description="The keys that seats signed with. See that yours is here."
    )
    key: PublicKey | None = Field(description="The key that the seal names.")
    key_source: Literal["given", "record"] = Field(
        description="Whether the seal was checked against a key of yours, or only the record's own."
    )


def run_checks(evidence: Evidence, live_secret: bytes | None = None) -> list[CheckResult]:
    """`live_secret` lets the server audit a table that has not yet revealed it.

    `signatures`, `notices` and `case` are left out where there is no such thing to check.
    """
    record = evidence.record
    secret, teller = live_secret or integrity.revealed_secret(record), _teller(record)
    keys = [*integrity.keys_of(record), *evidence.keys, *evidence.other_keys]
    notices = [each for each in evidence.receipts if isinstance(each, Notice)]
    receipts = [each for each in evidence.receipts if not isinstance(each, Notice)]
    results = [
        integrity.check_commitment(record, secret),
        of_receipts := check_receipts(record, receipts, keys, teller),
        unchecked("seal", Skipped.NOT_SEALED_YET)
        if live_secret
        else integrity.check_seal(record, evidence.keys),
    ]
    if secret:
        rerun, tables = check_deal_and_rules(record, secret, teller, {n.seq for n in notices})
        results += [integrity.check_chain(record, secret), *rerun]
        if notices:
            results.append(check_notices(record, notices, keys, tables, secret, teller))
    else:
        needing: list[CheckName] = ["chain", "deal", "rules", "notices"]
        results += [unchecked(name, Skipped.NO_SECRET) for name in needing[: 3 + bool(notices)]]
    if any(seat_keys(record)):
        receipted = {each.seq for each in receipts if of_receipts.ok}
        results.append(check_signatures(record, evidence.signatures, receipted, teller))
    if evidence.case:
        results.append(check_case(evidence.case, evidence.keys))
    return sorted(map(teller.located, results), key=lambda r: get_args(CheckName).index(r.name))


def _teller(record: Document) -> RecordTeller:
    return RecordTeller(record, opened_table(record))


def none_failed(results: Sequence[CheckResult]) -> bool:
    return all(result.ok is not False for result in results)


def audit(
    evidence: Evidence, language: Language = "en", live_secret: bytes | None = None
) -> Report:
    record, results = evidence.record, run_checks(evidence, live_secret)
    names = _teller(record).naming(language)
    return Report(
        valid=none_failed(results),
        table=quotable(table) if isinstance(table := record.get("table"), str) else None,
        events=len(record["events"]),
        live=bool(live_secret),
        checks=[to_check(result, names, is_live=bool(live_secret)) for result in results],
        entropy_seats=_entropy_seats(record),
        seat_keys=list(seat_keys(record)),
        key=integrity.sealing_key(record),
        key_source="given" if evidence.keys else "record",
    )


def _entropy_seats(record: Document) -> list[int]:
    added: dict[int, bool] = {}
    for event in record["events"]:
        match event:
            case {"type": SeatTaken.type | SeatFreed.type, "data": {"seat": int(seat)} as data}:
                added[seat] = bool(data.get("entropy"))
    return [seat for seat in range(MOST_SEATS) if added.get(seat)]
