"""What a person does at a table: join it, act, resign, leave, and come back."""

from collections.abc import Callable

from pydantic import Field

from domain.model import Model
from domain.table.commands import Act, Command, Join, Leave, Resign, Resume
from domain.table.view import Receipt, View
from service.commands.requests import NewSeat
from service.commands.write import Intent, execute, receipt_for
from service.errors import Conflict, Forbidden, Invalid, RefusedError, or_raise
from service.players import policy
from service.players.policy import Caller
from service.queries.view_json import Encoded, view_with_receipt
from service.store.entries import Private
from service.store.folding import StoredTable
from service.wiring import Service

# Joins are the largest events, and enough of them would make a record too large to audit.
MOST_EVENTS_BEFORE_THE_START = 1000


class Seated(Model):
    seat: int
    token: str = Field(description="Send it as `Authorization: Bearer`. It is shown only here.")
    receipt: Receipt


def join(service: Service, caller: Caller, table_id: str, request: NewSeat) -> Seated:
    if len(request.name) > service.settings.max_name_length:
        limit = service.settings.max_name_length
        raise RefusedError(Invalid.OVER_LIMIT(what="name", limit=limit))
    stored = service.tables.cached(table_id) or service.tables.load(table_id)
    commitment = stored.table.charter.commitment
    if request.commitment is not None and request.commitment.strip().lower() != commitment:
        raise RefusedError(Conflict.WRONG_COMMITMENT(commitment=commitment))
    if caller.token and caller.token_digest not in stored.secrets.kept:
        # Only a rematch has any use for a token here; a client may send one out of habit.
        caller = Caller(idempotency_key=caller.idempotency_key)
    token = policy.new_token(stored, caller)
    private: Private = {"token": policy.token_digest(token)}
    if caller.idempotency_key is not None:
        private["key"] = policy.digest("join", token)

    def intend(stored: StoredTable) -> Intent:
        if stored.table.status == "waiting" and stored.table.seq > MOST_EVENTS_BEFORE_THE_START:
            raise RefusedError(Conflict.TOO_MANY_JOINS())
        entitled_to = policy.kept_for(stored, caller)
        return Intent(Join(request.seat, request.name, request.entropy, entitled_to), private)

    done = execute(service, table_id, "seat", intend)
    seat = done.secrets.tokens.index(private["token"])
    receipt = receipt_for(service, done, seat, intend(done).command)
    return Seated(seat=seat, token=token, receipt=Receipt.model_validate_json(receipt))


def act(
    service: Service, caller: Caller, table_id: str, sent: object, turn: int | None
) -> Encoded[View]:
    def command(stored: StoredTable, seat: int) -> Command:
        return Act(seat, or_raise(stored.table.game.read_action(sent)), turn)

    return _as_seat(service, caller, table_id, command)


def resign(service: Service, caller: Caller, table_id: str) -> Encoded[View]:
    return _as_seat(service, caller, table_id, lambda _, seat: Resign(seat))


def leave(service: Service, caller: Caller, table_id: str, seat: int) -> Encoded[View]:
    return _as_seat(service, caller, table_id, lambda _, own: Leave(_own(seat, own)))


def resume(service: Service, caller: Caller, table_id: str, seat: int) -> Encoded[View]:
    return _as_seat(service, caller, table_id, lambda _, own: Resume(_own(seat, own)))


def _own(seat: int, own: int) -> int:
    if seat != own:
        raise RefusedError(Forbidden.NOT_YOUR_SEAT(seat=seat))
    return own


def _as_seat(
    service: Service,
    caller: Caller,
    table_id: str,
    command_for: Callable[[StoredTable, int], Command],
) -> Encoded[View]:
    key = policy.seat_key(caller)
    private: Private = {"key": key} if key else {}
    sent: list[tuple[int, Command]] = []

    def intend(stored: StoredTable) -> Intent:
        seat = policy.require_seat(stored, caller)
        sent.append((seat, command_for(stored, seat)))
        return Intent(sent[-1][1], private)

    done = execute(service, table_id, "seat", intend)
    seat, command = sent[-1]
    viewer = None if isinstance(command, Leave) else seat
    receipt = receipt_for(service, done, seat, command)
    return view_with_receipt(done, viewer, receipt)
