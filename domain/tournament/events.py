"""What happens in a tournament. Players are named by id alone."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from domain.model import Model
from domain.times import Stamp
from domain.tournament.terms import TournamentTerms

# A game counts only if it has a winner, or is a `no_show`. After any other it is played again.
GameEnding = Literal[
    "played_out", "resignation", "awarded", "drawn", "annulled", "abandoned", "no_show"
]
Decision = Literal["played", "walkover", "bye", "organiser"]
Typed = Annotated[str | None, Field(description="Null once a player that it concerns is erased.")]


class TournamentCreated(Model):
    type: Literal["tournament_created"] = "tournament_created"
    tournament: str
    terms: TournamentTerms
    commitment: str = Field(description="The SHA-256 of the secret behind the draw.")


class EntryMade(Model):
    type: Literal["entry_made"] = "entry_made"
    entry: str
    name: Typed
    players: tuple[str, ...]
    unconfirmed: tuple[str, ...]
    entropy: str


class EntryConfirmed(Model):
    type: Literal["entry_confirmed"] = "entry_confirmed"
    entry: str
    players: tuple[str, ...]


class EntryRemoved(Model):
    type: Literal["entry_removed"] = "entry_removed"
    entry: str
    status: Literal["declined", "withdrawn", "disqualified", "left_out"]
    reason: Typed = None


class PlayerReplaced(Model):
    """A table at which the entry was awaited is given up, and another is opened."""

    type: Literal["player_replaced"] = "player_replaced"
    entry: str
    player: str
    substitute: str
    reason: Typed


class PlayerErased(Model):
    type: Literal["player_erased"] = "player_erased"
    player: str


class StartMissed(Model):
    """There were too few entries at `starts_at`. An organiser may still start it."""

    type: Literal["start_missed"] = "start_missed"


class DrawMade(Model):
    type: Literal["draw_made"] = "draw_made"
    secret: str = Field(description="In hexadecimal.")
    entries: tuple[str, ...] = Field(description="Those in the draw, in the order of entering.")
    order: tuple[str, ...] = Field(description="The same, as drawn.")


class KnockoutSeeded(Model):
    type: Literal["knockout_seeded"] = "knockout_seeded"
    seeds: tuple[str | None, ...] = Field(description="Each group's first, then each second...")


class MatchPaired(Model):
    """The knockout goes on to this match."""

    type: Literal["match_paired"] = "match_paired"
    match: str
    entries: tuple[str | None, str | None]


class MatchUnpaired(Model):
    """An organiser has changed who reaches this match, so its games no longer count."""

    type: Literal["match_unpaired"] = "match_unpaired"
    match: str


class GameCalled(Model):
    type: Literal["game_called"] = "game_called"
    match: str
    game: int = Field(description="Counted from 1 in each match.")
    sides: tuple[str, str] = Field(description="By side, its entry.")
    players: tuple[str, ...] = Field(description="By seat.")


class TableOpened(Model):
    type: Literal["table_opened"] = "table_opened"
    match: str
    game: int
    table: str
    check_in_until: Stamp


class GameStarted(Model):
    type: Literal["game_started"] = "game_started"
    match: str
    game: int


class GameRecorded(Model):
    type: Literal["game_recorded"] = "game_recorded"
    match: str
    game: int
    revision: int = Field(description="The result's, or -1 if the table was lost without one.")
    ending: GameEnding
    winner: str | None
    scores: tuple[int, int] = Field(description="By side, as at the table.")


class MatchDecided(Model):
    """A game of the match that has not ended is given up."""

    type: Literal["match_decided"] = "match_decided"
    match: str
    winner: str | None
    decision: Decision
    points: tuple[int, int]
    reason: Typed = None
    own_match: bool = Field(default=False, description="The organiser who set it plays in it.")


class MatchReopened(Model):
    type: Literal["match_reopened"] = "match_reopened"
    match: str


class CorrectionNoted(Model):
    """A ruling has changed a game too late to change its match, which is left to an organiser."""

    type: Literal["correction_noted"] = "correction_noted"
    match: str
    table: str
    winner: str | None = Field(description="Who wins by the games as they now stand, if anyone.")


class HoldsChanged(Model):
    type: Literal["holds_changed"] = "holds_changed"
    matches: tuple[str, ...] = Field(description="Those whose disputes now hold the knockout.")


class TournamentFinished(Model):
    type: Literal["tournament_finished"] = "tournament_finished"
    winner: str | None


class TournamentCancelled(Model):
    type: Literal["tournament_cancelled"] = "tournament_cancelled"
    reason: Typed


EntryEvent: TypeAlias = EntryMade | EntryConfirmed | EntryRemoved | PlayerReplaced
GameEvent: TypeAlias = GameCalled | TableOpened | GameStarted | GameRecorded
MatchEvent: TypeAlias = MatchPaired | MatchUnpaired | MatchDecided | MatchReopened | CorrectionNoted
Event: TypeAlias = (
    TournamentCreated
    | EntryEvent
    | PlayerErased
    | StartMissed
    | DrawMade
    | KnockoutSeeded
    | MatchEvent
    | GameEvent
    | HoldsChanged
    | TournamentFinished
    | TournamentCancelled
)
AnyEvent = Annotated[Event, Field(discriminator="type")]
