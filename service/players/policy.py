"""The one policy: what a caller may see and do at a table, and who is the operator."""

import hmac
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from domain.table.seating import no_such_seat, seat_of_player
from domain.table.view import Viewer
from service.errors import (
    Forbidden,
    NotFound,
    RefusedError,
    TableDeletedError,
    Unauthenticated,
    or_raise,
)
from service.ops.limits import Limits
from service.players.callers import Caller, token_digest
from service.players.issued_tokens import IssuedTokens
from service.players.profiles import Profiles
from service.players.tokens import (
    Claim,
    claim_in,
    has_issued_form,
    is_same,
    read_ticket,
    seat_token,
    table_token,
)
from service.settings import Settings
from service.store.folding import StoredTable
from service.store.pairing import Pairing
from service.store.profile import Device, Profile
from service.store.redis.presence import Presence
from service.store.tables import Tables


@dataclass(frozen=True)
class Access:
    """One caller's rights at one table, as that table stands. With none, it is a spectator."""

    stored: StoredTable
    caller: Caller
    seat: int | None = None
    # A free seat that is being kept for this caller.
    kept_seat: int | None = None
    player: str | None = None
    device: str = ""
    is_invited: bool = False
    is_host: bool = False
    is_operator: bool = False

    @property
    def may_watch(self) -> bool:
        table = self.stored.table
        has_seat = (self.seat, self.kept_seat, seat_of_player(table, self.player)) != (None,) * 3
        is_let_in = has_seat or self.is_invited or self.is_host or self.is_operator
        return is_let_in or not table.charter.private

    def require_host(self) -> None:
        if self.caller.token is None:
            raise RefusedError(Unauthenticated.TOKEN_REQUIRED())
        if not (self.is_host or self.is_operator):
            raise RefusedError(Forbidden.NOT_THE_HOST())

    def require_seat(self, named: int | None = None) -> int:
        """Only a seat sends commands, and only for itself."""
        if self.seat is None:
            has_token = self.caller.token is not None
            rule = Unauthenticated.WRONG_TOKEN if has_token else Unauthenticated.TOKEN_REQUIRED
            raise RefusedError(rule())
        if named not in (None, self.seat):
            raise RefusedError(Forbidden.NOT_YOUR_SEAT(seat=named))
        return self.seat

    def viewer(self, asked: Viewer) -> Viewer:
        """Allow the caller's own seat at any time, and any seat or all once the table ends."""
        if asked is None or asked == self.seat:
            return self.seat
        if asked != "all":
            or_raise(no_such_seat(self.stored.table, asked))
        if not self.sees_all_cards:
            raise RefusedError(Forbidden.STILL_HIDDEN())
        return asked

    @property
    def sees_all_cards(self) -> bool:
        """Whoever sees all the cards may also read the record and a failed check's details."""
        return bool(self.stored.table.closing)

    @property
    def reads_chat(self) -> bool:
        return self.seat is not None or self.is_operator

    def reads_complaint_of(self, seat: int) -> bool:
        """A complaint is hidden from the other seats, since it may name cards."""
        return self.sees_all_cards or self.is_operator or self.seat == seat


