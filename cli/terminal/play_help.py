"""The commands that a player can type besides moves, and the help that lists them."""

from collections.abc import Iterator
from enum import Enum

from cli.terminal.drawing.base import Drawing
from cli.terminal.drawing.table import DRAWINGS
from domain.game import AnyGame
from domain.language import Phrase, Translator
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


def help_lines(game: AnyGame, view: View, translator: Translator) -> Iterator[tuple[str, str]]:
    """Each line's prefix, and its text."""
    yield "", translator.say(_CARDS, {})
    for phrase in DRAWINGS.get(game.name, Drawing()).help(view):
        yield "", translator.say(phrase, {})
    yield "", translator.say(_MOVES, {})
    for kind in game.actions:
        if not kind.any_time or game.allows_any_time_actions(view.options):
            yield f"  {kind.form():<16}", translator.say(_ANY_TIME, {}) if kind.any_time else ""
    yield f"  {translator.say(_SAY_FORM, {}):<16}", translator.say(_SAY_EFFECT, {})
    for command in PromptCommand:
        yield f"  {translator.say(command.word, {}):<16}", translator.say(command.effect, {})
