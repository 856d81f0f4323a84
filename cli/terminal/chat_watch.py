"""The table's chat while `tapete play` runs: printing it, speaking and muting."""

from cli.client import Problem
from cli.live_table import LiveTable
from cli.seat import Seat
from cli.terminal.drawing.base import DrawContext
from cli.terminal.drawing.screen import Screen
from cli.terminal.play_help import SAY, PromptCommand, parse_command
from domain.language import Phrase, Translator
from service.queries.chat_messages import ChatMessage

# Of what was said before this terminal came, only so many messages are printed.
BACKLOG = 10

_MUTED = Phrase(
    "The chat is muted. Type `mute` again to read it.",
    "El chat está silenciado. Escribe `silenciar` otra vez para leerlo.",
)
_UNMUTED = Phrase("The chat is on again.", "El chat vuelve a estar activo.")
_NO_TEXT = Phrase("Type it as `say TEXT`", "Escríbelo como `decir TEXTO`")
_HOW = Phrase(
    "Answer with `say TEXT`, or type `mute`.", "Responde con `decir TEXTO`, o escribe `silenciar`."
)
_LEFT = Phrase("has left", "se fue")


class ChatWatch:
    def __init__(self, seat: Seat, live: LiveTable, screen: Screen, translator: Translator) -> None:
        self._seat, self._live, self._screen, self._translator = seat, live, screen, translator
        self._told = 0
        self._is_muted = self._knows_how = False

    def tell(self) -> bool:
        """Print what has arrived since the last call, and say if there was any."""
        unheard = [] if self._is_muted else self._live.chat_after(self._told)
        if not unheard:
            return False
        self._screen.unpin()
        for each in unheard if self._told else unheard[-BACKLOG:]:
            self._screen.say(f"{self._author(each)}: {each.text}", "| ", "cyan")
        self._told = unheard[-1].id
        if not self._knows_how:
            self._knows_how = True
            self._say(_HOW)
        return True

    def handle(self, line: str) -> bool:
        """Carry out a line that is for the chat, or else return False."""
        word, _, text = line.strip().partition(" ")
        if parse_command(line) is PromptCommand.MUTE:
            self._is_muted = not self._is_muted
            self._say(_MUTED if self._is_muted else _UNMUTED)
        elif word.lower() in (SAY.en, SAY.es):
            self._send(text)
        else:
            return False
        self._knows_how = True
        return True

    def _send(self, text: str) -> None:
        if not text:
            self._screen.say(self._translator.say(_NO_TEXT, {}), "! ", "bold")
            return
        try:
            self._seat.client.call("POST", f"/tables/{self._seat.table}/chat", {"text": text})
        except Problem as problem:
            self._screen.say(problem.message, "! ", "bold")

    def _author(self, message: ChatMessage) -> str:
        if message.left:
            return f"{message.name} ({self._translator.say(_LEFT, {})})"
        if (view := self._live.view) and view.seats[message.seat].name == message.name:
            return DrawContext(view, self._translator.language).names[message.seat]
        return message.name

    def _say(self, phrase: Phrase) -> None:
        self._screen.say(self._translator.say(phrase, {}))
