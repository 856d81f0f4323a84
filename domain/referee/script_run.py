"""Playing a script through, move by move, until it ends or breaks a rule."""

from collections.abc import Iterator
from dataclasses import replace

from domain.cards import UNSEEN, suit
from domain.games import find_game
from domain.language import Refusal
from domain.referee.deal import written_deal, written_match
from domain.referee.lines import WrittenMove
from domain.referee.moves import read_lines
from domain.referee.players import dealer_for, with_every_hand
from domain.referee.script import Script, read_script
from domain.referee.speakers import Speakers
from domain.referee.steps import ScriptRun, WrittenRound
from domain.referee.tries import Tries
from domain.referee.unseen_verdict import agreed_run


def run_script(value: object, tries: Iterator[int] | None = None) -> ScriptRun | Refusal:
    """The round that this JSON value describes, or why it describes none.

    Each try past the script's own takes an item from `tries`, which several scripts may share.
    """
    if isinstance(script := read_script(value), Refusal):
        return script
    budget = Tries(len(script.moves), tries)
    written = _read_round(script, budget)
    return written if isinstance(written, Refusal) else agreed_run(written, budget)


def _read_round(given: Script, tries: Tries) -> WrittenRound | Refusal:
    if isinstance(game := find_game(given.game), Refusal):
        return game
    if isinstance(script := with_every_hand(game, given), Refusal):
        return script
    speakers = Speakers(script.names)
    if isinstance(match := written_match(game, script, speakers), Refusal):
        return match
    if isinstance(deal := written_deal(game, match, script), Refusal):
        return deal
    trumps = suit(script.trump[0]).strip(UNSEEN) if script.trump else ""
    if isinstance(lines := read_lines(game, speakers, trumps, script.moves, tries), Refusal):
        return lines
    if len(given.hands) == len(script.hands):
        return WrittenRound(script, game, match, deal, lines, speakers)
    first = next((line for line in lines if isinstance(line, WrittenMove)), None)
    if first and script.dealer is None:
        match = replace(match, dealer=dealer_for(game, match, first.seat))
    seated = script.names or tuple(map(str, range(match.seats)))
    return WrittenRound(script, game, match, deal, lines, speakers, seated)
