"""Players as others see them, the leaderboard, and a player's own tables."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from pydantic import Field

from domain.games import find_game
from domain.model import Model
from domain.table.view import Summary, summary
from service.choices import GameName
from service.errors import CorruptTableError, NotFound, RefusedError, or_raise
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.players.tokens import PLAYER_ID
from service.queries import facets
from service.queries.listings import Filters, Listings, PageLimit, Search
from service.store.pairing import Pairing
from service.store.profile import Profile, Rating
from service.store.tables import Tables

_NEXT = "The `next` of the page before."


class Player(Model):
    id: str
    name: str
    ratings: dict[str, Rating] = Field(description="By game, for those that it has played rated.")


class LeaderboardQuery(Model):
    game: GameName = Field(examples=["truco"])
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


class OwnTablesQuery(Model):
    limit: PageLimit = 50
    cursor: Annotated[str, Field(pattern=r"^(live|ended)(\.[0-9]{14}-[0-9a-f]{24})?$")] = Field(
        default="live", description=_NEXT
    )


class OwnTable(Summary):
    seat: int = Field(description="The caller's, or the one that is kept for it.")
    to_act: tuple[int, ...] = Field(description="The seats that the game waits for.")
    your_turn: bool


class OwnTables(Model):
    tables: list[OwnTable]
    next: str | None


@dataclass
class Players:
    database: Pairing
    tables: Tables
    profiles: Profiles
    policy: Policy
    listings: Listings

    def get(self, player_id: str) -> Player:
        found = self.profiles.find(player_id)
        return self.describe(or_raise(found or NotFound.NO_SUCH_PLAYER(id=player_id)))

    def me(self, caller: Caller) -> Player:
        return self.describe(self.policy.require_player(caller))

    def describe(self, profile: Profile) -> Player:
        found = self.database.required().ratings.of([profile.id])
        ratings = {game: each for (_, game), each in sorted(found.items())}
        return Player(id=profile.id, name=profile.name or "", ratings=ratings)

    def leaderboard(self, query: LeaderboardQuery) -> Leaderboard:
        game = or_raise(find_game(query.game))
        rating, _, last = (query.cursor or "").partition("_")
        below = (float(rating), last) if query.cursor else None
        best = self.database.required().ratings.best(game.name, below, query.limit + 1)
        names = self.profiles.names(player for player, _ in best)
        found = [
            Ranked(id=id, name=names.get(id, ""), **dict(each)) for (id, _), each in best.items()
        ]
        page = found[: query.limit]
        cursor = f"{page[-1].rating:.3f}_{page[-1].id}" if len(found) > query.limit else None
        return Leaderboard(players=page, next=cursor)

    def own_tables(self, caller: Caller, query: OwnTablesQuery) -> OwnTables:
        player = self.policy.require_player(caller).id
        found = list(islice(self._own(player, query.cursor), query.limit + 1))
        page = found[: query.limit]
        tables = (self._with_turn(player, listed) for _, listed in page)
        return OwnTables(
            tables=self.profiles.with_names(list(filter(None, tables))),
            next=page[-1][0] if len(found) > query.limit else None,
        )

    def _own(self, player: str, cursor: str) -> Iterator[tuple[str, Summary]]:
        """Yield each table with its cursor: the live ones, and then those that have ended."""
        part, _, position = cursor.partition(".")
        for name in ("live", "ended") if part == "live" else ("ended",):
            start = Filters(cursor=position if position and name == part else None)
            facet = facets.own_tables(player, has_ended=name == "ended")
            search = Search(self.listings, start, [facet])
            yield from ((f"{name}.{facets.position_of(each)}", each) for each in search.every())

    def _with_turn(self, player: str, listed: Summary) -> OwnTable | None:
        to_act: tuple[int, ...] = ()
        if not listed.ended_at:  # The list does not hear of every move.
            with suppress(CorruptTableError, RefusedError):
                table = self.tables.load(listed.id).table
                listed, to_act = summary(table), table.to_act
        seat = next((each for each in listed.seats if player in (each.player, each.reserved)), None)
        if seat is None:
            return None
        your_turn = seat.seat in to_act and not seat.left
        fields = {name: getattr(listed, name) for name in Summary.model_fields}
        return OwnTable(**fields, seat=seat.seat, to_act=to_act, your_turn=your_turn)
