"""After a game between people: ask for a rematch, or answer somebody who has."""

import time
from typing import Literal

from cli.live_table import LiveTable
from cli.terminal.drawing.base import DrawContext
from cli.terminal.drawing.screen import Screen
from cli.terminal.drawing.table import status_line
from cli.terminal.keyboard import Keyboard
from cli.terminal.play_help import PromptCommand, parse_command
from cli.terminal.play_loop import POLL_SECONDS, PlayLoop
from domain.language import Phrase, Translator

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
    live: LiveTable, loop: PlayLoop, screen: Screen, translator: Translator
) -> Answer | None:
    """None if the person stops or says nothing, and at once if nobody is at a terminal."""
    keyboard, view = Keyboard(), loop.view
    others = (each for each in view.seats if each.seat != view.seat)
    has_company = any(not each.bot or each.seat in view.away for each in others)
    if not (keyboard.is_tty and screen.can_redraw and has_company and view.status == "finished"):
        return None
    with keyboard.cbreak_mode():
        return _read_answer(keyboard, live, loop, screen, translator)


def _read_answer(
    keyboard: Keyboard,
    live: LiveTable,
    loop: PlayLoop,
    screen: Screen,
    translator: Translator,
) -> Answer | None:
    said, give_up = None, time.monotonic() + WAIT_SECONDS
    while time.monotonic() < give_up:
        if loop.chat.tell():
            give_up = time.monotonic() + WAIT_SECONDS
        if any(each.kind == "ruling" for each in loop.disputes.tell()) and live.view:
            screen.say(status_line(DrawContext(live.view, translator.language)), style="bold")
        is_offered = live.view and live.view.rematch
        if (question := _OFFERED if is_offered else _ASK) is not said:
            screen.say(translator.say(question, {}), style="bold")
            said, give_up = question, time.monotonic() + WAIT_SECONDS
        screen.prompt("> ", keyboard.typed)
        if line := keyboard.read(POLL_SECONDS):
            word = (line.text or "").strip().lower()
            if not word or parse_command(word) is PromptCommand.QUIT:
                break
            screen.say(line.text or "", "> ")
            if loop.chat.handle(line.text or ""):
                continue
            if answer := _ANSWERS.get(word):
                return answer if answer == "rematch" or is_offered else None
            said = None
    return None
