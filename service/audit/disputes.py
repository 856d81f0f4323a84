"""Disputes: opening one, and reading them with their findings and rulings."""

from collections.abc import Sequence
from typing import Annotated, Literal, cast

from pydantic import AfterValidator, Field, StringConstraints

from domain.language import Translator
from domain.model import Flag, Model, Whole
from domain.table.receipts import Notice, Receipt
from domain.table.refusals import Refused
from domain.times import Stamp, stamp
from service.audit.report import holds
from service.audit.results import Check, to_check
from service.audit.told_round import tell_round
from service.clock import yielding
from service.commands.add_note import add_note, is_repeat
from service.commands.arbitration import carry_out
from service.commands.requests import require_visible
from service.errors import Conflict, Invalid, RefusedError
from service.ops import long_work
from service.ops.limits import charge_for_events
from service.players.callers import Caller, seat_key
from service.players.policy import Access, access_to
from service.queries.catalogue import public_keys
from service.queries.history import Wording, translator_for
from service.queries.narration import Point, ToldMove
from service.signing import is_genuine
from service.store import notes
from service.store.notes import (
    DisputeOpened,
    DisputeRuled,
    FindingAttached,
    Note,
    OperatorLooked,
    Outcome,
    Remedy,
)
from service.wiring import Service

Statement = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=2000),
    AfterValidator(require_visible),
]

# Workers read a table's notes at each of its steps, so they must stay small.
MOST_EVIDENCE_A_SEAT = 200

_WITHHELD = "Until the table ends, null for all but the disputing seat and the operator."


class NewDispute(Model):
    round: Annotated[Whole, Field(ge=1)]
    reason: Statement = Field(examples=["The envido went to the wrong side."])
    receipts: tuple[Receipt, ...] = ()
    notices: tuple[Notice, ...] = ()
    pause: Flag = Field(
        default=False,
        description="Stop the clock until the ruling, for a bounded time. Once a seat.",
    )


class Finding(Model):
    at: Stamp
    valid: bool = Field(description="No check failed.")
    audited_to: int = Field(description="The checks cover every event up to this one.")
    moves: list[ToldMove]
    points: list[Point]
    transcript: list[str] = Field(description="All that a spectator saw of the round, in words.")
    checks: list[Check]


class Ruling(Model):
    at: Stamp
    outcome: Outcome
    note: str | None = Field(description=_WITHHELD)
    remedy: Remedy | None


class Dispute(Model):
    table: str
    id: int = Field(description="Counted from 1 at each table.")
    at: Stamp
    seat: int
    round: int
    reason: str | None = Field(description=_WITHHELD)
    receipts: tuple[Receipt, ...] | None = Field(description=_WITHHELD)
    notices: tuple[Notice, ...] | None = Field(description=_WITHHELD)
    pause: bool = Field(description="It asked for the clock to be stopped.")
    status: Literal["open", "upheld", "rejected"]
    finding: Finding | None = Field(description="Null until a worker has audited the table.")
    ruling: Ruling | None


class Look(Model):
    at: Stamp
    seq: int = Field(description="The event that the table had reached.")
    round: int | None = Field(description="Null for a look at the cards as they then lay.")


class Disputes(Model):
    disputes: list[Dispute]
    looks: list[Look] = Field(description="Each time that the operator saw all the cards.")


def open_dispute(service: Service, caller: Caller, table_id: str, request: NewDispute) -> Dispute:
    stored = service.tables.load(table_id)
    access = access_to(service, stored, caller)
    seat, key = access.require_seat(), seat_key(caller)
    charge_for_events(service, caller.address, stored.table.seq)  # for its finding's audit
    _require_genuine(service, table_id, request)
    dealt = stored.table.match.round_number

    def decide(written: Sequence[Note]) -> Note | None:
        opened = notes.of_kind(DisputeOpened, written)
        at, number = stamp(service.now()), len(opened) + 1
        new = DisputeOpened(at=at, key=key, dispute=number, seat=seat, **dict(request))
        if is_repeat(written, new, ignoring={"dispute"}):
            return None
        if request.round > dealt:
            raise RefusedError(Conflict.NO_SUCH_ROUND(round=request.round, last=dealt))
        _require_within_limits(service, [*(each for each in opened if each.seat == seat), new])
        return new

    written = add_note(service, table_id, decide)
    note = cast(DisputeOpened, notes.with_key(written, key) or written[-1])
    carry_out(service, stored, written)
    return tell_dispute(service, access, [note], note)


