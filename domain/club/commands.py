"""What can be asked of a club. Who may ask it is the service's to decide."""

from dataclasses import dataclass, field
from typing import TypeAlias

from domain.club.events import Role


@dataclass(frozen=True)
class ChangeClub:
    """None leaves a field as it is."""

    name: str | None
    public: bool | None


@dataclass(frozen=True)
class ReplaceInvitation:
    # It is no part of what was asked, which a repeat is compared with.
    invitation: str = field(repr=False)


@dataclass(frozen=True)
class Join:
    player: str


@dataclass(frozen=True)
class Remove:
    """A member leaves or is sent away, or a ban is lifted."""

    player: str


@dataclass(frozen=True)
class SetRole:
    player: str
    role: Role


@dataclass(frozen=True)
class Settle:
    """Take one step to remove the erased, and to leave the club an organiser who can act."""

    erased: frozenset[str]


Command: TypeAlias = ChangeClub | ReplaceInvitation | Join | Remove | SetRole | Settle
