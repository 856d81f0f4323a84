"""A player's statistics, with how lucky its cards have been. See docs/auditor/luck.md."""

from dataclasses import dataclass
from typing import Self

from pydantic import Field

from domain.games import find_game
from domain.luck import percentile
from domain.model import Model
from domain.table.figures import Figures
from service.choices import GameName
from service.errors import NotFound, RefusedError, or_raise
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.store.pairing import Pairing


class Luck(Model):
    deals: int = Field(description="The rounds dealt to the player, whatever came of the table.")
    percentile: float | None = Field(
        ge=0,
        le=100,
        description="Where the player's dealt cards stand among as many fair deals. Null for none.",
    )


class Statistics(Model):
    games: int = Field(description="Ended tables that have winners, after any rulings.")
    wins: int
    think_seconds: float = Field(description="The time that its turns took, in all.")
    clock_moves: int = Field(description="The moves that the clock made for it.")
    luck: Luck

    @classmethod
    def of(cls, total: Figures) -> Self:
        return cls(
            games=total.games,
            wins=total.wins,
            think_seconds=total.think_ms / 1000,
            clock_moves=total.clock_moves,
            luck=Luck(deals=total.deals, percentile=percentile(total.deals, total.luck)),
        )


class StatisticsQuery(Model):
    game: GameName | None = Field(default=None, description="By default, all.")
    against: str | None = Field(
        default=None, description="A player's id. Only tables where it was on another side count."
    )


@dataclass
class PlayerStatistics:
    database: Pairing
    profiles: Profiles
    policy: Policy

    def get(self, caller: Caller, player_id: str, query: StatisticsQuery) -> Statistics:
        game = None if query.game is None else or_raise(find_game(query.game)).name
        seated = [player_id] if query.against is None else [player_id, query.against]
        for each in seated:
            if not self.profiles.find(each):
                raise RefusedError(NotFound.NO_SUCH_PLAYER(id=each))
        sees_all = self.policy.sees_unlisted_tables_shared_by(seated, caller)
        statistics = self.database.required().statistics
        total = statistics.total(player_id, query.against, game, unlisted_too=sees_all)
        return Statistics.of(total)