def _require_genuine(service: Service, table_id: str, request: NewDispute) -> None:
    """Or else a player could make an honest table's finding and case file fail."""
    keys = public_keys(service).keys if request.receipts or request.notices else []
    for field, evidence in (("receipts", request.receipts), ("notices", request.notices)):
        for number, each in enumerate(evidence, start=1):
            if each.table != table_id or not is_genuine(each, keys):
                raise RefusedError(Invalid.FALSE_EVIDENCE(field=field, number=number))


def _require_within_limits(service: Service, own: Sequence[DisputeOpened]) -> None:
    if len(own) > (limit := service.settings.max_disputes):
        raise RefusedError(Conflict.TOO_MANY_DISPUTES(limit=limit))
    if sum(each.pause for each in own) > 1:
        raise RefusedError(Refused.PAUSE_USED())
    if sum(len(each.evidence) for each in own) > MOST_EVIDENCE_A_SEAT:
        raise RefusedError(
            Invalid.OVER_LIMIT(what="receipts + notices", limit=MOST_EVIDENCE_A_SEAT)
        )


def list_disputes(service: Service, caller: Caller, table_id: str) -> Disputes | bytes:
    written, stored = service.reader.notes(table_id), service.tables.load(table_id)
    access = access_to(service, stored, caller)
    version = len(written), stored.table.closing, naming(service, access)
    reader = Caller(caller.token, language=caller.language)
    return long_work.on_table(
        service, caller.address, events_to_tell(written), version, _disputes, reader, table_id
    )


def _disputes(service: Service, caller: Caller, table_id: str) -> Disputes:
    # The notes first: a finding may cover events that a table loaded earlier had not reached.
    written, stored = service.reader.notes(table_id), service.tables.load(table_id)
    return tell_disputes(service, access_to(service, stored, caller), written)


def events_to_tell(written: Sequence[Note]) -> int:
    return sum(each.last_seq - each.first_seq for each in notes.of_kind(FindingAttached, written))


def naming(service: Service, access: Access) -> Translator:
    return translator_for(service, access.stored, access.caller, Wording(names=True))


def tell_disputes(service: Service, access: Access, written: Sequence[Note]) -> Disputes:
    opened = yielding(notes.of_kind(DisputeOpened, written))
    looks = notes.of_kind(OperatorLooked, written)
    return Disputes(
        disputes=[tell_dispute(service, access, written, each) for each in opened],
        looks=[Look(at=each.at, seq=each.seq, round=each.round) for each in looks],
    )


def tell_dispute(
    service: Service, access: Access, written: Sequence[Note], opened: DisputeOpened
) -> Dispute:
    number = opened.dispute
    finding = next(
        (n for n in notes.of_kind(FindingAttached, written) if n.dispute == number), None
    )
    ruled = next((n for n in notes.of_kind(DisputeRuled, written) if n.dispute == number), None)
    is_privy = access.reads_complaint_of(opened.seat)
    return Dispute(
        table=access.stored.table.id,
        id=number,
        at=opened.at,
        seat=opened.seat,
        round=opened.round,
        reason=opened.reason if is_privy else None,
        receipts=opened.receipts if is_privy else None,
        notices=opened.notices if is_privy else None,
        pause=opened.pause,
        status=ruled.outcome if ruled else "open",
        finding=_finding(service, access, opened.round, finding) if finding else None,
        ruling=_ruling(ruled, is_privy=is_privy) if ruled else None,
    )


def _ruling(ruled: DisputeRuled, *, is_privy: bool) -> Ruling:
    note = ruled.note if is_privy else None
    return Ruling(at=ruled.at, outcome=ruled.outcome, note=note, remedy=ruled.remedy)


def _finding(service: Service, access: Access, number: int, found: FindingAttached) -> Finding:
    translator, is_live = naming(service, access), not access.sees_all_cards
    told = tell_round(
        service, access.stored, number, found.first_seq, found.last_seq, None, translator
    )
    return Finding(
        at=found.at,
        valid=holds(found.results),
        audited_to=found.audited_to,
        moves=told.moves,
        points=told.points,
        transcript=[event.sentence for event in told.events],
        checks=[to_check(each, translator, is_live=is_live) for each in found.results],
    )
