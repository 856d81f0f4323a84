"""The commands that a player can type besides moves, and the help that lists them."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from domain.game import AnyGame
from domain.language import Phrase, Refusal, Rule, Translator
from domain.table.view import View


class PromptCommand(Enum):
    """Each member is a command's word and its help. Either language's word is understood."""

    HELP = Phrase("help", "ayuda"), Phrase("show this", "muestra esto")
    TABLE = Phrase("table", "mesa"), Phrase("draw the table again", "vuelve a dibujar la mesa")
    HINT = (
        Phrase("hint", "pista"),
        Phrase("ask the expert, if you play bots alone", "consulta al experto, si solo hay bots"),
    )
    BACK = (
        Phrase("back", "volver"),
        Phrase("take back your seat from a bot", "recupera tu asiento, si lo guarda un bot"),
    )
    MUTE = (
        Phrase("mute", "silenciar"),
        Phrase("hide the chat, or show it again", "oculta el chat, o vuelve a mostrarlo"),
    )
    RESIGN = (
        Phrase("resign", "rendirse"),
        Phrase("give the game to the other side", "da la partida al otro bando"),
    )
    LEAVE = (
        Phrase("leave", "dejar"),
        Phrase("give up your seat for good", "deja tu asiento para siempre"),
    )
    QUIT = (
        Phrase("quit", "salir"),
        Phrase("stop for now, and keep your seat", "sal por ahora, sin perder tu asiento"),
    )

    def __init__(self, word: Phrase, effect: Phrase) -> None:
        self.word, self.effect = word, effect


class HostCommand(Enum):
    """Each member is a command's usage, its help, and the pattern of its arguments."""

    BOT = (
        Phrase("bot N [LEVEL]", "bot N [NIVEL]"),
        Phrase("give seat N to a bot", "da el asiento N a un bot"),
        r"([0-9]{1,9})(?: (\S+))?",
    )
    KEEP = (
        Phrase("keep N ID", "reservar N ID"),
        Phrase("keep seat N for a player", "reserva el asiento N a un jugador"),
        r"([0-9]{1,9}) (\S+)",
    )
    FREE = (
        Phrase("free N", "liberar N"),
        Phrase("free seat N, taken or kept", "libera el asiento N, ocupado o reservado"),
        r"([0-9]{1,9})",
    )
    CANCEL = Phrase("cancel", "cancelar"), Phrase("cancel the table", "cancela la mesa"), ""

    def __init__(self, form: Phrase, effect: Phrase, pattern: str) -> None:
        self.form, self.effect, self.pattern = form, effect, pattern


class HostLine(NamedTuple):
    command: HostCommand
    seat: str = ""
    # A bot's level, or a player's id.
    whom: str | None = None


class BadHostLine(Rule):
    WRONG_FORM = "Type it as `{form}`", "Escríbelo como `{form}`"
    NOT_HOST = "Only the table's host may do this", "Solo el anfitrión de la mesa puede hacerlo"


_HOST_COMMANDS = {
    form.split()[0]: each for each in HostCommand for form in (each.form.es, each.form.en)
}
_COMMANDS = {word: each for each in PromptCommand for word in (each.word.en, each.word.es)}
_COMMANDS |= {"?": PromptCommand.HELP, "q": PromptCommand.QUIT, "exit": PromptCommand.QUIT}

SAY = Phrase("say", "decir")
_SAY_FORM = Phrase("say TEXT", "decir TEXTO")
_SAY_EFFECT = Phrase("chat with everybody at the table", "habla con todos los de la mesa")
WELCOME = Phrase(
    "Type a move, or its number in the list. `help` says more.",
    "Escribe una jugada, o su número en la lista. `ayuda` explica más.",
)
SEAT_HELD = Phrase(
    "A bot is holding your seat. Type `back` to take it again.",
    "Un bot está guardando tu asiento. Escribe `volver` para recuperarlo.",
)
_HOST_INTRO = Phrase(
    "You are the host. Until the game starts, you can type:",
    "Eres el anfitrión. Hasta que empiece la partida, puedes escribir:",
)
_CARDS = Phrase(
    "A card is its number and its suit: o oros, c copas, e espadas, b bastos."
    " 10 is the sota, 11 the caballo and 12 the rey.",
    "Una carta es su número y su palo: o oros, c copas, e espadas, b bastos."
    " El 10 es la sota, el 11 el caballo y el 12 el rey.",
)
_MOVES = Phrase(
    "Type a number from the list, or a move. Before a card or a call the verb can be left out.",
    "Escribe un número de la lista, o una jugada. Ante una carta o un canto sobra el verbo.",
)
_ANY_TIME = Phrase("in or out of turn", "en tu turno o fuera de él")


def parse_command(text: str | None) -> PromptCommand | None:
    return PromptCommand.QUIT if text is None else _COMMANDS.get(text.strip().lower())


def parse_host_line(
    text: str, translator: Translator, *, is_host: bool
) -> HostLine | Refusal | None:
    """Parse a host's command, or return None if the line does not start with one."""
    word, _, rest = " ".join(text.lower().split()).partition(" ")
    if (command := _HOST_COMMANDS.get(word)) is None:
        return None
    if not is_host:
        return BadHostLine.NOT_HOST()
    if found := re.fullmatch(command.pattern, rest):
        return HostLine(command, *found.groups())
    return BadHostLine.WRONG_FORM(form=translator.say(command.form, {}))


def host_help_lines(translator: Translator) -> Iterator[tuple[str, str]]:
    yield "", translator.say(_HOST_INTRO, {})
    for command in HostCommand:
        yield f"  {translator.say(command.form, {}):<16}", translator.say(command.effect, {})


def help_lines(game: AnyGame, view: View, translator: Translator) -> Iterator[tuple[str, str]]:
    """Each line's prefix, and its text."""
    yield "", translator.say(_CARDS, {})
    yield "", translator.say(_MOVES, {})
    for kind in game.actions:
        if not kind.any_time or game.allows_any_time_actions(view.options):
            yield f"  {kind.form():<16}", translator.say(_ANY_TIME, {}) if kind.any_time else ""
    yield f"  {translator.say(_SAY_FORM, {}):<16}", translator.say(_SAY_EFFECT, {})
    for command in PromptCommand:
        yield f"  {translator.say(command.word, {}):<16}", translator.say(command.effect, {})
