"""What a person does at a table: join it, act, resign, leave, and come back."""

from collections.abc import Callable

from pydantic import Field

from domain.model import Model
from domain.table.commands import Act, Command, Join, Leave, Resign, Resume
from domain.table.view import Receipt, View
from service.commands.requests import NewSeat
from service.commands.write import Intent, execute, receipt_for
from service.digests import digest
from service.errors import Conflict, Invalid, RefusedError, or_raise
from service.players.callers import Caller, new_token, seat_key, token_digest
from service.players.policy import access_to, seat_kept_for
from service.queries.views import view_of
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
    token = new_token(stored, caller)
    private: Private = {"token": token_digest(token)}
    if caller.idempotency_key is not None:
        private["key"] = digest("join", token)

    def intend(stored: StoredTable) -> Intent:
        if stored.table.status == "waiting" and stored.table.seq > MOST_EVENTS_BEFORE_THE_START:
            raise RefusedError(Conflict.TOO_MANY_JOINS())
        entitled_to = seat_kept_for(stored, caller)
        return Intent(Join(request.seat, request.name, request.entropy, entitled_to), private)

    done = execute(service, table_id, "seat", intend)
    seat = done.secrets.tokens.index(private["token"])
    receipt = receipt_for(service, done, seat, intend(done).command)
    return Seated(seat=seat, token=token, receipt=receipt)


def act(service: Service, caller: Caller, table_id: str, sent: object, turn: int | None) -> View:
    def command(stored: StoredTable, seat: int) -> Command:
        return Act(seat, or_raise(stored.table.game.read_action(sent)), turn)

    return _as_seat(service, caller, table_id, command)


def resign(service: Service, caller: Caller, table_id: str) -> View:
    return _as_seat(service, caller, table_id, lambda _, seat: Resign(seat))


def leave(service: Service, caller: Caller, table_id: str, seat: int) -> View:
    return _as_seat(service, caller, table_id, lambda _, own: Leave(own), named=seat)


def resume(service: Service, caller: Caller, table_id: str, seat: int) -> View:
    return _as_seat(service, caller, table_id, lambda _, own: Resume(own), named=seat)


def _as_seat(
    service: Service,
    caller: Caller,
    table_id: str,
    command_for: Callable[[StoredTable, int], Command],
    named: int | None = None,
) -> View:
    key = seat_key(caller)
    private: Private = {"key": key} if key else {}
    sent: list[tuple[int, Command]] = []

    def intend(stored: StoredTable) -> Intent:
        seat = access_to(stored, caller).require_seat(named)
        sent.append((seat, command_for(stored, seat)))
        return Intent(sent[-1][1], private)

    done = execute(service, table_id, "seat", intend)
    seat, command = sent[-1]
    shown = view_of(done, None if isinstance(command, Leave) else seat)
    return shown.model_copy(update={"receipt": receipt_for(service, done, seat, command)})
