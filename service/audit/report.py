"""All the checks together."""

from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import Field

from domain.games import RULEBOOKS
from domain.language import Language
from domain.model import Model
from domain.table.events import SeatFreed, SeatTaken
from service.audit import integrity
from service.audit.inputs import Evidence, shown
from service.audit.messages import Skipped
from service.audit.receipts import check_receipts
from service.audit.records import Document
from service.audit.rerun import check_deal_and_rules
from service.audit.results import Check, to_check, unchecked
from service.signing import PublicKey
from service.store.notes import CheckName, CheckResult

MOST_SEATS = max(max(game.seat_counts) for game in RULEBOOKS)


class Report(Model):
    valid: bool = Field(description="No check failed.")
    table: str | None
    events: int = Field(description="How many were audited.")
    live: bool = Field(description="The table has not ended, so this is only the server's word.")
    checks: list[Check]
    entropy_seats: list[int] = Field(description="The seats that added entropy to the deals.")
    key: PublicKey | None = Field(description="The key that the seal names.")
    key_source: Literal["given", "record"] = Field(
        description="Whether the seal was checked against a key of yours, or only the record's own."
    )


def run_checks(evidence: Evidence, live_secret: bytes | None = None) -> list[CheckResult]:
    """`live_secret` lets the server audit a table that has not yet revealed it."""
    record = evidence.record
    secret = live_secret or integrity.revealed_secret(record)
    results: dict[CheckName, CheckResult] = {
        "commitment": integrity.check_commitment(record, secret),
        "receipts": check_receipts(record, evidence.receipts, evidence.keys),
    }
    if live_secret:
        results["seal"] = unchecked("seal", Skipped.NOT_SEALED_YET)
    else:
        results["seal"] = integrity.check_seal(record, evidence.keys)
    if secret:
        results["chain"] = integrity.check_chain(record, secret)
        results |= check_deal_and_rules(record, secret)
    return [results.get(name) or unchecked(name, Skipped.NO_SECRET) for name in get_args(CheckName)]


def holds(results: Sequence[CheckResult]) -> bool:
    return all(result.ok is not False for result in results)


def audit(
    evidence: Evidence, language: Language = "en", live_secret: bytes | None = None
) -> Report:
    record, results = evidence.record, run_checks(evidence, live_secret)
    return Report(
        valid=holds(results),
        table=shown(table) if isinstance(table := record.get("table"), str) else None,
        events=len(record["events"]),
        live=bool(live_secret),
        checks=[to_check(result, language, is_live=bool(live_secret)) for result in results],
        entropy_seats=_entropy_seats(record),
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
