"""What a tournament is played under. Its first event pins all of it."""

from typing import Literal, Self

from pydantic import Field, JsonValue

from domain.language import Refusal
from domain.model import Model
from domain.options import Preset, conflicting
from domain.times import Stamp

Format = Literal["knockout", "round_robin", "groups"]

MOST_ENTRIES = 256
USUAL_ADVANCE = 2
USUAL_GROUP_SIZE = 4


class TableTerms(Model):
    game: str
    seats: int
    rules: Preset
    options: dict[str, JsonValue] = Field(description="All of them, with the preset's filled in.")
    turn_seconds: float
    listed: bool
    private: bool
    rated: bool
    reference: str | None

    def in_club(self, is_public: bool) -> Self:
        return self if is_public else self.model_copy(update={"private": True})


class TournamentTerms(Model):
    club: str
    name: str
    format: Format
    table: TableTerms
    best_of: int
    check_in_seconds: float
    groups: int | None = Field(description="Null to have groups of about four.")
    advance: int = Field(description="How many of each group go on to the knockout.")
    starts_at: Stamp | None
    entry_size: int = Field(description="How many players an entry has.")
    target: int | None = Field(description="Scores count up to this. Null if the game has none.")

    @property
    def games_to_win(self) -> int:
        return self.best_of // 2 + 1

    def count_groups(self, entries: int) -> int:
        if self.format != "groups":
            return int(self.format == "round_robin")
        fewest = 2 if self.advance == 1 else 1
        return self.groups or max(fewest, entries // max(USUAL_GROUP_SIZE, self.advance + 1))

    @property
    def fewest_entries(self) -> int:
        return self.count_groups(0) * max(2, self.advance) if self.format == "groups" else 2

    def conflict(self) -> Refusal | None:
        if self.best_of % 2 == 0:
            return conflicting(
                "a match is the best of an odd number of games",
                "un encuentro es al mejor de un número impar de partidas",
            )
        if self.format != "groups" and (self.groups or self.advance != USUAL_ADVANCE):
            return conflicting(
                "only a tournament of groups has groups, and entries that advance from them",
                "solo un torneo por grupos tiene grupos, y clasificados de cada uno",
            )
        if self.groups == self.advance == 1:
            return conflicting(
                "at least two entries must advance to the knockout",
                "a la eliminatoria deben pasar al menos dos participantes",
            )
        if self.fewest_entries > MOST_ENTRIES:
            return conflicting(
                f"these groups need more than the {MOST_ENTRIES} entries that there may be",
                f"estos grupos piden más de las {MOST_ENTRIES} inscripciones que puede haber",
            )
        return None
