"""The main loop of `tapete play`: print what happens, and run what the player types."""

import math
import time
from contextlib import nullcontext

from rich.console import Group

from cli.client import Problem
from cli.live_table import LiveTable
from cli.seat import Seat
from cli.terminal import play_help
from cli.terminal.chat_watch import ChatWatch
from cli.terminal.dispute_watch import DisputeWatch
from cli.terminal.drawing.base import DrawContext
from cli.terminal.drawing.screen import Screen
from cli.terminal.drawing.table import draw, event_lines
from cli.terminal.keyboard import Keyboard, Line
from cli.terminal.lobby_watch import LobbyWatch
from cli.terminal.menu import Menu, draw_moves, parse_line
from cli.terminal.play_help import PromptCommand, parse_command
from domain.actions import Action
from domain.games import GAMES
from domain.language import Phrase, Refusal, Translator
from domain.table.view import View

POLL_SECONDS = 0.05

_AWAITED = Phrase(
    "The bots are waiting for you. Discard your pairs, or type `keep`.",
    "Los bots te esperan. Descarta tus parejas, o escribe `guardar`.",
)


class PlayLoop:
    def __init__(
        self, seat: Seat, live: LiveTable, view: View, screen: Screen, translator: Translator
    ) -> None:
        self.view, self._live = view, live
        self._seat, self._screen, self._translator = seat, screen, translator
        self.disputes = DisputeWatch(seat, live, screen)
        self.chat = ChatWatch(seat, live, screen, translator)
        self._game = GAMES[view.game]
        self._keyboard, self._menu = Keyboard(), Menu()
        self._redraws = self._keyboard.is_tty and screen.can_redraw
        self._lobby = LobbyWatch(seat, screen, translator)
        self._is_over = False

    def run(self) -> None:
        """Play until the table ends or the player quits."""
        with self._keyboard.cbreak_mode() if self._redraws else nullcontext():
            self._lobby.tell(self.view)
            self._show(self.view)
            line, kept_in = None, None
            while not self._is_over:
                if self._redraws:
                    self._screen.prompt(self._prompt(), self._keyboard.typed)
                line = line or self._keyboard.read(POLL_SECONDS)
                if line and not self._must_wait(line):
                    self._handle_line(line)
                    line = None
                elif line and self.view.awaited and kept_in != self.view.turn:
                    # The next piped line is for a turn, which the bots would otherwise hold up.
                    kept_in = self.view.turn
                    self._handle_line(Line("keep", line.started_at))
                else:
                    self._catch_up(wait=line is not None)

    # Following the table.

    def _catch_up(self, *, wait: bool) -> None:
        if latest := self._live.view_other_than(self.view.seq, POLL_SECONDS if wait else 0):
            self._show(latest, is_expected=False)
        told = [self.disputes.tell(), self.chat.tell(), self._lobby.tell(self.view)]
        if any(told) and self._redraws:
            self._draw(self._context(self.view))

    def _show(self, view: View, *, is_expected: bool = True) -> None:
        context = self._context(view)
        events = self._live.take_events(view.seq)
        if self._keyboard.is_tty:
            # Keys that were pressed before this drawing must not pick from its list.
            self._keyboard.poll()
        self._screen.unpin()
        for event in events:
            for sentence in event_lines(context, event):
                self._screen.say(sentence, "  ")
        if view.has_ended:
            self.disputes.catch_up()
        self.view, self._is_over = view, view.has_ended
        # The view that follows a command may hold somebody else's move too.
        is_expected &= not view.receipt or view.receipt.seq == view.seq
        self._menu.show(view, time.monotonic(), is_expected=is_expected)
        if self._redraws or view.legal or not self._is_bots_turn():
            self._draw(context)

    def _context(self, view: View) -> DrawContext:
        left = self._seat.client.seconds_until(view.deadline) if view.deadline else None
        return DrawContext(view, self._translator.language, is_player=True, seconds_left=left)

    def _draw(self, context: DrawContext) -> None:
        view = context.view
        parts = ["", draw(context)]
        if view.legal:
            parts.append(draw_moves(view.legal, self._translator))
        if view.awaited:
            parts.append(context.say(_AWAITED))
        if view.seat in view.away and not view.has_ended:
            parts.append(context.say(play_help.SEAT_HELD))
        (self._screen.pin if self._redraws else self._screen.draw)(Group(*parts))

    def _prompt(self) -> str:
        if self.view.deadline is None or self.view.seat not in self.view.to_act:
            return "> "
        return f"{max(math.ceil(self._seat.client.seconds_until(self.view.deadline)), 0)} s > "

    def _is_bots_turn(self) -> bool:
        view = self.view
        return bool(view.to_act) and all(view.seats[seat].bot for seat in view.to_act)

    # Handling the player's input.

    def _must_wait(self, line: Line) -> bool:
        """Piped lines come all at once, so each waits for a turn in which it can be played."""
        if self._keyboard.is_tty:
            return False
        if line.text is None:
            return self._is_bots_turn() and not self.view.awaited
        if parse_command(line.text) is PromptCommand.HINT:
            return self._is_bots_turn() and not self.view.legal
        parsed = parse_line(self._game, line.text)
        if isinstance(parsed, Action):
            is_own_turn = self.view.seat in self.view.to_act
            return not (is_own_turn or (parsed.any_time and self.view.status == "playing"))
        return isinstance(parsed, int) and not self.view.legal

    def _handle_line(self, line: Line) -> None:
        text = (line.text or "").strip()
        if text and (self._redraws or not self._keyboard.is_tty):
            self._screen.say(text, "> ")
        if self.chat.handle(text):
            self._menu.line_handled(time.monotonic())
            return
        started_at = line.started_at if self._keyboard.is_tty else time.monotonic()
        parsed = parse_command(line.text) or parse_line(self._game, text)
        if isinstance(parsed, int):
            parsed = self._menu.pick(parsed, started_at)
        self._menu.line_handled(time.monotonic())
        try:
            if isinstance(parsed, PromptCommand):
                self._run_command(parsed)
            elif isinstance(arranged := self._lobby.run(text, self.view), View):
                self._show(arranged)
                self._lobby.tell(arranged)
            elif isinstance(parsed, Action):
                self._show(self._seat.act(parsed, self.view))
            elif text:
                self._print_refusal(arranged or parsed)
        except Problem as problem:
            self._print_refusal(problem)
            if (now := self._seat.client.view(self.view.id)).seq != self.view.seq:
                self._show(now)

    def _run_command(self, command: PromptCommand) -> None:
        match command:
            case PromptCommand.HELP:
                for prefix, text in play_help.help_lines(self._game, self.view, self._translator):
                    self._screen.say(text, prefix)
                self._lobby.show_help(self.view)
            case PromptCommand.TABLE:
                self._draw(self._context(self.view))
            case PromptCommand.HINT:
                self._show_hint()
            case PromptCommand.BACK:
                self._show(self._seat.take_back())
            case PromptCommand.RESIGN:
                self._show(self._seat.resign())
            case PromptCommand.LEAVE:
                self._seat.leave()
                self._is_over = True
            case PromptCommand.QUIT:
                self._is_over = True

    def _show_hint(self) -> None:
        client = self._seat.client
        hint = client.call("GET", f"/tables/{self.view.id}/hint")
        with client.parsing():
            action = self._game.read_action(hint["action"])
            typed = f": `{action.short()}`" if isinstance(action, Action) else ""
            self._screen.say(f"{hint['sentence']}{typed}", "? ")
            if reason := hint.get("reason"):
                self._screen.say(reason, "  ")

    def _print_refusal(self, why: Refusal | Problem) -> None:
        detail = why.message if isinstance(why, Problem) else why.detail(self._translator)
        self._screen.say(detail, "! ", "bold")