@dataclass
class Policy:
    settings: Settings
    tables: Tables
    profiles: Profiles
    database: Pairing
    limits: Limits
    issued_tokens: IssuedTokens
    presence: Presence

    def access(self, table_id: str, caller: Caller) -> Access:
        return self.access_to(self.tables.load(table_id), caller)

    def access_to(self, stored: StoredTable, caller: Caller) -> Access:
        """A token that means nothing at this table is refused, not taken for a spectator's."""
        access = self._recognised(stored, caller)
        _require_visible(access or Access(stored, caller))
        if access is None:
            rule = Unauthenticated.WRONG_TICKET if caller.ticket else Unauthenticated.WRONG_TOKEN
            raise RefusedError(rule())
        self._refuse_banned(access)
        if access.seat is not None:
            self.presence.note(stored.table, access.seat)
        return access

    def access_ignoring_unknown_token(
        self, stored: StoredTable, caller: Caller, invitation: str | None = None
    ) -> Access:
        """Treat an unknown token as a spectator's, since clients send tokens out of habit."""
        access = self._recognised(stored, caller) or Access(stored, caller)
        # The repeat of a join at a rematch comes with a token whose seat is no longer kept.
        was_kept = caller.token_digest in stored.secrets.kept
        if was_kept or is_same(invitation, table_token(stored, "invitation")):
            access = replace(access, is_invited=True)
        elif invitation and (own := token_digest(invitation)) in stored.secrets.kept:
            # Each who was matched has an invitation of its own, to one seat.
            access = replace(access, is_invited=True, kept_seat=stored.secrets.kept.index(own))
        _require_visible(access)
        self._refuse_banned(access)
        return access

    def _refuse_banned(self, access: Access) -> None:
        if access.player and self.profiles.of([access.player], access.stored)[access.player].banned:
            raise RefusedError(Forbidden.BANNED())

    def require_player(self, caller: Caller) -> Profile:
        self.database.required()
        claim = claim_in(caller.token)
        return _holder(claim and self.profiles.latest(claim.player), caller)

    def player_of(self, caller: Caller) -> Profile | None:
        """Return None unless the token is a player's. This works with the database down."""
        claim = claim_in(caller.token)
        if claim is None or claim.kind != "player":
            return None
        return _holder(self.profiles.of([claim.player]).get(claim.player), caller)

    def sees_unlisted_tables_shared_by(self, players: Collection[str], caller: Caller) -> bool:
        """Of the tables at which all these players sat, a stranger learns only of the listed."""
        if (claim := claim_in(caller.token)) and claim.player in players:
            with suppress(RefusedError):
                return bool(self.require_player(caller))
        return self.is_operator(caller)

    def _recognised(self, stored: StoredTable, caller: Caller) -> Access | None:
        spectator = Access(stored, caller)
        if caller.ticket:
            return self._by_ticket(spectator, caller.ticket)
        if caller.token is None:
            return spectator
        for number, seat in enumerate(stored.table.seats):
            if seat.occupancy is not None and stored.secrets.tokens[number] == caller.token_digest:
                return Access(stored, caller, seat=number)
            is_kept_for_guest = seat.kept and not seat.reserved
            if is_kept_for_guest and stored.secrets.kept[number] == caller.token_digest:
                return Access(stored, caller, kept_seat=number)
        if self.is_operator(caller):
            return Access(stored, caller, is_operator=True)
        if is_same(caller.token, table_token(stored, "host")):
            return Access(stored, caller, is_host=True)
        if is_same(caller.token, table_token(stored, "invitation")):
            return Access(stored, caller, is_invited=True)
        claim = claim_in(caller.token)
        return self._by_player(spectator, claim) if claim else None

    def _by_player(self, spectator: Access, claim: Claim) -> Access | None:
        stored, caller = spectator.stored, spectator.caller
        device = self._device(stored, claim.player, claim.device)
        if device is None:
            return None
        holds = device.digest == caller.token_digest or _is_seat_token(stored, caller, claim)
        if not holds and not self._is_from_last_game(stored, caller, claim):
            return None
        access = replace(spectator, player=claim.player, device=claim.device)
        if (own := seat_of_player(stored.table, claim.player)) is None:
            return access if holds else None
        seat = stored.table.seats[own]
        is_seated = holds and seat.occupancy is not None
        if is_seated:
            self._record_any_look(stored, own, claim.player, claim.device)
        return replace(
            access, seat=own if is_seated else None, kept_seat=own if seat.kept else None
        )

    def _by_ticket(self, spectator: Access, text: str) -> Access | None:
        stored = spectator.stored
        if (ticket := read_ticket(stored, text)) is None:
            return None
        if ticket.player and not self._device(stored, ticket.player, ticket.device):
            return None
        if ticket.occupancy is None:
            return replace(spectator, is_invited=True)
        seats = {seat.occupancy: number for number, seat in enumerate(stored.table.seats)}
        if (seat := seats.get(ticket.occupancy)) is None:
            return None
        if ticket.player:
            self._record_any_look(stored, seat, ticket.player, ticket.device)
        return replace(spectator, seat=seat, player=ticket.player or None, device=ticket.device)

    def _record_any_look(self, stored: StoredTable, seat: int, player: str, device: str) -> None:
        """No request is given a seat, and so its cards, before this has been stored."""
        is_by_operator = self.profiles.of([player], stored)[player].is_by_operator(device)
        if is_by_operator and not stored.table.closing:
            self.issued_tokens.record_look(stored.table, seat, device)

    def _device(self, stored: StoredTable, player: str, device_id: str) -> Device | None:
        profile = self.profiles.of([player], stored).get(player)
        devices = profile.devices if profile else ()
        return next((each for each in devices if each.id == device_id), None)

    def _is_from_last_game(self, stored: StoredTable, caller: Caller, claim: Claim) -> bool:
        """A player may come to a rematch with the token of the game before, as a guest does."""
        if claim.kind == "seat" and (last := stored.table.charter.rematch_of):
            with suppress(RefusedError):  # That table has been deleted.
                return _is_seat_token(self.tables.load(last), caller, claim)
        return False

    def limit_guesses(self, caller: Caller) -> None:
        """Call this before any table is read, so that the count tells nothing of a private one."""
        if caller.token and self._admin_token() and not has_issued_form(caller.token):
            self.limits.charge_for_guess(caller.address, is_right=self._has_admin_token(caller))

    def is_operator(self, caller: Caller) -> bool:
        is_right, token = self._has_admin_token(caller), self._admin_token()
        # `limit_guesses` passes seats' tokens, and an operator may have chosen one of that form.
        if has_issued_form(token) and len(caller.token or "") == len(token):
            self.limits.charge_for_guess(caller.address, is_right=is_right)
        return is_right

    def conceal(self, deleted: TableDeletedError, caller: Caller) -> RefusedError:
        """Only the operator is told that a private table was deleted, and so that it existed."""
        if deleted.was_private and not self.is_operator(caller):
            return RefusedError(NotFound.NO_SUCH_TABLE(id=deleted.table_id))
        return deleted

    def _has_admin_token(self, caller: Caller) -> bool:
        token = self._admin_token()
        return bool(token) and hmac.compare_digest(caller.token_digest, token_digest(token))

    def has_arbiter(self, access: Access) -> bool:
        """Whether anybody could rule on this table's disputes. Only then may a seat pause it."""
        return bool(self._admin_token())

    def require_operator(self, caller: Caller) -> None:
        if not self._admin_token():
            raise RefusedError(Forbidden.NO_OPERATOR())
        if not self.is_operator(caller):
            raise RefusedError(Unauthenticated.NOT_THE_OPERATOR())

    def _admin_token(self) -> str:
        # No header can carry the newline with which a token read from a file ends.
        token = self.settings.admin_token
        return token.get_secret_value().strip() if token else ""


def _holder(profile: Profile | None, caller: Caller) -> Profile:
    if not profile or all(each.digest != caller.token_digest for each in profile.devices):
        raise RefusedError(Unauthenticated.NOT_A_PLAYER())
    if profile.banned:
        raise RefusedError(Forbidden.BANNED())
    return profile


def _require_visible(access: Access) -> None:
    """To everyone else, a private table is one that does not exist."""
    if not access.may_watch:
        raise RefusedError(NotFound.NO_SUCH_TABLE(id=access.stored.table.id))


def _is_seat_token(stored: StoredTable, caller: Caller, claim: Claim) -> bool:
    own = seat_of_player(stored.table, claim.player)
    if own is None or stored.table.seats[own].occupancy is None:
        return False
    return is_same(caller.token, seat_token(stored, own, claim.device))
