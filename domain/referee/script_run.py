"""Playing a script through, move by move, until it ends or breaks a rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from domain.cards import Cards
from domain.events import CardsDealt, Event
from domain.game import AnyGame, AnyMatch, Illegal
from domain.games import find_game
from domain.language import Refusal
from domain.referee.deal import written_deal, written_match
from domain.referee.moves import WrittenMove, read_moves
from domain.referee.script import Script, read_script
from domain.table.refusals import Refused


@dataclass(frozen=True, slots=True)
class Step:
    """A move, or with None the deal, with all that followed and the match as it was left."""

    move: WrittenMove | None
    events: Sequence[Event]
    match: AnyMatch


@dataclass(frozen=True, slots=True)
class ScriptRun:
    script: Script
    game: AnyGame
    deal: CardsDealt
    steps: Sequence[Step]
    illegal_move: tuple[WrittenMove, Refusal] | None = None

    @property
    def match(self) -> AnyMatch:
        return self.steps[-1].match

    @property
    def to_act(self) -> tuple[int, ...]:
        # A table may hold a vote between rounds, but a script is one round.
        return () if self.match.over else tuple(sorted(self.game.to_act(self.match)))


class _NoChance:
    """Chance for a script, where nothing is drawn and a shuffle changes nothing."""

    def below(self, limit: int, purpose: str) -> int:
        raise ValueError(f"A script cannot settle {purpose!r}")

    def shuffled(self, cards: Cards, purpose: str) -> Cards:
        return cards


def run_script(written: object) -> ScriptRun | Refusal:
    """The round that this JSON value describes, or why it describes none."""
    if isinstance(script := read_script(written), Refusal):
        return script
    if isinstance(game := find_game(script.game), Refusal):
        return game
    if isinstance(match := written_match(game, script), Refusal):
        return match
    if isinstance(deal := written_deal(game, match, script), Refusal):
        return deal
    if isinstance(moves := read_moves(game, script.moves), Refusal):
        return moves

    opening = game.begin_round(match, match.dealer, deal)
    steps = [Step(None, opening, reduce(game.evolve, opening, match))]
    for move in moves:
        events = _decide(game, steps[-1].match, move)
        if isinstance(events, Refusal):
            return ScriptRun(script, game, deal, steps, illegal_move=(move, events))
        steps.append(Step(move, events, reduce(game.evolve, events, steps[-1].match)))
    return ScriptRun(script, game, deal, steps)


def _decide(game: AnyGame, match: AnyMatch, move: WrittenMove) -> Sequence[Event] | Refusal:
    if match.over:
        return Illegal.GAME_OVER() if match.over == "game" else Illegal.ROUND_OVER()
    if not 0 <= move.seat < match.seats:
        return Refused.NO_SUCH_SEAT(seat=move.seat, last=match.seats - 1)
    if isinstance(move.action, Refusal):
        return move.action
    return game.decide(match, move.seat, move.action, _NoChance())
