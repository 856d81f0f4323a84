"""Playing a script through, move by move, until it ends or breaks a rule."""

from collections.abc import Iterator

from domain.games import find_game
from domain.language import Refusal
from domain.referee.deal import written_deal, written_match
from domain.referee.moves import read_moves
from domain.referee.script import read_script
from domain.referee.speakers import Speakers
from domain.referee.steps import ScriptRun, Step, WrittenRound
from domain.referee.unseen_verdict import agreed_run


def run_script(value: object, tries: Iterator[int] | None = None) -> ScriptRun | Refusal:
    """The round that this JSON value describes, or why it describes none.

    Each try at an unseen card takes an item from `tries`, which several scripts may share.
    """
    if isinstance(written := _read_round(value), Refusal):
        return written
    if written.script.has_unseen_cards:
        return agreed_run(written, tries)
    steps: list[Step] = []
    while len(steps) <= len(written.moves):
        if isinstance(events := written.decide(steps), Refusal):
            return ScriptRun(written, steps, events)
        steps.append(written.step(steps, events))
    return ScriptRun(written, steps)


def _read_round(value: object) -> WrittenRound | Refusal:
    if isinstance(script := read_script(value), Refusal):
        return script
    if isinstance(game := find_game(script.game), Refusal):
        return game
    speakers = Speakers(script.names)
    if isinstance(match := written_match(game, script, speakers), Refusal):
        return match
    if isinstance(deal := written_deal(game, match, script), Refusal):
        return deal
    if isinstance(moves := read_moves(game, speakers, script.moves), Refusal):
        return moves
    return WrittenRound(script, game, match, deal, moves, speakers)
