"""A user's own bot: a function from the API's JSON to an action's JSON."""

import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from domain.actions import Action
from domain.events import RoundStarted
from domain.game import AnyGame
from domain.language import Refusal, Translator
from domain.table.chain import HashedCommit
from domain.table.view import View
from service.queries.narration import events_in

Json = dict[str, Any]


class BotError(Exception):
    """A bot failed or broke a rule. The arena stops, where the server would play a legal move."""


def is_own_bot(name: str) -> bool:
    return ":" in name


@cache
def load_function(name: str) -> Callable[[Json, list[Json]], object]:
    """`name` is `module:function`, and the module is looked for in the working directory first."""
    sys.path.insert(0, str(Path.cwd()))
    try:
        with redirect_stdout(sys.stderr):
            function: Callable[[Json, list[Json]], object] = resolve_name(name)
    except (Exception, SystemExit) as error:
        why = "".join(traceback.format_exception_only(error)).strip()
        raise BotError(f"{name} cannot be imported from {Path.cwd()}: {why}") from None
    if not callable(function):
        raise BotError(f"{name} is not a function")
    return function


class OwnBot:
    """One seat of one game. It is shown the JSON that the API would give that seat."""

    def __init__(self, name: str, game: AnyGame, seat: int) -> None:
        self._function, self._game, self._seat = load_function(name), game, seat
        self._events: list[Json] = []

    def follow(self, hashed: HashedCommit) -> None:
        for event in events_in(self._game, [hashed], self._seat, Translator()):
            if isinstance(event.data, RoundStarted):
                self._events = []
            self._events.append(event.model_dump(mode="json"))

    def choose(self, view: View, *, on_turn: bool) -> Action | None:
        # Out of turn it is asked only when `legal` lists something that needs no turn.
        if not on_turn and not (view.legal and all(each.any_time for each in view.legal)):
            return None
        try:
            # What it prints must not spoil `--json`.
            with redirect_stdout(sys.stderr):
                sent = self._function(view.model_dump(mode="json"), [*self._events])
        except (Exception, SystemExit) as error:
            own_frames = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(traceback.format_exception(type(error), error, own_frames))
            raise BotError(f"raised an error.\n{trace.rstrip()}") from None
        if sent is None and not on_turn:
            return None
        if isinstance(action := self._game.read_action(sent), Refusal):
            raise BotError(f"returned {sent!r}, which is no action: {action.detail(Translator())}")
        return action
