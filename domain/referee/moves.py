"""A script's moves: `0 play 6b take 4o 5c`."""

import re
from dataclasses import dataclass

from domain.actions import Action
from domain.game import AnyGame
from domain.games import GAMES
from domain.language import Refusal
from domain.referee.refusals import IllegalInScript, Unreadable
from domain.referee.script import normalised

# Longer text could not be an action even if it named every card, and is slow to refuse.
_SEAT_AND_ACTION = re.compile(r"(-?[0-9]{1,9})(?: ?: ?| )(.{1,400})")


@dataclass(frozen=True, slots=True)
class WrittenMove:
    number: int
    text: str
    seat: int
    # Another game's action can be read, and so is illegal rather than unreadable.
    action: Action | Refusal


def read_moves(game: AnyGame, texts: tuple[str, ...]) -> list[WrittenMove] | Refusal:
    moves = []
    for number, typed in enumerate(texts, start=1):
        move = _read_move(game, number, typed)
        if isinstance(move, Refusal):
            return move
        moves.append(move)
    return moves


def _read_move(game: AnyGame, number: int, typed: str) -> WrittenMove | Refusal:
    parts = _SEAT_AND_ACTION.fullmatch(normalised(typed))
    if not parts:
        return Unreadable.MOVE_WITHOUT_SEAT(move=number, text=typed)
    seat, text = int(parts[1]), parts[2]
    action = game.parse_action(text)
    if isinstance(action, Refusal):
        if not any(isinstance(other.parse_action(text), Action) for other in GAMES.values()):
            return Unreadable.UNREADABLE_MOVE(move=number, why=action)
        forms = [kind.form() for kind in game.actions]
        action = IllegalInScript.MOVE_OF_ANOTHER_GAME(text=text, game=game.title, forms=forms)
    return WrittenMove(number, f"{seat} {text}", seat, action)
