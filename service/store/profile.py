"""A player as both stores hold it."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from pydantic import Field

from domain.model import Model, added
from domain.times import Stamp


class Device(Model):
    id: str
    # This is the digest of the device's token.
    digest: str
    created_at: Stamp


class RecoveryCode(Model):
    digest: str
    created_at: Stamp
    # The operator may hold it, since it came from a token that the operator issued.
    by_operator: bool = False


class SetAt(Model):
    """When each of these fields of a profile last changed, in milliseconds."""

    blocks: int = added(0)
    banned: int = added(0)
    recovery: int = added(0)


class Profile(Model):
    id: str
    # The name is None once the player is erased.
    name: str | None
    devices: tuple[Device, ...]
    # This rises at each change, so that an older copy never replaces a newer one.
    version: int = 1
    # Every device that the operator issued, or that was made from one, revoked or not.
    by_operator: tuple[Device, ...] = added(())
    # The ids of the players that it has blocked.
    blocks: tuple[str, ...] = added(())
    banned: bool = added(False)
    recovery: RecoveryCode | None = added(None)
    set_at: SetAt = added(SetAt())

    def has_token(self, digest: str) -> bool:
        return any(each.digest == digest for each in self.devices)

    def is_operators_token(self, digest: str) -> bool:
        return any(each.digest == digest for each in self.by_operator)

    def is_by_operator(self, device_id: str) -> bool:
        return any(each.id == device_id for each in self.by_operator)


class Account(Profile):
    """A profile as the database holds it, with what keeps a revoked token from coming back."""

    # The ids of the devices that were revoked last, oldest first.
    revoked: tuple[str, ...] = added(())
    # When older ids were last dropped from `revoked`, in milliseconds.
    forgotten_at: int = added(0)


@dataclass
class Roster:
    """The profiles that have been read at a table since the table itself was last read.

    An append keeps them for the next move, if Redis confirms in the same step that its mark of
    the last change to any player is still `mark`. So a revoked token neither moves nor sees more.
    """

    mark: str = ""
    profiles: dict[str, Profile] = field(default_factory=dict)


class Rating(Model):
    rating: float = Field(description="`mu` less three times `sigma`. It starts at 0.")
    mu: float = Field(description="The estimate of skill.")
    sigma: float = Field(description="How uncertain that is.")
    games: int
    wins: int

    @classmethod
    def of(cls, mu: float, sigma: float, games: int, wins: int) -> Self:
        return cls(rating=round(mu - 3 * sigma, 3), mu=mu, sigma=sigma, games=games, wins=wins)


class Placing(NamedTuple):
    player_id: str
    side: int
    # The best place is 0. It is None if the game counts for nothing.
    place: int | None
    has_won: bool


class RatedGame(NamedTuple):
    # The position of its table's first result, which orders the games.
    position: int
    game: str
    ended_at: int
    placings: list[Placing]
