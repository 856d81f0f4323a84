"""What every `tapete player` command starts from."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from cli.client import Client, server_option
from cli.files.player_file import PlayerFile, SavedPlayer
from cli.terminal.common import Failure, language_option, printable, warn
from cli.terminal.drawing.screen import Screen
from domain.language import Language, Phrase, Translator
from service.json_input import decode

YOU_ARE = Phrase("You are {name}, player {id}.", "Eres {name}, jugador {id}.")
_SAVED = Phrase(
    "There is no password: whoever holds the token in {file} is this player.",
    "No hay contraseña: quien tenga el token de {file} es este jugador.",
)
_SAVE_THE_CODE = Phrase(
    "Save this recovery code away from this machine. It is shown only once. With it,"
    " `tapete player recover` or the web page lets you, or anyone, in as this player.",
    "Guarda este código de recuperación fuera de esta máquina. Solo se muestra una vez. Con él,"
    " `tapete player recover` o la página web te dejan entrar, a ti o a quien lo tenga.",
)
_TYPE_YES = Phrase("{question} Type yes to go on", "{question} Escribe sí para seguir")
_NOT_CONFIRMED = Phrase(
    "Nothing was changed. To go on without being asked, add --yes.",
    "No se ha cambiado nada. Para seguir sin que se te pregunte, añade --yes.",
)

yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


class Session:
    def __init__(self, server: str, language: Language) -> None:
        self.translator, self.screen = Translator(language), Screen()
        self.client = Client(server, self.translator, warn)
        self.file = PlayerFile(self.client, self.translator)

    def signed_in(self) -> SavedPlayer:
        """The saved player, whose token the client then sends."""
        me = self.file.confirmed()
        self.client.token = me.token
        return me

    def say(self, phrase: Phrase, **facts: object) -> None:
        self.screen.say(self.translator.say(phrase, facts))

    def failure(self, phrase: Phrase, **facts: object) -> Failure:
        return Failure(self.translator.say(phrase, facts))

    def confirm(self, question: Phrase, **facts: object) -> None:
        asked = self.translator.say(_TYPE_YES, {"question": self.translator.say(question, facts)})
        click.echo(f"{printable(asked)}: ", nl=False, err=True)
        if _read_line().lower() not in ("yes", "y", "sí", "si", "s"):
            raise self.failure(_NOT_CONFIRMED)

    def read_secret(self, label: Phrase) -> str:
        """A secret is not an argument, since shell history and the process list would show it."""
        if sys.stdin and sys.stdin.isatty():
            return str(click.prompt(self.translator.say(label, {}), hide_input=True)).strip()
        return _read_line()

    def save(self, me: SavedPlayer) -> None:
        self.file.save(me)
        self.say(YOU_ARE, name=me.name, id=me.id)
        self.say(_SAVED, file=self.file.path)

    def show_code(self, answer: Any) -> None:
        with self.client.parsing():
            code = str(answer["recovery_code"])
        self.say(_SAVE_THE_CODE)
        self.screen.command(code)


def with_session(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--server` and `--lang`, and their session as its first argument."""

    @server_option
    @language_option
    @wraps(command)
    def run(server: str, language: Language, **arguments: Any) -> None:
        command(Session(server, language), **arguments)

    return run


def _read_line() -> str:
    return decode(sys.stdin.buffer.readline(1000)).strip() if sys.stdin else ""
