"""Founding a club, joining and leaving it, and what its organisers change."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pydantic import Field

from domain.club import commands
from domain.club.decide import decide
from domain.club.events import ClubFounded, Event, Role
from domain.club.state import Club
from domain.model import Flag, Model
from domain.times import stamp
from service.clock import SteadyClock
from service.commands.players import own_key, require_short_name
from service.commands.requests import Name
from service.digests import digest
from service.errors import Conflict, Invalid, RefusedError, or_raise
from service.players.callers import Caller, seat_key
from service.players.club_policy import (
    club_access,
    invited_access,
    require_may_remove,
)
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.queries.clubs import ClubInvitation, ClubReader, ClubView, Member
from service.settings import Settings
from service.store.clubs import Clubs
from service.store.redis.keyring import Keyring

MOST_CLUBS_A_PLAYER = 50

_PUBLIC = "Anyone may read it and its tournaments. Joining still takes the invitation."


class NewClub(Model):
    name: Name = Field(examples=["Peña El Envido"])
    public: Flag = Field(default=False, description=_PUBLIC)


class ClubChange(Model):
    """What is left out stays as it is."""

    name: Name | None = Field(default=None, examples=["Peña La Falta"])
    public: Flag | None = Field(default=None, description=_PUBLIC)


class NewRole(Model):
    role: Role = Field(examples=["arbiter"])


@dataclass
class ClubDesk:
    settings: Settings
    clock: SteadyClock
    keyring: Keyring
    clubs: Clubs
    profiles: Profiles
    policy: Policy
    club_reader: ClubReader

    def found(self, caller: Caller, request: NewClub) -> ClubView:
        me = self.policy.require_player(caller).id
        require_short_name(self.settings, request.name)
        id = self.keyring.secret_for(own_key(caller), "club")[:20]
        key, invitation = _key(caller, request), _new_invitation()

        def decision(club: Club | None) -> Event | None:
            if club:
                _is_repeat(club, key)
                return None
            self._require_room(me)
            at = stamp(self.clock.now())
            return ClubFounded(at=at, by=me, key=key, invitation=invitation, **dict(request))

        return self.club_reader.view(club_access(id, self.clubs.add(id, decision), me))

    def change(self, caller: Caller, id: str, request: ClubChange) -> ClubView:
        me = self.policy.require_player(caller).id
        require_short_name(self.settings, request.name or "")
        command = commands.ChangeClub(request.name, request.public)
        return self.club_reader.view(club_access(id, self._organise(caller, id, me, command), me))

    def replace_invitation(self, caller: Caller, id: str) -> ClubInvitation:
        me = self.policy.require_player(caller).id
        command = commands.ReplaceInvitation(_new_invitation())
        club = self._organise(caller, id, me, command)
        club_access(id, club, me).require_organiser()  # A repeat may come from a former one.
        return ClubInvitation(invitation=club.invitation)

    def join(self, caller: Caller, id: str, request: ClubInvitation) -> ClubView:
        me = self.policy.require_player(caller).id

        def allow(club: Club | None) -> None:
            if invited_access(id, club, me, request.invitation).role is None:
                self._require_room(me)

        club = self._execute(caller, id, me, commands.Join(me), allow)
        # This player may be the first who can inherit, or have been erased while it joined.
        if self._shut_out([me, *club.with_role("organiser")]):
            self.settle(id)
        return self.club_reader.view(club_access(id, self.clubs.load(id), me))

    def remove(self, caller: Caller, id: str, player: str) -> None:
        me = self.policy.require_player(caller).id
        command = commands.Remove(player)
        self._execute(
            caller, id, me, command, lambda club: require_may_remove(id, club, me, player)
        )

    def set_role(self, caller: Caller, id: str, player: str, request: NewRole) -> Member:
        me = self.policy.require_player(caller).id

        def allow(club: Club | None) -> None:
            club_access(id, club, me).require_organiser()
            self.profiles.required(player)

        self._execute(caller, id, me, commands.SetRole(player, request.role), allow)
        return Member(id=player, name=self.profiles.required(player).name or "", role=request.role)

    def settle(self, id: str) -> None:
        """Remove the erased, and name an heir if no organiser can act. It is safe to repeat."""
        while self._settling(self.clubs.load(id)):
            self.clubs.add(id, self._settling)

    def _settling(self, club: Club | None) -> Event | None:
        if club is None:
            return None
        profiles = self.profiles.of(club.members).values()
        erased = frozenset(each.id for each in profiles if each.name is None)
        shut_out = erased.union(each.id for each in profiles if each.banned)
        at = stamp(self.clock.now())
        return or_raise(decide(club, commands.Settle(erased), None, at, shut_out))

    def _organise(self, caller: Caller, id: str, me: str, command: commands.Command) -> Club:
        return self._execute(
            caller, id, me, command, lambda club: club_access(id, club, me).require_organiser()
        )

    def _execute(
        self,
        caller: Caller,
        id: str,
        me: str,
        command: commands.Command,
        allow: Callable[[Club | None], object],
    ) -> Club:
        """Rights are checked on the state that is appended to, so none outlives its role."""
        key = _key(caller, command)

        def decision(club: Club | None) -> Event | None:
            if club and _is_repeat(club, key):
                return None
            allow(club)
            assert club
            shut_out = self._shut_out(club.with_role("organiser"))
            event = or_raise(decide(club, command, me, stamp(self.clock.now()), shut_out))
            return event and event.model_copy(update={"key": key})

        return self.clubs.add(id, decision)

    def _shut_out(self, players: Iterable[str]) -> set[str]:
        profiles = self.profiles.of(players).values()
        return {each.id for each in profiles if each.banned or each.name is None}

    def _require_room(self, player: str) -> None:
        if len(self.clubs.of_member(player)) >= MOST_CLUBS_A_PLAYER:
            raise RefusedError(Conflict.TOO_MANY_CLUBS(limit=MOST_CLUBS_A_PLAYER))


def _new_invitation() -> str:
    return secrets.token_hex(16)


def _key(caller: Caller, asked: object) -> tuple[str, str] | None:
    key = seat_key(caller)
    return (key, digest(key, repr(asked))) if key else None


def _is_repeat(club: Club, key: tuple[str, str] | None) -> bool:
    if key is None or (asked := dict(club.keys).get(key[0])) is None:
        return False
    if asked != key[1]:
        raise RefusedError(Invalid.KEY_REUSED())
    return True
