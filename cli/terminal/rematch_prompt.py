"""After a game between people: ask for a rematch, or answer somebody who has."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from cli.client import Client
from cli.terminal.common import Failure
from cli.terminal.dispute_watch import DisputeWatch
from cli.terminal.drawing.base import DrawContext
from cli.terminal.drawing.screen import Screen
from cli.terminal.drawing.table import status_line
from cli.terminal.keyboard import Keyboard
from cli.terminal.play_help import PromptCommand, parse_command
from cli.terminal.play_loop import POLL_SECONDS
from domain.language import Phrase, Translator
from domain.table.view import View

WAIT_SECONDS = 60

Answer = Literal["rematch", "decline"]

_ANSWERS: dict[str, Answer] = {
    "rematch": "rematch",
    "revancha": "rematch",
    "decline": "decline",
    "rechazar": "decline",
}
_ASK = Phrase(
    "Type `rematch` to play again, or press Enter to stop.",
    "Escribe `revancha` para jugar otra vez, o pulsa Intro para salir.",
)
_OFFERED = Phrase(
    "A rematch is on offer. Type `rematch` to accept it, or `decline`.",
    "Te ofrecen la revancha. Escribe `revancha` para aceptarla, o `rechazar`.",
)


def ask_about_rematch(
    client: Client, view: View, disputes: DisputeWatch, screen: Screen, translator: Translator
) -> Answer | None:
    """None if the person stops or says nothing, and at once if nobody is at a terminal."""
    keyboard = Keyboard()
    others = (each for each in view.seats if each.seat != view.seat)
    has_company = any(not each.bot or each.seat in view.away for each in others)
    if not (keyboard.is_tty and screen.can_redraw and has_company and view.status == "finished"):
        return None
    offered, done = threading.Event(), threading.Event()

    def watch() -> None:
        # A failed poll is harmless, since typing `rematch` still accepts an offer.
        with suppress(Failure):
            while not client.view_after(view.id, view.seq, rematch=True).rematch:
                if done.wait(1):
                    return
            offered.set()

    def tell_news() -> None:
        if any(each.kind == "ruling" for each in disputes.tell()):
            now = DrawContext(client.view(view.id), translator.language)
            screen.say(status_line(now), style="bold")

    threading.Thread(target=watch, daemon=True).start()
    try:
        with keyboard.cbreak_mode():
            return _read_answer(keyboard, offered, tell_news, screen, translator)
    finally:
        done.set()


def _read_answer(
    keyboard: Keyboard,
    offered: threading.Event,
    tell_news: Callable[[], None],
    screen: Screen,
    translator: Translator,
) -> Answer | None:
    said, give_up = None, time.monotonic() + WAIT_SECONDS
    while time.monotonic() < give_up:
        tell_news()
        if (question := _OFFERED if offered.is_set() else _ASK) is not said:
            screen.say(translator.say(question, {}), style="bold")
            said, give_up = question, time.monotonic() + WAIT_SECONDS
        screen.prompt("> ", keyboard.typed)
        if line := keyboard.read(POLL_SECONDS):
            word = (line.text or "").strip().lower()
            if not word or parse_command(word) is PromptCommand.QUIT:
                break
            screen.say(word, "> ")
            if answer := _ANSWERS.get(word):
                return answer if answer == "rematch" or offered.is_set() else None
            said = None
    return None
