"""The one policy: what a caller may see and do at a table, and who may arbitrate there."""

import hmac
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, get_args

from domain.arbiter import Acted
from domain.table.lobby import Power
from domain.table.refusals import Refused
from domain.table.seating import has_fixed_seats, no_such_seat, seat_of_player
from domain.table.view import Viewer
from service.errors import (
    CorruptStreamError,
    DatabaseError,
    Forbidden,
    NotFound,
    RefusedError,
    TableDeletedError,
    Unauthenticated,
    or_raise,
)
from service.ops.limits import Limits
from service.players.callers import Caller, token_digest
from service.players.club_tables import ClubTables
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
from service.store.folding import Arrival, StoredTable
from service.store.pairing import Pairing
from service.store.profile import Device, Profile
from service.store.redis.presence import Presence
from service.store.tables import Tables

_WHILE_THE_HOST_IS_GONE: tuple[Power, ...] = ("seat_bot", "cancel")

# Which of a club's tables a caller finds by asking for the club.
Reach = Literal["all", "listed", "none"]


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
    # It has the host's token, opened the table as a player, or sits there as a host.
    is_host: bool = False
    is_operator: bool = False
    # These two are looked up only for a player with no seat at a club's table.
    is_member: bool = False
    is_arbiter: bool = False

    @property
    def may_watch(self) -> bool:
        table = self.stored.table
        has_seat = (self.seat, self.kept_seat, seat_of_player(table, self.player)) != (None,) * 3
        is_let_in = has_seat or self.is_invited or self.is_host or self.is_operator
        return is_let_in or self.is_member or not table.charter.private

    @property
    def is_removed(self) -> bool:
        """A player is welcome for as long as the host keeps it a seat."""
        if self.is_host or seat_of_player(self.stored.table, self.player) is not None:
            return False
        return not {self.player, self.caller.token_digest}.isdisjoint(self.stored.secrets.removed)

    @property
    def may_invite(self) -> bool:
        """A seat that was reserved gives no right to bring others, unless it is a host's."""
        table = self.stored.table
        came_freely = self.seat is not None and not table.seats[self.seat].reserved
        has_right = came_freely or self.is_host or self.is_operator
        return has_right and not has_fixed_seats(table.charter)

    def require_may_sit(self, seat: int | None) -> None:
        """`seat` is the one that is asked for, if any. The table's own rules come after this."""
        if self.is_removed:
            raise RefusedError(Forbidden.REMOVED())
        if has_fixed_seats(self.stored.table.charter):
            own = self.kept_seat if self.seat is None else self.seat
            if own is None or seat not in (None, own):
                raise RefusedError(
                    Refused.TABLE_FULL() if seat is None else Refused.SEAT_KEPT(seat=seat)
                )
            if (matched := self.stored.secrets.matched) and self.player not in (None, matched[own]):
                raise RefusedError(Refused.SEAT_KEPT(seat=own))

    def arrival(self) -> Arrival:
        """Describe this caller's join, if it comes next. A rematch's own people all host it."""
        table, kept = self.stored.table, self.stored.secrets.kept
        is_for_its_own = table.charter.private and not table.charter.club
        is_expected = is_for_its_own or self.kept_seat is not None
        is_host = self.is_host or bool(table.charter.rematch_of and is_expected)
        digest = self.caller.token_digest
        return Arrival(table.seq + 1, is_host, digest if digest in kept else "")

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
        return self.seat is not None or self.is_operator or self.is_arbiter

    def reads_complaint_of(self, seat: int) -> bool:
        """A complaint is hidden from the other seats, since it may name cards."""
        return self.sees_all_cards or self.is_operator or self.is_arbiter or self.seat == seat


