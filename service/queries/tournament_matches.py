"""A tournament's matches and games, as they are shown."""

from typing import Literal

from pydantic import Field

from domain.model import Model
from domain.times import Stamp, stamp
from domain.tournament.draw import Source
from domain.tournament.erasure import redacted
from domain.tournament.events import Decision, GameEnding
from domain.tournament.results import deciding_games
from domain.tournament.state import Game, Match, Tournament

MatchState = Literal["waiting", "check_in", "playing", "held", "decided", "cancelled"]


class GameView(Model):
    table: str
    sides: tuple[str, str] = Field(description="By the table's side, its entry.")
    players: tuple[str, ...] = Field(description="By seat.")
    ending: GameEnding | None = Field(description="Null until it ends.")
    scores: tuple[int, int] | None = Field(description="By side, as at the table.")
    winner: str | None
    counts: bool = Field(description="Whether it is one of those that decide the match.")
    corrected: bool = Field(description="A ruling has changed it since it ended.")


class Slot(Model):
    """One side of a knockout's match: a match's winner, a place in a group, or one drawn there."""

    entry: str | None = Field(description="Null until it is known, and if nobody reached it.")
    winner_of: str | None = None
    group: int | None = None
    place: int | None = None


class LateCorrection(Model):
    table: str
    winner: str | None = Field(description="Who wins by the games as they now stand, if anyone.")


class MatchView(Model):
    id: str
    round: int = Field(description="From 1, through all the stages.")
    stage: Literal["group", "knockout"] = Field(description="A round robin is one group.")
    group: int | None = Field(description="From 1.")
    state: MatchState = Field(
        description="`held`: it is decided, but the knockout waits for a dispute at its tables."
    )
    entries: tuple[str, ...] = Field(description="Both, or in a knockout those known so far.")
    slots: tuple[Slot, ...] = Field(description="In a knockout, its two sides.")
    tables: tuple[str, ...]
    games: tuple[GameView, ...] = Field(description="One for each of `tables`.")
    check_in_until: Stamp | None = Field(description="While its last table waits for its players.")
    winner: str | None
    walkover: bool = Field(description="An entry did not come, or had left. With no winner, both.")
    decision: Decision | None = Field(description="`bye`: nobody came through to be its rival.")
    points: tuple[int, int] | None = Field(description="What it adds to the standings, by side.")
    reason: str | None = Field(description="The organiser's, for a result that was set.")
    own_match: bool = Field(description="The organiser who set its result plays in it.")
    correction: LateCorrection | None = Field(
        description="A ruling came too late to change the match. Setting its result answers it."
    )
    has_gone_on: bool = Field(description="Another result would undo later matches.")


def match_view(state: Tournament, match: Match) -> MatchView:
    outcome = match.outcome and redacted(state, match.outcome)
    deciding = {game.number for game in deciding_games(state, match)}
    games = tuple(_game_view(game, game.number in deciding) for game in match.games if game.table)
    slots = tuple(_slot(state, source) for source in match.sources)
    now, late = _state_of(state, match), match.correction
    return MatchView(
        id=match.id,
        round=match.round,
        stage="group" if match.group else "knockout",
        group=match.group,
        state=now,
        entries=tuple(filter(None, match.entries or (slot.entry for slot in slots))),
        slots=slots,
        tables=tuple(game.table for game in games),
        games=games,
        check_in_until=stamp(match.games[-1].check_in_until) if now == "check_in" else None,
        winner=match.winner,
        walkover=bool(outcome and outcome.decision == "walkover"),
        decision=outcome.decision if outcome else None,
        points=outcome.points if outcome else None,
        reason=outcome.reason if outcome else None,
        own_match=bool(outcome and outcome.own_match),
        correction=LateCorrection(table=late.table, winner=late.winner) if late else None,
        has_gone_on=bool(outcome) and state.has_gone_past(match),
    )


def _state_of(state: Tournament, match: Match) -> MatchState:
    if match.outcome:
        return "held" if match.id in state.held else "decided"
    if state.status == "cancelled":
        return "cancelled"
    game = match.games[-1] if match.games else None
    if not (game and game.table) or game.result or game.is_given_up:
        return "waiting"
    return "playing" if game.has_started else "check_in"


def _game_view(game: Game, counts: bool) -> GameView:
    result = game.result
    return GameView(
        table=game.table or "",
        sides=game.sides,
        players=game.players,
        ending=result.ending if result else None,
        scores=result.scores if result else None,
        winner=result.winner if result else None,
        counts=counts,
        corrected=bool(result and result.revision > 0),
    )


def _slot(state: Tournament, source: Source) -> Slot:
    entry = None if source in state.held else state.entry_from(source)
    if isinstance(source, str):
        return Slot(entry=entry, winner_of=source)
    if not state.groups:
        return Slot(entry=entry)
    place, group = divmod(source, len(state.groups))
    return Slot(entry=entry, group=group + 1, place=place + 1)
