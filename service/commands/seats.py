"""What a person does at a table: join it, change seats, act, resign, leave, and come back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import cast

from pydantic import Field, JsonValue, TypeAdapter

from domain.language import Refusal
from domain.malformed import Malformed, read
from domain.model import Model
from domain.table.commands import (
    Act,
    Command,
    Join,
    Leave,
    RegisterKey,
    Resign,
    Resume,
    as_sent,
    from_sent,
)
from domain.table.receipts import Receipt
from domain.table.seating import seat_of_player
from domain.table.state import PLAYER_NAME
from domain.table.view import View
from service import logs
from service.commands.players import require_short_name
from service.commands.receipts import notice_for, receipt_for
from service.commands.requests import NewKey, NewSeat, SeatMove
from service.commands.signatures import read_signature
from service.commands.write import Intent, TableWriter
from service.digests import digest
from service.errors import CommandRefusedError, Conflict, RefusedError, Unauthenticated, or_raise
from service.players.access import Access
from service.players.callers import Caller, new_token, seat_key, token_digest
from service.players.policy import Policy
from service.players.tokens import claim_in, seat_token
from service.queries.views import Views
from service.settings import Settings
from service.store.entries import Private
from service.store.folding import StoredTable
from service.store.redis.keyring import Keyring
from service.store.redis.presence import Presence
from service.store.tables import Tables

# Joins are the largest events, and enough of them would make a record too large to audit.
MOST_EVENTS_BEFORE_THE_START = 1000
# Only these fields of a notice are logged, since what was sent may name a card.
_LOGGED = {"table", "seat", "seq", "code"}
_LEAVE = as_sent(Leave(0))
_NEW_KEY = TypeAdapter(NewKey)


class Seated(Model):
    seat: int
    token: str = Field(description="Send it as `Authorization: Bearer`. It is shown only here.")
    receipt: Receipt


class Moved(Model):
    seat: int
    receipts: tuple[Receipt, Receipt] = Field(description="For the leave, and for the join.")


@dataclass
class Seats:
    settings: Settings
    tables: Tables
    keyring: Keyring
    presence: Presence
    policy: Policy
    views: Views
    writer: TableWriter

    def join(self, caller: Caller, table_id: str, request: NewSeat) -> Seated:
        if claim_in(caller.token) and (seated := self._join_as_player(caller, table_id, request)):
            return seated
        if request.name is None:
            raise RefusedError(Malformed.MISSING_FIELD(field="name"))
        require_short_name(self.settings, name := request.name)
        tried: list[tuple[str, Join]] = []

        def intend(stored: StoredTable) -> Intent:
            access = self._admit(stored, caller, request)
            # Only a rematch has any use for a token here; a client may send one out of habit.
            has_kept_seat = caller.token_digest in stored.secrets.kept
            token = new_token(stored, caller if has_kept_seat else replace(caller, token=None))
            private = _arriving(access) | {"token": token_digest(token)}
            if caller.idempotency_key is not None:
                private["key"] = digest("join", token)
            command = Join(request.seat, name, request.entropy, access.kept_seat, key=request.key)
            tried.append((token, command))
            return Intent(command, private)

        done = self.writer.execute(table_id, "seat", intend)
        token, command = tried[-1]
        seat = done.secrets.tokens.index(token_digest(token))
        self.presence.note(done.table, seat)
        receipt = receipt_for(self.keyring.signer, done, seat, command)
        return Seated(seat=seat, token=token, receipt=receipt)

    def _join_as_player(self, caller: Caller, table_id: str, request: NewSeat) -> Seated | None:
        """Return None if the token is for another table's seat, so the caller is a guest."""
        access = self._admit(self.tables.load(table_id), caller, request)
        if access.player is None:
            if request.name is None or (caller.token or "").startswith("player"):
                raise RefusedError(Unauthenticated.NOT_A_PLAYER())
            return None
        command = Join(
            request.seat, PLAYER_NAME, request.entropy, access.kept_seat, access.player, request.key
        )

        def intend(stored: StoredTable) -> Intent:
            return Intent(command, _arriving(self._admit(stored, caller, request)))

        try:
            done = self.writer.execute(table_id, "seat", intend)
        except RefusedError:
            # If the player has a seat already, perhaps from another device, answer with that.
            seats = self.tables.load(table_id).table.seats
            joined = next((each.occupancy for each in seats if each.player == access.player), None)
            if joined is None:
                raise
            done = self.tables.at(table_id, joined).state
            command = cast(Join, self.tables.last_command(done))
        seat = cast(int, seat_of_player(done.table, access.player))
        self.presence.note(done.table, seat)
        token, now = seat_token(done, seat, access.device), self.tables.load(table_id).table
        receipt = receipt_for(self.keyring.signer, done, seat, command)
        if request.key and request.key != now.seats[seat].key and not now.closing:
            unkeyed = replace(caller, idempotency_key=None)
            receipt = cast(Receipt, self.register_key(unkeyed, table_id, request.key).receipt)
        return Seated(seat=seat, token=token, receipt=receipt)

    def _admit(self, stored: StoredTable, caller: Caller, request: NewSeat) -> Access:
        access = self.policy.access_ignoring_unknown_token(
            stored, caller, request.invitation, request.host_token
        )
        self.policy.require_may_join(access, request.seat)
        commitment = stored.table.charter.commitment
        if request.commitment is not None and request.commitment.strip().lower() != commitment:
            raise RefusedError(Conflict.WRONG_COMMITMENT(commitment=commitment))
        if access.seat is None:
            require_room_in_history(stored)
        return access

    def move(self, caller: Caller, table_id: str, seat: int, request: SeatMove) -> Moved:
        """Leave and join in one write. The record has the two commands that any verifier knows."""
        signature = read_signature(caller.signature) if caller.signature else None
        tried: list[Join] = []

        def intend(stored: StoredTable) -> Intent:
            access = self.policy.access_to(stored, caller)
            own = access.require_seat()
            access.require_may_sit(seat)
            require_room_in_history(stored)
            was = stored.table.seats[own]
            entropy = request.entropy or was.entropy or None
            tried.append(Join(seat, cast(str, was.name), entropy, player=was.player, key=was.key))
            private = stored.arrival(own).stored_at(stored.table.seq + 2)
            if token := stored.secrets.tokens[own]:
                private["token"] = token
            if key := seat_key(caller):
                private["key"] = key
            # With no leave, a move to one's own seat is refused, unless it repeats a key.
            leave = None if own == seat else Intent(Leave(own), signature=signature)
            return Intent(tried[-1], private, preceded_by=leave)

        done = self.writer.execute(table_id, "seat", intend)
        self.presence.note(done.table, seat)
        between, signer = self.tables.at(table_id, done.table.seq - 1).state, self.keyring.signer
        leave = cast(Leave, self.tables.last_command(between))
        left = receipt_for(signer, between, leave.seat, leave)
        return Moved(seat=seat, receipts=(left, receipt_for(signer, done, seat, tried[-1])))

    def act(self, caller: Caller, table_id: str, sent: object, turn: int | None) -> View:
        def command(stored: StoredTable, seat: int) -> Command:
            return Act(seat, or_raise(stored.table.game.read_action(sent)), turn)

        return self._as_seat(caller, table_id, command)

    def send(
        self, caller: Caller, table_id: str, sent: Mapping[str, JsonValue], turn: int | None
    ) -> Receipt:
        """Carry out any command of a seat, given as its receipt will state it."""
        if sent.get("type") == "key":
            fields = {name: value for name, value in sent.items() if name != "type"}
            new: NewKey | Refusal = read(_NEW_KEY, fields, "sent")
            sent = {"type": "key", "key": or_raise(new).key}

        def command(stored: StoredTable, seat: int) -> Command:
            return or_raise(from_sent(stored.table.game, seat, sent, turn))

        return self._execute(caller, table_id, command)[1]

    def resign(self, caller: Caller, table_id: str) -> View:
        return self._as_seat(caller, table_id, lambda _, seat: Resign(seat))

    def leave(self, caller: Caller, table_id: str, seat: int) -> View:
        return self._as_seat(caller, table_id, lambda _, own: Leave(own), named=seat)

    def resume(self, caller: Caller, table_id: str, seat: int) -> View:
        return self._as_seat(caller, table_id, lambda _, own: Resume(own), named=seat)

    def register_key(self, caller: Caller, table_id: str, key: str) -> View:
        return self._as_seat(caller, table_id, lambda _, seat: RegisterKey(seat, key))

    def _as_seat(
        self,
        caller: Caller,
        table_id: str,
        command_for: Callable[[StoredTable, int], Command],
        named: int | None = None,
    ) -> View:
        done, receipt = self._execute(caller, table_id, command_for, named)
        view = self.views.named(done, None if receipt.sent == _LEAVE else receipt.seat)
        return view.model_copy(update={"receipt": receipt})

    def _execute(
        self,
        caller: Caller,
        table_id: str,
        command_for: Callable[[StoredTable, int], Command],
        named: int | None = None,
    ) -> tuple[StoredTable, Receipt]:
        key = seat_key(caller)
        private: Private = {"key": key} if key else {}
        signature = read_signature(caller.signature) if caller.signature else None
        tried: list[tuple[StoredTable, int, Intent]] = []

        def intend(stored: StoredTable) -> Intent:
            seat = self.policy.access_to(stored, caller).require_seat(named)
            intent = Intent(command_for(stored, seat), private, signature)
            tried.append((stored, seat, intent))
            return intent

        try:
            done = self.writer.execute(table_id, "seat", intend)
        except CommandRefusedError as refused:
            refused.notice = notice = notice_for(self.keyring.signer, *tried[-1], refused)
            logs.info("A command was refused", **notice.model_dump(include=_LOGGED))
            raise
        _, seat, (command, *_) = tried[-1]
        return done, receipt_for(self.keyring.signer, done, seat, command)


def _arriving(access: Access) -> Private:
    arrival = access.arrival()
    return arrival.stored_at(arrival.seq)


def require_room_in_history(stored: StoredTable) -> None:
    if stored.table.status == "waiting" and stored.table.seq > MOST_EVENTS_BEFORE_THE_START:
        raise RefusedError(Conflict.TOO_MANY_JOINS())
