"""The numbered list of moves, and what a typed line means."""

import math
import re
from collections import deque
from dataclasses import dataclass

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from domain.actions import Action, words_of
from domain.game import AnyGame
from domain.language import Phrase, Refusal, Rule, Translator
from domain.table.view import View

LONGEST_LIST = 60
LISTS_REMEMBERED = 1000
# A person may still be answering a list for this long after it has left the screen.
REACTION_SECONDS = 1.0

_MORE = Phrase("and {count} more, which you can type", "y {count} más, que puedes escribir")


class Unpicked(Rule):
    NO_LIST = "There is no move to pick now", "Ahora no hay ninguna jugada que elegir"
    NOT_LISTED = "Pick a number from 1 to {last}", "Elige un número del 1 al {last}"
    LIST_CHANGED = (
        "The list changed as you typed, so nothing was played. Pick again",
        "La lista cambió mientras escribías, así que no se jugó nada. Elige otra vez",
    )


@dataclass
class _Shown:
    moves: list[Action]
    turn: int
    in_mind_until: float = math.inf

    def meaning(self, number: int) -> tuple[Action, int | None] | None:
        if not 1 <= number <= len(self.moves):
            return None
        move = self.moves[number - 1]
        return move, None if move.any_time else self.turn


class Menu:
    """A number stands for a move only if it did in every list that its typist may have read."""

    def __init__(self) -> None:
        self._lists = deque([_Shown([], 0)], maxlen=LISTS_REMEMBERED)

    def show(self, view: View, now: float, *, is_expected: bool) -> None:
        """A list `is_expected` if it answers the player's own line."""
        self._lists[-1].in_mind_until = now + (0 if is_expected else REACTION_SECONDS)
        self._lists.append(_Shown(view.legal[:LONGEST_LIST], view.turn))

    def answered(self, now: float) -> None:
        """A line has been dealt with, so its typist will look at the list afresh."""
        for shown in [*self._lists][:-1]:
            shown.in_mind_until = min(shown.in_mind_until, now)

    def pick(self, number: int, began: float) -> Action | Refusal:
        latest = self._lists[-1]
        in_mind = (shown.meaning(number) for shown in self._lists if shown.in_mind_until > began)
        if any(meant not in (None, latest.meaning(number)) for meant in in_mind):
            return Unpicked.LIST_CHANGED()
        if meant := latest.meaning(number):
            return meant[0]
        return Unpicked.NOT_LISTED(last=len(latest.moves)) if latest.moves else Unpicked.NO_LIST()


def draw_moves(legal: list[Action], translator: Translator) -> RenderableType:
    entries = [
        Text.assemble((f"{number:>3})", "dim"), f" {move.short()}")
        for number, move in enumerate(legal[:LONGEST_LIST], start=1)
    ]
    unlisted = len(legal) - len(entries)
    more = [Text(f"  {translator.say(_MORE, {'count': unlisted})}")] if unlisted else []
    return Group(Columns(entries, padding=(0, 1)), *more)


def read_line(game: AnyGame, text: str) -> int | Action | Refusal:
    """A number from the list, or a move. Its verb may be left out: `7o`, `envido`, `5o 5c`."""
    if re.fullmatch(r"[0-9]{1,9}", text.strip()):
        return int(text)
    move, words = game.parse_action(text), words_of(text)
    if isinstance(move, Action) or not words or words[0].isdecimal():
        return move
    completed = (game.parse_action(f"{kind.verb()} {text}") for kind in game.actions)
    return next((each for each in completed if isinstance(each, Action)), move)
