"""Disputes: opening one, and reading them with their findings. They never alter the game."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from domain.language import Translator
from domain.model import Model, Whole
from domain.times import Stamp, stamp
from service.audit.report import holds
from service.audit.results import Check, to_check
from service.clock import yielding
from service.commands.add_note import add_note
from service.commands.requests import require_visible
from service.errors import Conflict, Invalid, RefusedError
from service.ops import long_work
from service.ops.limits import charge_for_events
from service.players.callers import Caller, seat_key
from service.players.policy import Access, access_to
from service.queries.narration import Point, ToldMove, moves_in, rounds_in
from service.store import notes
from service.store.notes import (
    DisputeOpened,
    DisputeRuled,
    FindingAttached,
    Note,
    OperatorLooked,
    Outcome,
)
from service.wiring import Service

Statement = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=2000),
    AfterValidator(require_visible),
]

_WITHHELD = "Until the table ends, null for all but the disputing seat and the operator."


class NewDispute(Model):
    round: Annotated[Whole, Field(ge=1)]
    reason: Statement = Field(examples=["The envido went to the wrong side."])


class Finding(Model):
    at: Stamp
    valid: bool = Field(description="No check failed.")
    audited_to: int = Field(description="The checks cover every event up to this one.")
    moves: list[ToldMove]
    points: list[Point]
    checks: list[Check]


class Ruling(Model):
    at: Stamp
    outcome: Outcome
    note: str | None = Field(description=_WITHHELD)


class Dispute(Model):
    table: str
    id: int = Field(description="Counted from 1 at each table.")
    at: Stamp
    seat: int
    round: int
    reason: str | None = Field(description=_WITHHELD)
    status: Literal["open", "upheld", "rejected"]
    finding: Finding | None = Field(description="Null until a worker has audited the table.")
    ruling: Ruling | None


class Look(Model):
    at: Stamp
    seq: int = Field(description="The event that the table had reached.")


class Disputes(Model):
    disputes: list[Dispute]
    looks: list[Look] = Field(description="Each time that the operator saw all the cards.")


def open_dispute(service: Service, caller: Caller, table_id: str, request: NewDispute) -> Dispute:
    stored = service.tables.load(table_id)
    access = access_to(service, stored, caller)
    seat, key = access.require_seat(), seat_key(caller)
    charge_for_events(service, caller.address, stored.table.seq)  # for its finding's audit
    dealt, limit = stored.table.match.round_number, service.settings.max_disputes

    def decide(written: Sequence[Note]) -> Note | None:
        if notes.with_key(written, key):
            return None
        if request.round > dealt:
            raise RefusedError(Conflict.NO_SUCH_ROUND(round=request.round, last=dealt))
        opened = notes.of_kind(DisputeOpened, written)
        if sum(each.seat == seat for each in opened) >= limit:
            raise RefusedError(Conflict.TOO_MANY_DISPUTES(limit=limit))
        at, number = stamp(service.now()), len(opened) + 1
        return DisputeOpened(at=at, key=key, dispute=number, seat=seat, **request.model_dump())

    written = add_note(service, table_id, decide)
    note = notes.with_key(written, key) or written[-1]
    if not isinstance(note, DisputeOpened) or (note.round, note.reason) != (
        request.round,
        request.reason,
    ):
        raise RefusedError(Invalid.KEY_REUSED())
    return tell_dispute(service, access, [note], note)


def list_disputes(service: Service, caller: Caller, table_id: str) -> Disputes | bytes:
    written, stored = service.reader.notes(table_id), service.tables.load(table_id)
    access_to(service, stored, caller)
    size = sum(each.last_seq - each.first_seq for each in notes.of_kind(FindingAttached, written))
    version = len(written), stored.table.closing
    reader = Caller(caller.token, language=caller.language)
    return long_work.on_table(service, caller.address, size, version, _disputes, reader, table_id)


def _disputes(service: Service, caller: Caller, table_id: str) -> Disputes:
    # The notes first: a finding may cover events that a table loaded earlier had not reached.
    written, stored = service.reader.notes(table_id), service.tables.load(table_id)
    access = access_to(service, stored, caller)
    opened = yielding(notes.of_kind(DisputeOpened, written))
    return Disputes(
        disputes=[tell_dispute(service, access, written, each) for each in opened],
        looks=[Look(at=each.at, seq=each.seq) for each in notes.of_kind(OperatorLooked, written)],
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
        status=ruled.outcome if ruled else "open",
        finding=_finding(service, access, opened.round, finding) if finding else None,
        ruling=Ruling(at=ruled.at, outcome=ruled.outcome, note=ruled.note if is_privy else None)
        if ruled
        else None,
    )


def _finding(service: Service, access: Access, number: int, found: FindingAttached) -> Finding:
    stored, language = access.stored, access.caller.language
    game, translator = stored.table.game, Translator(language)
    onward = yielding(service.tables.commits(stored, found.first_seq - 1))
    commits = list(takewhile(lambda hashed: hashed.first_seq <= found.last_seq, onward))
    rounds = rounds_in(game, commits, translator)
    return Finding(
        at=found.at,
        valid=holds(found.results),
        audited_to=found.audited_to,
        # The first of these commands dealt the round; its own move belongs to the one before.
        moves=list(
            moves_in(game, commits[1:], translator, number, has_ended=access.sees_all_cards)
        ),
        points=next(each.points for each in rounds if each.round == number),
        checks=[
            to_check(each, language, is_live=not access.sees_all_cards) for each in found.results
        ],
    )
