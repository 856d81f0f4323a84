"""An audit's report: the checks, who played and won, what was ruled, and what is proved."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import Field

from domain.disputes.effects import corrected
from domain.disputes.state import Docket
from domain.language import Language, Rule, Translator
from domain.model import Model, added
from domain.table.events import SeatFreed, SeatTaken
from domain.table.state import Table, TableEnding
from domain.table.view import summary
from service.audit import integrity
from service.audit.checks import examine, none_failed
from service.audit.departure import Departure, departure_in
from service.audit.inputs import Evidence, quotable
from service.audit.proof import Claim, Proved, Word, claims_of
from service.audit.records import Document
from service.audit.results import MOST_SEATS, PLACEHOLDERS, Check, printable, to_check, with_names
from service.audit.rulings import WITHHELD, Closing, Look, Ruling, closing_in, looks_in, ruling_on
from service.audit.seat_keys import KeyOfSeat, Unproved, seat_keys, unproved_among
from service.signing import PublicKey


class AuditedSeat(Model):
    seat: int
    side: int
    name: str | None
    player: str | None = Field(description="The player's id, or null for a guest or a bot.")
    bot: str | None = Field(description="The level of a bot that had the seat from the start.")


class AuditedOutcome(Model):
    ending: TableEnding
    winners: tuple[int, ...] = Field(description="The sides that won.")


class AuditedDispute(Model):
    id: int
    seat: int
    round: int
    reason: str | None = Field(description=WITHHELD)
    ruling: Ruling | None


class AuditClaim(Model):
    code: str
    detail: str


class Report(Model):
    valid: bool = Field(description="No check failed. See `unproved` too.")
    table: str | None
    events: int = Field(description="How many were audited.")
    live: bool = Field(description="The table has not ended, so this is only the server's word.")
    checks: list[Check]
    entropy_seats: list[int] = Field(description="The seats that added entropy to the deals.")
    seat_keys: list[KeyOfSeat] = Field(
        description="The keys that seats signed with. See that yours is here."
    )
    key: PublicKey | None = Field(description="The key that the seal names.")
    key_source: Literal["given", "record"] = Field(
        description="Whether the seal was checked against a key of yours, or only the record's own."
    )
    players: list[AuditedSeat]
    outcome: AuditedOutcome | None = Field(
        description="After any rulings in the file. Null unless the rules lead to an end."
    )
    disputes: list[AuditedDispute]
    looks: list[Look]
    closing: Closing | None = added(None, "Present if an arbiter closed the table.")
    departure: Departure | None = Field(description="Where a history that fails goes wrong.")
    unproved: list[Unproved] = Field(
        description="Commands that only the server vouches for, though their seat had a key or was"
        " given to a bot. Your own receipts vouch for a key or a command. Those in the case file"
        " do not."
    )
    proved: list[AuditClaim] = Field(description="It is empty if a check failed.")
    servers_word: list[AuditClaim] = Field(description="What an audit that passes leaves open.")


def audit(
    evidence: Evidence, language: Language = "en", live_secret: bytes | None = None
) -> Report:
    record, found, is_live = evidence.record, examine(evidence, live_secret), bool(live_secret)
    names, docket = found.teller.naming(language), evidence.docket or Docket()
    arbiters = {id: printable(evidence.names.get(id, ""), 100) for id in docket.arbiters}
    claims = [Word.EVERYTHING()] if is_live else []
    if (valid := none_failed(found.results)) and found.table and not is_live:
        claims = list(claims_of(evidence, found, found.table))
    return Report(
        valid=valid,
        table=quotable(table) if isinstance(table := record.get("table"), str) else None,
        events=len(record["events"]),
        live=is_live,
        checks=[to_check(result, names, is_live=is_live) for result in found.results],
        entropy_seats=_entropy_seats(record),
        seat_keys=seat_keys(record),
        key=integrity.sealing_key(record),
        key_source="given" if evidence.keys else "record",
        players=_players(seated, names) if (seated := found.teller.seated) else [],
        outcome=_outcome(found.table, docket) if found.table else None,
        disputes=_disputes(docket, arbiters, may_read=not is_live),
        looks=looks_in(docket, arbiters),
        closing=closing_in(docket, arbiters),
        departure=None if is_live else departure_in(evidence, found, names),
        unproved=unproved_among(found.commands),
        proved=_said(claims, Proved, names),
        servers_word=_said(claims, Word, names),
    )


def _players(table: Table, translator: Translator) -> list[AuditedSeat]:
    return [
        AuditedSeat(
            seat=number,
            side=table.match.side(number),
            name=None if seat.is_free else printable(translator.names[number], 100),
            player=seat.player,
            bot=seat.bot,
        )
        for number, seat in enumerate(table.seats)
    ]


def _outcome(table: Table, docket: Docket) -> AuditedOutcome | None:
    ruled = corrected(summary(table), table, docket)
    return AuditedOutcome(ending=ruled.ending, winners=ruled.winners) if ruled.ending else None


def _disputes(docket: Docket, names: Mapping[str, str], *, may_read: bool) -> list[AuditedDispute]:
    return [
        AuditedDispute(
            id=each.dispute,
            seat=each.seat,
            round=each.round,
            reason=each.reason if may_read else None,
            ruling=ruling_on(docket, each.dispute, names, may_read=may_read),
        )
        for each in docket.opened
    ]


def _said(claims: Iterable[Claim], kind: type[Rule], translator: Translator) -> list[AuditClaim]:
    marks = Translator(translator.language, PLACEHOLDERS)
    return [
        AuditClaim(code=each.code, detail=with_names(each.detail(marks), translator))
        for each in claims
        if isinstance(each.rule, kind)
    ]


def _entropy_seats(record: Document) -> list[int]:
    added: dict[int, bool] = {}
    for event in record["events"]:
        match event:
            case {"type": SeatTaken.type | SeatFreed.type, "data": {"seat": int(seat)} as data}:
                added[seat] = bool(data.get("entropy"))
    return [seat for seat in range(MOST_SEATS) if added.get(seat)]
