"""What the operator can do with the admin token."""

import hmac
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from domain.model import AsTyped, Model
from domain.table.view import View, view
from domain.times import stamp
from service import logs
from service.audit.disputes import Dispute, Statement, told
from service.errors import (
    Conflict,
    CorruptTableError,
    Forbidden,
    Invalid,
    NotFound,
    RefusedError,
    Unauthenticated,
)
from service.players import policy
from service.players.policy import Caller
from service.projections.handlers import set_aside
from service.store import notes
from service.store.notes import DisputeOpened, DisputeRuled, Note, OperatorLooked, Outcome
from service.wiring import Service

TABLES_A_PAGE = 20


class DocketQuery(Model):
    cursor: str = Field(default="", description="The `next` of the page before.")


class Docket(Model):
    disputes: list[Dispute]
    next: str | None = Field(description="The next page's `cursor`; null on the last page.")


class NewRuling(Model):
    outcome: Annotated[Outcome, AsTyped]
    note: Statement


class SetAside(Model):
    tables: dict[str, str] = Field(description="From a table's id to what is wrong with it.")


def open_disputes(service: Service, caller: Caller, query: DocketQuery) -> Docket:
    _require_operator(service, caller)
    found = service.indexes.disputed(query.cursor, TABLES_A_PAGE + 1)
    disputes = []
    for table_id in found[:TABLES_A_PAGE]:
        try:
            written, stored = notes.read(service, table_id), service.tables.load(table_id)
            for each in notes.unanswered(written, DisputeRuled):
                disputes.append(told(service, stored, written, each, "operator", caller.language))
        except CorruptTableError as corruption:
            set_aside(service, corruption)
        except RefusedError:
            set_aside(service, CorruptTableError(table_id, "its stream is missing"))
    return Docket(disputes=disputes, next=found[-2] if len(found) > TABLES_A_PAGE else None)


def look(service: Service, caller: Caller, table_id: str) -> View:
    """The look is written down first, so none goes unrecorded."""
    _require_operator(service, caller)
    stored, key = service.tables.load(table_id), policy.seat_key(caller)
    new = OperatorLooked(at=stamp(service.now()), key=key, seq=stored.table.seq)
    written = notes.add(
        service, table_id, lambda so_far: None if notes.with_key(so_far, key) else new
    )
    note = notes.with_key(written, key) or new
    if not isinstance(note, OperatorLooked):
        raise RefusedError(Invalid.KEY_REUSED())
    logs.warning("The operator looked at all the cards", table=table_id, seq=note.seq)
    return view(service.tables.at(table_id, note.seq).table, "all")


def rule(
    service: Service, caller: Caller, table_id: str, number: int, request: NewRuling
) -> Dispute:
    _require_operator(service, caller)
    service.tables.load(table_id)
    key = policy.seat_key(caller)
    new = DisputeRuled(at=stamp(service.now()), key=key, dispute=number, **request.model_dump())

    def decide(written: Sequence[Note]) -> Note | None:
        if earlier := notes.with_key(written, key):
            if earlier.model_dump(exclude={"at"}) != new.model_dump(exclude={"at"}):
                raise RefusedError(Invalid.KEY_REUSED())
            return None
        if not 1 <= number <= len(notes.of_kind(DisputeOpened, written)):
            raise RefusedError(NotFound.NO_SUCH_DISPUTE(id=number))
        if all(each.dispute != number for each in notes.unanswered(written, DisputeRuled)):
            raise RefusedError(Conflict.ALREADY_RULED())
        return new

    written = notes.add(service, table_id, decide)
    opened = notes.of_kind(DisputeOpened, written)[number - 1]
    return told(
        service, service.tables.load(table_id), written, opened, "operator", caller.language
    )


def tables_set_aside(service: Service, caller: Caller) -> SetAside:
    _require_operator(service, caller)
    return SetAside(tables=service.indexes.tables_set_aside())


def _require_operator(service: Service, caller: Caller) -> None:
    setting = service.settings.admin_token
    # No header can carry the newline with which a token read from a file ends.
    token = setting.get_secret_value().strip() if setting else ""
    if not token:
        raise RefusedError(Forbidden.NO_OPERATOR())
    presented, rightful = (policy.token_digest(each) for each in (caller.token or "", token))
    if not hmac.compare_digest(presented, rightful):
        raise RefusedError(Unauthenticated.NOT_THE_OPERATOR())