@dataclass
class Policy:
    settings: Settings
    tables: Tables
    profiles: Profiles
    database: Pairing
    limits: Limits
    issued_tokens: IssuedTokens
    presence: Presence
    club_tables: ClubTables

    def access(self, table_id: str, caller: Caller) -> Access:
        return self.access_to(self.tables.load(table_id), caller)

    def access_to(self, stored: StoredTable, caller: Caller, *, may_lag: bool = False) -> Access:
        """A token that means nothing at this table is refused, not taken for a spectator's.

        With `may_lag`, a change of role in the table's club may take a few seconds to count.
        """
        if access := self._recognised(stored, caller):
            access = self._with_role(access, may_lag)
        _require_visible(access or Access(stored, caller))
        if access is None:
            rule = Unauthenticated.WRONG_TICKET if caller.ticket else Unauthenticated.WRONG_TOKEN
            raise RefusedError(rule())
        self._refuse_banned(access)
        if access.seat is not None:
            self.presence.note(stored.table, access.seat)
        return access

    def access_ignoring_unknown_token(
        self,
        stored: StoredTable,
        caller: Caller,
        invitation: str | None = None,
        host_token: str | None = None,
    ) -> Access:
        """Treat an unknown token as a spectator's, since clients send tokens out of habit."""
        access = self._recognised(stored, caller) or Access(stored, caller)
        # The repeat of a join at a rematch comes with a token whose seat is no longer kept.
        was_kept = caller.token_digest in stored.secrets.kept
        if was_kept or is_same(invitation, table_token(stored, "invitation")):
            access = replace(access, is_invited=True)
        if is_same(host_token, table_token(stored, "host")):
            access = replace(access, is_host=True)
        # Where seats are fixed, each person has an invitation of their own, to one seat.
        for own in (caller.token_digest, token_digest(invitation or "")):
            if has_fixed_seats(stored.table.charter) and own in stored.secrets.kept:
                access = replace(access, is_invited=True, kept_seat=stored.secrets.kept.index(own))
        access = self._with_role(access, may_lag=False)
        _require_visible(access)
        self._refuse_banned(access)
        return access

    def _with_role(self, access: Access, may_lag: bool) -> Access:
        """A seat needs no role, so that games go on with the database down."""
        table = access.stored.table
        if not (table.charter.club and access.player) or access.seat is not None:
            return access
        try:
            standing = self.club_tables.standing(table, access.player, may_lag=may_lag)
        except (DatabaseError, CorruptStreamError):
            if access.may_watch:
                return access
            raise
        return replace(access, is_member=standing.is_member, is_arbiter=standing.is_arbiter)

    def require_may_join(self, access: Access, seat: int | None) -> None:
        table = access.stored.table
        if access.seat is None:
            if table.charter.club and not access.player:
                self.player_of(access.caller)  # A revoked token is refused as such.
            self.club_tables.require_may_sit(table, access.player)
        access.require_may_sit(seat)

    def reach_in(self, club_id: str, caller: Caller) -> Reach:
        """A club that the caller may not read is like one that does not exist."""
        if self.is_operator(caller):
            return "all"
        if self.club_tables.members_among(club_id, [self.known_player(caller)]):
            return "all"
        return "listed" if self.club_tables.is_public(club_id) else "none"

    def require_arbiter(self, table_id: str, caller: Caller) -> Access:
        """Admit the operator, or an arbiter of this table. Outside its club, none is told of it."""
        if not self.is_operator(caller) and (player := self.player_of(caller)):
            stored = None
            with suppress(RefusedError):
                stored = self.tables.load(table_id)
            if stored and (own := self.club_tables.standing(stored.table, player.id)).is_member:
                if not own.is_arbiter:
                    rule = Forbidden.PLAYS_HERE if own.has_office else Forbidden.NOT_AN_ARBITER
                    raise RefusedError(rule())
                return Access(stored, caller, player=player.id, is_member=True, is_arbiter=True)
        self.require_operator(caller)
        return Access(self.tables.load(table_id), caller, is_operator=True)

    def arbitrating(self, stored: StoredTable, caller: Caller) -> Access:
        """Say whether a caller whom `require_office` has just admitted may act at this table."""
        if self.is_operator(caller):
            return Access(stored, caller, is_operator=True)
        claim = claim_in(caller.token)
        access = Access(stored, caller, player=claim.player if claim else None)
        return self._with_role(access, may_lag=False)

    def require_office(self, caller: Caller) -> list[str] | None:
        """Return the clubs in which the caller arbitrates, or None for the operator."""
        player = None if self.is_operator(caller) else self.player_of(caller)
        if player and (clubs := self.club_tables.arbitrated_by(player.id)):
            return clubs
        self.require_operator(caller)
        return None

    def acted(self, access: Access) -> Acted:
        """The operator can issue a token for any arbiter, and must not pass for one with it."""
        player = self.player_of(access.caller) if access.is_arbiter else None
        if not (player and (claim := claim_in(access.caller.token))):
            return Acted()
        return Acted(by=player.id, by_issued_token=player.is_by_operator(claim.device))

    def powers(self, access: Access) -> tuple[Power, ...]:
        if access.is_operator and not access.stored.table.charter.tournament:
            return get_args(Power)
        if has_fixed_seats(access.stored.table.charter):
            return ()
        if access.is_host:
            return get_args(Power)
        is_stranded = access.seat is not None and self._is_host_gone(access.stored)
        return _WHILE_THE_HOST_IS_GONE if is_stranded else ()

    def require_power(self, access: Access, power: Power) -> None:
        if access.caller.token is None:
            raise RefusedError(Unauthenticated.TOKEN_REQUIRED())
        if power not in self.powers(access):
            raise RefusedError(Forbidden.NOT_THE_HOST())

    def _is_host_gone(self, stored: StoredTable) -> bool:
        """A host who never sat down, such as a league's script, cannot be said to have gone."""
        has_sat = any(each.is_host for each in stored.secrets.arrivals.values())
        if not (has_sat or stored.table.charter.rematch_of):
            return False
        present = enumerate(self.presence.at(stored.table))
        return not any(is_here and stored.arrival(seat).is_host for seat, is_here in present)

    def may_open_rematch(self, ended: StoredTable, seat: Viewer, rematch: StoredTable) -> bool:
        """A private one is for each seat of the ended table that still has a place there."""
        if not rematch.table.charter.private:
            return True
        if not isinstance(seat, int):
            return False
        if player := ended.table.seats[seat].player:
            return seat_of_player(rematch.table, player) is not None
        token, there = ended.secrets.tokens[seat], rematch.table.seats
        is_kept = there[seat].kept and not there[seat].reserved
        return is_kept or any(rematch.arrival(n).came_with == token for n in range(len(there)))

    def known_player(self, caller: Caller) -> str | None:
        """Name the player whose token this is, and refuse a banned one. Ignore any other token."""
        claim = claim_in(caller.token)
        profile = claim and self.profiles.of([claim.player]).get(claim.player)
        is_known = profile and profile.has_token(caller.token_digest)
        return _holder(profile, caller).id if is_known else None

    def _refuse_banned(self, access: Access) -> None:
        if access.player and self.profiles.of([access.player], access.stored)[access.player].banned:
            raise RefusedError(Forbidden.BANNED())

    def refuse_banned_player(self, caller: Caller) -> None:
        """This is for the routes that ignore a token which they do not know."""
        self.known_player(caller)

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
                return Access(stored, caller, seat=number, is_host=stored.arrival(number).is_host)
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
        is_host = holds and claim.player == stored.secrets.opener
        access = replace(spectator, player=claim.player, device=claim.device, is_host=is_host)
        if (own := seat_of_player(stored.table, claim.player)) is None:
            return access if holds else None
        seat = stored.table.seats[own]
        if holds and seat.occupancy is not None:
            self._record_any_look(stored, own, claim.player, claim.device)
            return replace(access, seat=own, is_host=is_host or stored.arrival(own).is_host)
        return replace(access, kept_seat=own if seat.kept else None)

    def _by_ticket(self, spectator: Access, text: str) -> Access | None:
        stored = spectator.stored
        if (ticket := read_ticket(stored, text)) is None:
            return None
        if ticket.player and not self._device(stored, ticket.player, ticket.device):
            return None
        holder = replace(spectator, player=ticket.player or None, device=ticket.device)
        if ticket.occupancy is None and ticket.player and stored.table.charter.club:
            # A member's ticket is worth no more than its membership.
            return replace(holder, is_host=ticket.player == stored.secrets.opener)
        if ticket.occupancy is None:
            return replace(holder, is_invited=True)
        seats = {stored.arrival(number).seq: number for number in range(len(stored.table.seats))}
        if (seat := seats.get(stored.secrets.arrival_at(ticket.occupancy).seq)) is None:
            return None
        if ticket.player:
            self._record_any_look(stored, seat, ticket.player, ticket.device)
        return replace(holder, seat=seat)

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
        return bool(self._admin_token()) or self.club_tables.has_arbiter(access.stored.table)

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
    if not profile or not profile.has_token(caller.token_digest):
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
