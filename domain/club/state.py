"""A club as its events leave it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from domain.club import events
from domain.club.events import Role
from domain.frozen import replace

REMEMBERED_KEYS = 256


@dataclass(frozen=True)
class Club:
    name: str
    public: bool
    invitation: str
    founded_at: str
    # Members and banned players, the longest-standing first.
    roles: Mapping[str, Role]
    # Those who have joined and not left. Nobody else can be made a member.
    willing: frozenset[str]
    # How often each player has joined since the invitation was last replaced.
    joins: Mapping[str, int] = field(default_factory=dict)
    former_members: frozenset[str] = frozenset()
    # The latest requests' idempotency keys, each with what it asked.
    keys: tuple[tuple[str, str], ...] = ()
    changes: int = 0

    def role_of(self, player: str | None) -> Role | None:
        return self.roles.get(player or "")

    def has_member(self, player: str | None) -> bool:
        return self.role_of(player) not in (None, "banned")

    @property
    def members(self) -> list[str]:
        return [player for player, role in self.roles.items() if role != "banned"]

    def with_role(self, wanted: Role) -> list[str]:
        return [player for player, role in self.roles.items() if role == wanted]


def evolve(club: Club | None, event: events.Event) -> Club:
    if isinstance(event, events.ClubFounded) and club is None:
        roles: dict[str, Role] = {event.by: "organiser"}
        club = Club(event.name, event.public, event.invitation, event.at, roles, frozenset(roles))
    elif isinstance(event, events.ClubFounded) or club is None:
        raise ValueError("a club's first event, and no other, founds it")
    else:
        club = _changed(club, event)
    return replace(club, keys=(*club.keys, event.key)[-REMEMBERED_KEYS:]) if event.key else club


def _changed(club: Club, event: events.Event) -> Club:
    match event:
        case events.ClubChanged():
            return replace(club, name=event.name, public=event.public, changes=club.changes + 1)
        case events.InvitationReplaced():
            return replace(club, invitation=event.invitation, joins={}, changes=club.changes + 1)
        case events.MemberJoined(player=player):
            return replace(
                club,
                roles={**club.roles, player: "member"},
                willing=club.willing | {player},
                joins={**club.joins, player: club.joins.get(player, 0) + 1},
            )
        case events.MemberLeft(player=player):
            return replace(
                club,
                roles={each: role for each, role in club.roles.items() if each != player},
                willing=club.willing - {player},
                former_members=club.former_members | (club.willing & {player}),
            )
        case events.RoleSet():
            roles = {**club.roles, event.player: event.role}
            return replace(club, roles=roles, changes=club.changes + 1)
    return club
