"""Reading a club: as a member or the public does, by its invitation, and a player's own list."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StringConstraints

from domain.club.events import Role
from domain.model import Model
from domain.times import Stamp
from domain.tournament.summary import TournamentSummary
from service.errors import CorruptStreamError
from service.names import caseless
from service.players.callers import Caller
from service.players.club_policy import ClubAccess, ClubPolicy, invited_access
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.queries.tournaments import TournamentReader
from service.store.clubs import Clubs


class ClubInvitation(Model):
    invitation: Annotated[str, StringConstraints(strip_whitespace=True)] = Field(
        description="Whoever holds it may join the club."
    )


class Member(Model):
    id: str = Field(description="The player's.")
    name: str
    role: Role


class ClubSummary(Model):
    id: str
    name: str
    public: bool = Field(description="Anyone may read it and its tournaments.")
    founded_at: Stamp
    member_count: int
    role: Role | None = Field(description="Yours, if you have one.")


class ClubView(ClubSummary):
    members: list[Member] = Field(
        description="The longest-standing first. Only organisers are shown the banned."
    )
    tournaments: list[TournamentSummary] = Field(description="Newest first.")
    invitation: str | None = Field(description="Null unless you are an organiser.")


class OwnClubs(Model):
    clubs: list[ClubSummary] = Field(description="By name.")


@dataclass
class ClubReader:
    clubs: Clubs
    profiles: Profiles
    policy: Policy
    club_policy: ClubPolicy
    tournament_reader: TournamentReader

    def get(self, caller: Caller, id: str) -> ClubView:
        return self.view(self.club_policy.access(id, self.club_policy.reader(caller)))

    def preview(self, caller: Caller, id: str, request: ClubInvitation) -> ClubSummary:
        player = self.club_policy.reader(caller)
        return _summary(invited_access(id, self.clubs.load(id), player, request.invitation))

    def own(self, caller: Caller) -> OwnClubs:
        me, found = self.policy.require_player(caller).id, []
        for id in self.clubs.of_member(me):
            with suppress(CorruptStreamError):  # Its own routes report it.
                if (club := self.clubs.load(id)) and club.has_member(me):
                    found.append(_summary(ClubAccess(id, club, me)))
        return OwnClubs(clubs=sorted(found, key=lambda each: caseless(each.name)))

    def view(self, access: ClubAccess) -> ClubView:
        club = access.club
        names = self.profiles.names(shown := [*club.roles] if access.is_organiser else club.members)
        return ClubView(
            **dict(_summary(access)),
            members=[
                Member(id=id, name=names[id], role=club.roles[id]) for id in shown if id in names
            ],
            tournaments=self.tournament_reader.of_club(access.id),
            invitation=club.invitation if access.is_organiser else None,
        )


def _summary(access: ClubAccess) -> ClubSummary:
    club = access.club
    return ClubSummary(
        id=access.id,
        name=club.name,
        public=club.public,
        founded_at=club.founded_at,
        member_count=len(club.members),
        role=access.role,
    )
