"""What happens in a club. Events hold players' ids, never their names."""

from typing import Literal, TypeAlias

from domain.model import Model, added
from domain.times import Stamp

Role = Literal["organiser", "arbiter", "member", "banned"]


class ClubEvent(Model):
    version: Literal[1] = 1
    at: Stamp
    # The player who acted. It is None where the server did.
    by: str | None = None
    # The digests of the request's idempotency key, and of what it asked. No route shows them.
    key: tuple[str, str] | None = added(None)


class ClubFounded(ClubEvent):
    type: Literal["club_founded"] = "club_founded"
    by: str
    name: str
    public: bool
    invitation: str


class ClubChanged(ClubEvent):
    type: Literal["club_changed"] = "club_changed"
    name: str
    public: bool


class InvitationReplaced(ClubEvent):
    type: Literal["invitation_replaced"] = "invitation_replaced"
    invitation: str


class MemberJoined(ClubEvent):
    type: Literal["member_joined"] = "member_joined"
    player: str


class MemberLeft(ClubEvent):
    """It left, was removed or was erased. Any ban ends too."""

    type: Literal["member_left"] = "member_left"
    player: str


class RoleSet(ClubEvent):
    type: Literal["role_set"] = "role_set"
    player: str
    role: Role


Event: TypeAlias = (
    ClubFounded | ClubChanged | InvitationReplaced | MemberJoined | MemberLeft | RoleSet
)
