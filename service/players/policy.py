"""Who a caller is, and which tables it may see."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from domain.table.seating import has_fixed_seats, seat_of_player
from domain.table.view import Viewer
from service.errors import (
    CorruptStreamError,
    DatabaseError,
    Forbidden,
    NotFound,
    RefusedError,
    Unauthenticated,
)
from service.players.access import Access
from service.players.callers import Caller, token_digest
from service.players.club_tables import ClubTables
from service.players.operator_token import OperatorToken
from service.players.profiles import Profiles
from service.players.recogniser import Recogniser
from service.players.tokens import (
    claim_in,
    is_same,
    table_token,
)
from service.store.folding import StoredTable
from service.store.pairing import Pairing
from service.store.profile import Profile
from service.store.redis.presence import Presence
from service.store.tables import Tables

# Which of a club's tables a caller finds by asking for the club.
Reach = Literal["all", "listed", "none"]


@dataclass
class Policy:
    tables: Tables
    profiles: Profiles
    database: Pairing
    presence: Presence
    club_tables: ClubTables
    operator: OperatorToken
    recogniser: Recogniser

    def access(self, table_id: str, caller: Caller) -> Access:
        return self.access_to(self.tables.load(table_id), caller)

    def access_to(self, stored: StoredTable, caller: Caller, *, may_lag: bool = False) -> Access:
        """A token that means nothing at this table is refused, not taken for a spectator's.

        With `may_lag`, a change of role in the table's club may take a few seconds to count.
        """
        if access := self.recogniser.recognise(stored, caller):
            access = self.with_role(access, may_lag)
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
        access = self.recogniser.recognise(stored, caller) or Access(stored, caller)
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
        access = self.with_role(access, may_lag=False)
        _require_visible(access)
        self._refuse_banned(access)
        return access

    def with_role(self, access: Access, may_lag: bool) -> Access:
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
        if self.operator.is_calling(caller):
            return "all"
        if self.club_tables.members_among(club_id, [self.known_player(caller)]):
            return "all"
        return "listed" if self.club_tables.is_public(club_id) else "none"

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
        return self.operator.is_calling(caller)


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
