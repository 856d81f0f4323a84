"""The conversation at a table: show what happens, and do what the player types."""

import math
import threading
import time
from contextlib import nullcontext, suppress
from queue import Empty, SimpleQueue

from rich.console import Group

from cli.client import Problem, has_ended
from cli.seat import Seat
from cli.terminal.drawing.parts import Scene
from cli.terminal.drawing.screen import Screen
from cli.terminal.drawing.table import draw, tell
from cli.terminal.keyboard import Keyboard, Line
from cli.terminal.menu import Menu, draw_moves, read_line
from cli.terminal.play_help import HELD, Request, help_for, request_in
from domain.actions import Action
from domain.games import GAMES
from domain.language import Refusal, Translator
from domain.table.view import View
from domain.times import moment

GLANCE_SECONDS = 0.05
EVENTS_RECALLED = 12


class Sitting:
    def __init__(self, seat: Seat, view: View, screen: Screen, translator: Translator) -> None:
        self.view = view
        self._seat, self._screen, self._translator = seat, screen, translator
        self._game = GAMES[view.game]
        self._keyboard, self._menu = Keyboard(), Menu()
        self._is_live = self._keyboard.is_person and screen.can_redraw
        self._news: SimpleQueue[View | Exception] = SimpleQueue()
        self._told = max(view.seq - EVENTS_RECALLED, 0) if view.turn > 1 else 0
        self._is_over = False

    def run(self) -> None:
        """Until the table ends or the player goes."""
        with self._keyboard.key_by_key() if self._is_live else nullcontext():
            self._show(self.view)
            threading.Thread(target=self._watch, args=[self.view], daemon=True).start()
            line = None
            while not self._is_over:
                if self._is_live:
                    self._screen.prompt(self._prompt(), self._keyboard.typed)
                line = line or self._keyboard.read(GLANCE_SECONDS)
                if line and not self._is_early(line):
                    self._answer(line)
                    line = None
                else:
                    self._catch_up(wait=line is not None)

    # Following the table.

    def _watch(self, view: View) -> None:
        try:
            while not has_ended(view):
                view = self._seat.client.view_after(view.id, view.seq)
                self._news.put(view)
        except Exception as error:  # Raised again by the main thread, which can end the command.
            self._news.put(error)

    def _catch_up(self, *, wait: bool) -> None:
        latest = self.view
        with suppress(Empty):
            while True:
                news, wait = self._news.get(block=wait), False
                if isinstance(news, Exception):
                    raise news
                latest = news if news.seq > latest.seq else latest
        if latest is not self.view:
            self._show(latest, is_expected=False)

    def _show(self, view: View, *, is_expected: bool = True) -> None:
        scene = Scene(view, self._translator.language, is_player=True)
        events = [*self._seat.client.events(view.id, self._told)] if view.seq > self._told else []
        if self._keyboard.is_person:
            # Keys that were pressed before this drawing are no answer to it.
            self._keyboard.listen()
        self._screen.unpin()
        for event in events:
            for sentence in tell(scene, event) if event.seq <= view.seq else ():
                self._screen.say(sentence, "  ")
        self.view, self._told, self._is_over = view, view.seq, has_ended(view)
        self._menu.show(view, time.monotonic(), is_expected=is_expected)
        if self._is_live or view.legal or not self._bots_are_due():
            self._draw(scene)

    def _draw(self, scene: Scene) -> None:
        view = scene.view
        parts = ["", draw(scene)]
        if view.legal:
            parts.append(draw_moves(view.legal, self._translator))
        if view.seat in view.away and not has_ended(view):
            parts.append(scene.say(HELD))
        (self._screen.pin if self._is_live else self._screen.draw)(Group(*parts))

    def _prompt(self) -> str:
        if self.view.deadline is None or self.view.seat not in self.view.to_act:
            return "> "
        return f"{max(math.ceil(moment(self.view.deadline) / 1000 - time.time()), 0)} s > "

    def _bots_are_due(self) -> bool:
        view = self.view
        return bool(view.to_act) and all(view.seats[seat].bot for seat in view.to_act)

    # Obeying the player.

    def _is_early(self, line: Line) -> bool:
        """Piped lines come all at once, so each waits for the moment that it was written for."""
        if self._keyboard.is_person:
            return False
        if line.text is None:
            return self._bots_are_due()
        meant = read_line(self._game, line.text)
        if isinstance(meant, Action):
            is_due = self.view.seat in self.view.to_act
            return not (is_due or (meant.any_time and self.view.status == "playing"))
        return isinstance(meant, int) and not self.view.legal

    def _answer(self, line: Line) -> None:
        text = (line.text or "").strip()
        if text and (self._is_live or not self._keyboard.is_person):
            self._screen.say(text, "> ")
        began = line.began if self._keyboard.is_person else time.monotonic()
        meant = request_in(line.text) or read_line(self._game, text)
        if isinstance(meant, int):
            meant = self._menu.pick(meant, began)
        self._menu.answered(time.monotonic())
        try:
            if isinstance(meant, Request):
                self._grant(meant)
            elif isinstance(meant, Action):
                self._show(self._seat.act(meant, self.view.turn))
            elif text:
                self._refuse(meant)
        except Problem as problem:
            self._refuse(problem)
            if (now := self._seat.client.view(self.view.id)).seq != self.view.seq:
                self._show(now)

    def _grant(self, request: Request) -> None:
        match request:
            case Request.HELP:
                for lead, text in help_for(self._game, self._translator):
                    self._screen.say(text, lead)
            case Request.TABLE:
                self._draw(Scene(self.view, self._translator.language, is_player=True))
            case Request.BACK:
                self._show(self._seat.take_back())
            case Request.RESIGN:
                self._show(self._seat.resign())
            case Request.LEAVE:
                self._seat.leave()
                self._is_over = True
            case Request.QUIT:
                self._is_over = True

    def _refuse(self, why: Refusal | Problem) -> None:
        detail = why.message if isinstance(why, Problem) else why.detail(self._translator)
        self._screen.say(detail, "! ", "bold")
