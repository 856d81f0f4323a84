"""What the operator can do with the admin token."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from pydantic import Field

from domain.language import Refusal
from domain.malformed import Malformed, not_a_choice
from domain.model import AsTyped, Model
from domain.options import conflicting
from domain.table.state import Table
from domain.table.view import View
from domain.times import stamp
from service.audit.disputes import Dispute, Statement, tell_dispute
from service.commands.abandon import abandon
from service.commands.add_note import add_note, is_repeat
from service.commands.arbitration import carry_out
from service.errors import (
    Conflict,
    CorruptTableError,
    Gone,
    NotFound,
    RefusedError,
    or_raise,
)
from service.ops.health import set_aside
from service.players.callers import Caller, seat_key
from service.players.policy import Access, require_operator
from service.projections.retention import delete_ended
from service.queries.views import present_view
from service.store import notes
from service.store.notes import DisputeOpened, DisputeRuled, Note, Outcome, Remedy
from service.wiring import Service

TABLES_A_PAGE = 20


class DocketQuery(Model):
    cursor: str = Field(default="", description="The `next` of the page before.")


class Docket(Model):
    disputes: list[Dispute]
    next: str | None = Field(description="The next page's `cursor`; null on the last page.")


class NewRuling(Model):
    outcome: Annotated[Outcome, AsTyped]
    note: Statement = Field(examples=["The finding bears this out."])
    remedy: Remedy | None = Field(default=None, description="Only if it is upheld.")


class SetAside(Model):
    tables: dict[str, str] = Field(description="From a table's id to what is wrong with it.")


def open_disputes(service: Service, caller: Caller, query: DocketQuery) -> Docket:
    require_operator(service.settings, caller)
    found = service.indexes.disputed(query.cursor, TABLES_A_PAGE + 1)
    if sql := service.pairing.checked():
        archived = sql.listing.disputed(query.cursor.replace("\0", ""), TABLES_A_PAGE + 1)
        found = sorted({*found, *archived})[: TABLES_A_PAGE + 1]
    disputes = []
    for table_id in found[:TABLES_A_PAGE]:
        try:
            written, stored = service.reader.notes(table_id), service.tables.load(table_id)
            access = Access(stored, caller, is_operator=True)
            for each in notes.unanswered(written, DisputeRuled):
                disputes.append(tell_dispute(service, access, written, each))
        except CorruptTableError as corruption:
            set_aside(service, corruption)
        except RefusedError as refused:
            if refused.refusal.rule is not Gone.TABLE_DELETED:
                set_aside(service, CorruptTableError(table_id, "its stream is missing"))
    return Docket(disputes=disputes, next=found[-2] if len(found) > TABLES_A_PAGE else None)


def rule(
    service: Service, caller: Caller, table_id: str, number: int, request: NewRuling
) -> Dispute:
    require_operator(service.settings, caller)
    stored, key = service.tables.load(table_id), seat_key(caller)
    or_raise(_judge_remedy(stored.table, request))
    new = DisputeRuled(at=stamp(service.now()), key=key, dispute=number, **dict(request))

    def decide(written: Sequence[Note]) -> Note | None:
        if is_repeat(written, new):
            return None
        if not 1 <= number <= len(notes.of_kind(DisputeOpened, written)):
            raise RefusedError(NotFound.NO_SUCH_DISPUTE(id=number))
        if all(each.dispute != number for each in notes.unanswered(written, DisputeRuled)):
            raise RefusedError(Conflict.ALREADY_RULED())
        return new

    written = add_note(service, table_id, decide)
    stored = carry_out(service, service.tables.load(table_id), written)
    service.wakeups.announce(table_id)
    opened = notes.of_kind(DisputeOpened, written)[number - 1]
    return tell_dispute(service, Access(stored, caller, is_operator=True), written, opened)


def _judge_remedy(table: Table, request: NewRuling) -> Refusal | None:
    if (remedy := request.remedy) is None:
        return None
    if request.outcome != "upheld":
        return conflicting(
            "only an upheld dispute has a remedy", "solo una reclamación estimada tiene remedio"
        )
    if remedy.type == "annul":
        return None if remedy.side is None else Malformed.UNKNOWN_FIELD(field="side")
    if remedy.side is None:
        return Malformed.MISSING_FIELD(field="side")
    sides = range(table.match.sides)
    return None if remedy.side in sides else not_a_choice("side", remedy.side, sides)


def close_table(service: Service, caller: Caller, table_id: str) -> View:
    require_operator(service.settings, caller)
    stored = service.tables.load(table_id)
    if stored.table.closing != "by_operator":
        stored = abandon(service, table_id)
    return present_view(service, stored, None)


def delete_table(service: Service, caller: Caller, table_id: str) -> None:
    require_operator(service.settings, caller)
    service.sql()
    with suppress(CorruptTableError):
        if not service.tables.load(table_id).table.closing:
            with suppress(RefusedError):  # It has just ended by itself.
                abandon(service, table_id)
    delete_ended(service, table_id)


def tables_set_aside(service: Service, caller: Caller) -> SetAside:
    require_operator(service.settings, caller)
    return SetAside(tables=service.indexes.tables_set_aside())
