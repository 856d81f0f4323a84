"""The policy for clubs: who may read one and its tournaments, and who may run them."""

from dataclasses import dataclass

from domain.club.decide import ClubRefused
from domain.club.events import Role
from domain.club.state import Club
from domain.language import Refusal
from service.errors import Forbidden, NotFound, RefusedError
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.tokens import is_same
from service.store.clubs import Clubs


@dataclass(frozen=True)
class ClubAccess:
    """One caller's rights in a club that it may read."""

    id: str
    club: Club
    player: str | None

    @property
    def role(self) -> Role | None:
        return self.club.role_of(self.player)

    @property
    def is_member(self) -> bool:
        return self.club.has_member(self.player)

    @property
    def is_organiser(self) -> bool:
        return self.role == "organiser"

    def require_member(self) -> str:
        if not (self.player and self.is_member):
            raise RefusedError(Forbidden.NOT_A_MEMBER())
        return self.player

    def require_organiser(self) -> str:
        if not (self.player and self.is_organiser):
            raise RefusedError(Forbidden.NOT_AN_ORGANISER())
        return self.player


def club_access(
    id: str, club: Club | None, player: str | None, missing: Refusal | None = None
) -> ClubAccess:
    """To outsiders, a club that is not public is one that does not exist."""
    if not club or not (club.public or club.has_member(player)):
        raise RefusedError(missing or NotFound.NO_SUCH_CLUB(id=id))
    return ClubAccess(id, club, player)


def invited_access(id: str, club: Club | None, player: str | None, invitation: str) -> ClubAccess:
    """The invitation ends with the club's last member, and a member needs none."""
    if club and club.members and is_same(invitation, club.invitation):
        if club.role_of(player) == "banned":
            raise RefusedError(ClubRefused.BANNED_FROM_CLUB())
        return ClubAccess(id, club, player)
    if not (access := club_access(id, club, player)).is_member:
        raise RefusedError(Forbidden.WRONG_INVITATION())
    return access


def require_may_remove(id: str, club: Club | None, player: str, removed: str) -> None:
    """Leaving twice is no error, but a banned player cannot leave its ban behind."""
    has_left = club and player in club.former_members and player not in club.roles
    if player != removed:
        club_access(id, club, player).require_organiser()
    elif not has_left:
        club_access(id, club, player).require_member()


@dataclass
class ClubPolicy:
    policy: Policy
    clubs: Clubs

    def reader(self, caller: Caller) -> str | None:
        """Name the player who asks to read, if any. Call it before anything is looked up."""
        return self.policy.require_player(caller).id if caller.token else None

    def access(self, id: str, player: str | None, missing: Refusal | None = None) -> ClubAccess:
        """`missing` is the refusal for whatever of the club's was asked for, if not the club."""
        return club_access(id, self.clubs.load(id), player, missing)
