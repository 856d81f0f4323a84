"""Players as others see them, and the leaderboard."""

from dataclasses import dataclass

from pydantic import Field

from domain.games import find_game
from domain.model import Model
from service.choices import GameName
from service.errors import NotFound, or_raise
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.players.tokens import PLAYER_ID
from service.queries.listings import PageLimit
from service.store.clubs import Clubs
from service.store.pairing import Pairing
from service.store.profile import Profile, Rating

_NEXT = "The `next` of the page before."


class Player(Model):
    id: str
    name: str
    ratings: dict[str, Rating] = Field(description="By game, for those that it has played rated.")


class LeaderboardQuery(Model):
    game: GameName = Field(examples=["truco"])
    club: str | None = Field(
        default=None,
        description="Only this club's present members, with the ratings that they have everywhere."
        " It is empty to an outsider, unless the club is public.",
    )
    limit: PageLimit = 50
    cursor: str | None = Field(
        default=None, pattern=rf"^-?[0-9]{{1,9}}\.[0-9]{{3}}_{PLAYER_ID}$", description=_NEXT
    )


class Ranked(Rating):
    id: str
    name: str


class Leaderboard(Model):
    players: list[Ranked]
    next: str | None


@dataclass
class Players:
    database: Pairing
    profiles: Profiles
    clubs: Clubs
    policy: Policy

    def get(self, player_id: str) -> Player:
        found = self.profiles.find(player_id)
        return self.describe(or_raise(found or NotFound.NO_SUCH_PLAYER(id=player_id)))

    def me(self, caller: Caller) -> Player:
        return self.describe(self.policy.require_player(caller))

    def describe(self, profile: Profile) -> Player:
        found = self.database.required().ratings.of([profile.id])
        ratings = {game: each for (_, game), each in sorted(found.items())}
        return Player(id=profile.id, name=profile.name or "", ratings=ratings)

    def leaderboard(self, caller: Caller, query: LeaderboardQuery) -> Leaderboard:
        game = or_raise(find_game(query.game))
        rating, _, last = (query.cursor or "").partition("_")
        below = (float(rating), last) if query.cursor else None
        among = None if query.club is None else self._members(caller, query.club)
        best = self.database.required().ratings.best(game.name, below, query.limit + 1, among)
        names = self.profiles.names(player for player, _ in best)
        found = [
            Ranked(id=id, name=names.get(id, ""), **dict(each)) for (id, _), each in best.items()
        ]
        page = found[: query.limit]
        cursor = f"{page[-1].rating:.3f}_{page[-1].id}" if len(found) > query.limit else None
        return Leaderboard(players=page, next=cursor)

    def _members(self, caller: Caller, club_id: str) -> list[str]:
        club = None if self.policy.reach_in(club_id, caller) == "none" else self.clubs.load(club_id)
        return club.members if club else []
