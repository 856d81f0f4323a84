"""The part of the policy that says what a role in a club means at the club's tables."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache

from domain.club.events import Role
from domain.club.state import Club
from domain.table.seating import seat_of_player
from domain.table.state import Table
from service.clock import SteadyClock
from service.errors import CorruptStreamError, DatabaseError, Forbidden, RefusedError
from service.players.profiles import Profiles
from service.store.clubs import Clubs
from service.store.notes import Notes
from service.store.tournaments import Tournaments

# A stream asks after every move, so for this long it is answered from this process's memory.
RECENT_MS = 5000
MOST_REMEMBERED = 4096
_ARBITRATING: tuple[Role, ...] = ("organiser", "arbiter")


class Standing(NamedTuple):
    is_member: bool = False
    # It is an organiser or an arbiter of the club.
    has_office: bool = False
    # It has an office, and plays neither at this table nor in its tournament.
    is_arbiter: bool = False


@dataclass
class ClubTables:
    clock: SteadyClock
    clubs: Clubs
    tournaments: Tournaments
    notes: Notes
    profiles: Profiles

    def __post_init__(self) -> None:
        self._read_at: LRUCache[str, int] = LRUCache(MOST_REMEMBERED)
        self._lock = threading.Lock()

    def standing(self, table: Table, player: str, *, may_lag: bool = False) -> Standing:
        id = table.charter.club
        club = self.clubs.load(id, self._reached(id, may_lag)) if id else None
        if not (club and club.has_member(player)):
            return Standing()
        has_office = club.role_of(player) in _ARBITRATING
        return Standing(True, has_office, has_office and not self._plays(table, player, may_lag))

    def has_arbiter(self, table: Table) -> bool:
        with suppress(DatabaseError, CorruptStreamError):  # No arbiter could act either.
            if table.charter.club and (club := self.clubs.load(table.charter.club)):
                officers = [each for role in _ARBITRATING for each in club.with_role(role)]
                able = (
                    p.id for p in self.profiles.of(officers).values() if p.name and not p.banned
                )
                return any(not self._plays(table, each, may_lag=True) for each in able)
        return False

    def arbitrated_by(self, player: str) -> list[str]:
        clubs = self.clubs.of_member(player)
        return [id for id in clubs if self.clubs.role_of(id, player) in _ARBITRATING]

    def require_member(self, club_id: str, player: str | None) -> Club:
        """The refusal is the same for a club that does not exist."""
        club = self.clubs.load(club_id) if player else None
        if not (club and club.has_member(player)):
            raise RefusedError(Forbidden.MEMBERS_ONLY())
        return club

    def members_among(self, club_id: str, players: Iterable[str | None]) -> set[str | None]:
        club = self.clubs.load(club_id)
        return {each for each in players if club and club.has_member(each)}

    def require_invitees(self, club_id: str | None, players: Iterable[str | None]) -> None:
        invitees = set(players) - {None}
        if club_id and invitees and invitees - self.members_among(club_id, invitees):
            raise RefusedError(Forbidden.INVITEE_NOT_A_MEMBER())

    def require_may_sit(self, table: Table, player: str | None) -> None:
        if table.charter.club:
            self.require_member(table.charter.club, player)
            if player and self.notes.load(table.id).was_seen_by(player):
                raise RefusedError(Forbidden.HAS_LOOKED())

    def is_public(self, club_id: str) -> bool:
        return bool((club := self.clubs.load(club_id)) and club.public)

    def _plays(self, table: Table, player: str, may_lag: bool) -> bool:
        if seat_of_player(table, player) is not None:
            return True
        id = table.charter.tournament
        stored = self.tournaments.load(id, self._reached(id, may_lag)) if id else None
        return bool(stored and stored.tournament.has_played(player))

    def _reached(self, id: str, may_lag: bool) -> int | None:
        """Return 0 if any cached version of a stream will do, and None if it must be read."""
        now = self.clock.now()
        with self._lock:
            if may_lag and now < self._read_at.get(id, 0) + RECENT_MS:
                return 0
            self._read_at[id] = now
        return None
