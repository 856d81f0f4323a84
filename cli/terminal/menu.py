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
LIST_HISTORY = 1000
# A person may still be answering a list for this long after it has left the screen.
REACTION_SECONDS = 1.0

_MORE = Phrase("and {count} more, which you can type", "y {count} más, que puedes escribir")


class BadPick(Rule):
    NO_LIST = "There is no move to pick now", "Ahora no hay ninguna jugada que elegir"
    NOT_LISTED = "Pick a number from 1 to {last}", "Elige un número del 1 al {last}"
    LIST_CHANGED = (
        "The list changed as you typed, so nothing was played. Pick again",
        "La lista cambió mientras escribías, así que no se jugó nada. Elige otra vez",
    )


@dataclass
class _ShownList:
    moves: list[Action]
    turn: int
    expires_at: float = math.inf

    def entry(self, number: int) -> tuple[Action, int | None] | None:
        if not 1 <= number <= len(self.moves):
            return None
        move = self.moves[number - 1]
        return move, None if move.any_time else self.turn


class Menu:
    """A number is accepted only if it means the same in every list the player may have read."""

    def __init__(self) -> None:
        self._lists = deque([_ShownList([], 0)], maxlen=LIST_HISTORY)

    def show(self, view: View, now: float, *, is_expected: bool) -> None:
        """A list `is_expected` if it answers the player's own line."""
        self._lists[-1].expires_at = now + (0 if is_expected else REACTION_SECONDS)
        self._lists.append(_ShownList(view.legal[:LONGEST_LIST], view.turn))

    def line_handled(self, now: float) -> None:
        """After a line is handled, the next one can only refer to the latest list."""
        for shown in [*self._lists][:-1]:
            shown.expires_at = min(shown.expires_at, now)

    def pick(self, number: int, started_at: float) -> Action | Refusal:
        latest = self._lists[-1]
        candidates = (shown.entry(number) for shown in self._lists if shown.expires_at > started_at)
        if any(entry not in (None, latest.entry(number)) for entry in candidates):
            return BadPick.LIST_CHANGED()
        if entry := latest.entry(number):
            return entry[0]
        return BadPick.NOT_LISTED(last=len(latest.moves)) if latest.moves else BadPick.NO_LIST()


def draw_moves(legal: list[Action], translator: Translator) -> RenderableType:
    entries = [
        Text.assemble((f"{number:>3})", "dim"), f" {move.short()}")
        for number, move in enumerate(legal[:LONGEST_LIST], start=1)
    ]
    unlisted = len(legal) - len(entries)
    more = [Text(f"  {translator.say(_MORE, {'count': unlisted})}")] if unlisted else []
    return Group(Columns(entries, padding=(0, 1)), *more)


def parse_line(game: AnyGame, text: str) -> int | Action | Refusal:
    """A number from the list, or a move. Its verb may be left out: `7o`, `envido`, `5o 5c`."""
    if re.fullmatch(r"[0-9]{1,9}", text.strip()):
        return int(text)
    move, words = game.parse_action(text), words_of(text)
    if isinstance(move, Action) or not words or words[0].isdecimal():
        return move
    # Only verbs that need the turn are tried, so `el tres` plays the card and makes no sign.
    verbs = (kind.verb() for kind in game.actions if not kind.any_time)
    completed = (game.parse_action(f"{verb} {text}") for verb in verbs)
    return next((each for each in completed if isinstance(each, Action)), move)
