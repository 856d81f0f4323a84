"""A script's lines, each read as one seat's move or passed over as a report."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from domain.actions import Action, words_of
from domain.cards import UNSEEN
from domain.game import AnyGame
from domain.games import GAMES
from domain.language import Refusal
from domain.malformed import ambiguous
from domain.reader.move_reader import LONGEST_MOVE, Meaning
from domain.referee.refusals import IllegalInScript, Unreadable, Unsettled, needs_unseen_card
from domain.referee.reports import is_players_report, is_tables_report
from domain.referee.speakers import Speakers

# A line copied from a transcript starts with its number.
_NUMBERING = re.compile(r"^[0-9]{1,9}[.)]\s+")


@dataclass(frozen=True, slots=True)
class WrittenMove:
    # Its place in the script's `moves`, from 1. Reports count too.
    number: int
    text: str
    seat: int
    # Another game's action can be read, and so is illegal rather than unreadable.
    action: Action | Refusal
    stated: Mapping[str, object] = field(default_factory=dict)


def read_moves(
    game: AnyGame, speakers: Speakers, lines: tuple[str, ...]
) -> list[WrittenMove] | Refusal:
    moves = []
    for number, typed in enumerate(lines, start=1):
        move = _read_line(game, speakers, number, typed)
        if isinstance(move, Refusal):
            return move
        moves += [move] if move else []
    return moves


def _read_line(
    game: AnyGame, speakers: Speakers, number: int, typed: str
) -> WrittenMove | Refusal | None:
    """The line's move, or None if the line only reports what happened."""
    line = " ".join(typed.split())
    if len(line) > LONGEST_MOVE:
        return Unreadable.MOVE_WITHOUT_SEAT(move=number, text=typed)
    if not line.startswith(speakers.names):
        line = _NUMBERING.sub("", line)
    splits = list(speakers.splits(line))
    if any(is_players_report(game, said) for _, said in splits):
        return None
    meanings = _meanings(game, speakers, line, splits)
    moves = {
        f"{seat} {meaning.action.short()}": WrittenMove(
            number, line, seat, meaning.action, meaning.stated
        )
        for seat, meaning in meanings
        if meaning.action
    }
    if len(moves) > 1:
        return Unreadable.AMBIGUOUS_MOVE(move=number, why=ambiguous(line, moves))
    if moves:
        return moves.popitem()[1]
    # A meaning with no action is a move whose sentence does not say what was done, such as a sign.
    if is_tables_report(game, speakers, line) or is_players_report(game, line) or meanings:
        return None
    return _unrecognised_move(game, number, line, splits)


def _meanings(
    game: AnyGame, speakers: Speakers, line: str, splits: list[tuple[int, str]]
) -> list[tuple[int, Meaning]]:
    after_a_seat = [
        (seat, meaning)
        for seat, said in splits
        for meaning in game.reader.meanings(said, speakers.mentioned)
        if "seat" not in meaning.stated or seat in _subjects(speakers, meaning)
    ]
    return after_a_seat or [
        (seat, meaning)
        for meaning in game.reader.meanings(line, speakers.mentioned)
        for seat in _subjects(speakers, meaning)
    ]


def _subjects(speakers: Speakers, meaning: Meaning) -> list[int]:
    return speakers.mentioned(str(meaning.stated.get("seat", "")))


def _unrecognised_move(
    game: AnyGame, number: int, line: str, splits: list[tuple[int, str]]
) -> WrittenMove | Refusal:
    # In a move with no seat, such as `7 de oros`, the number must not be read as one.
    if not splits or not splits[-1][1] or _is_bare_move(game, line):
        return Unreadable.MOVE_WITHOUT_SEAT(move=number, text=line)
    seat, said = splits[-1]
    text = " ".join(words_of(said))
    if UNSEEN in text.split() and _is_bare_move(game, text.replace(UNSEEN, "1b")):
        return needs_unseen_card(Unsettled.DIFFERS, number, line)
    if not any(_is_bare_move(other, text) for other in GAMES.values()):
        return Unreadable.UNREADABLE_MOVE(move=number, why=game.reader.refusal(text))
    forms = [kind.form() for kind in game.actions]
    refusal = IllegalInScript.MOVE_OF_ANOTHER_GAME(text=text, game=game.title, forms=forms)
    return WrittenMove(number, line, seat, refusal)


def _is_bare_move(game: AnyGame, text: str) -> bool:
    return isinstance(game.parse_action(text), Action)
