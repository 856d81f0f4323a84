"""`tapete player`: become a player, see its tables, and take it to another device."""

import re
import sys
from contextlib import suppress

import click

from cli.client import Client, Problem, server_flag, server_option
from cli.files.player_file import PlayerFile, SavedPlayer
from cli.files.receipts import SeatFiles, check_writable, read_table_id, save_private
from cli.seat import Seat
from cli.terminal.common import Failure, language_option, printable, warn
from cli.terminal.drawing.screen import Screen
from domain.games import GAMES
from domain.language import Language, Phrase, Translator
from service.json_input import decode

# A mistyped secret is refused, since it must not reach the server as part of a token.
_DEVICE_CODE = re.compile(
    r"(\S*#/me\?token=)?(?P<token>\w+)(\.(?P<secret>[0-9a-f]{64}))?", re.ASCII
)

_YOU_ARE = Phrase("You are {name}, player {id}.", "Eres {name}, jugador {id}.")
_SAVED = Phrase(
    "There is no password: whoever holds the token in {file} is this player.",
    "No hay contraseña: quien tenga el token de {file} es este jugador.",
)
_HAS_PLAYER = Phrase(
    "You are already {name} at this server. To be somebody else, first move {file} away.",
    "Ya eres {name} en este servidor. Para ser otra persona, aparta antes {file}.",
)
_TOKEN = Phrase("Token", "Token")
_NOT_A_TOKEN = Phrase(
    "That is not a token. `tapete player token` prints one where you are the player.",
    "Eso no es un token. `tapete player token` da uno allí donde eres el jugador.",
)
_USE_TOKEN = Phrase(
    "On the other device, run `tapete player login` and paste this, or open it after {page} in a"
    " browser. Show it to nobody.",
    "En el otro dispositivo, ejecuta `tapete player login` y pega esto, o ábrelo tras {page} en un"
    " navegador. No se lo enseñes a nadie.",
)
_RATING = Phrase(
    "{game}: rating {rating}, won {wins} of {games}",
    "{game}: puntuación {rating}, ganadas {wins} de {games}",
)
_YOUR_TURN = Phrase("{game}, your turn:", "{game}, te toca:")
_KEPT = Phrase("{game}, a seat is kept for you:", "{game}, tienes un asiento reservado:")
_LIVE = {
    "waiting": Phrase("{game}, waiting for players:", "{game}, faltan jugadores:"),
    "playing": Phrase("{game}, in play:", "{game}, en juego:"),
}


@click.group()
def player() -> None:
    """Be one player at every table, and on every device."""


@player.command()
@click.argument("name")
@server_option
@language_option
def new(name: str, server: str, language: Language) -> None:
    """Become a player called NAME, as whom `tapete play` will seat you."""
    client, file, translator = _connect(server, language)
    check_writable(translator)
    _refuse_to_replace(file, None, translator)
    answer = client.call("POST", "/players", body={"name": name})
    with client.parsing():
        made = SavedPlayer.model_validate(answer, extra="ignore")
    _save(file, made, translator)


@player.command()
@server_option
@language_option
def token(server: str, language: Language) -> None:
    """Print a new token and your signing secret, for `tapete player login` on another device."""
    client, file, translator = _connect(server, language)
    me = file.confirmed()
    with client.parsing():
        for table in client.call("GET", "/me/tables", token=me.token, limit=100)["tables"]:
            for saved in SeatFiles(table["id"], translator).seats():
                if table["status"] in _LIVE and saved.player == me.id and saved.is_at(server):
                    with suppress(Problem):  # The seat has been left or freed.
                        Seat(client, saved, translator).share_key()
        made = client.call("POST", "/me/tokens", token=me.token)["token"]
        click.echo(translator.say(_USE_TOKEN, {"page": f"{server}/#/me?token="}), err=True)
        click.echo(printable(f"{made}.{file.signing_secret(me.id)}"))


@player.command()
@server_option
@language_option
def login(server: str, language: Language) -> None:
    """Be the player whose token, or link from the web page, you paste or pipe in."""
    _, file, translator = _connect(server, language)
    check_writable(translator)
    # The token is not an argument, since shell history and the process list would show it.
    if sys.stdin and sys.stdin.isatty():
        typed = click.prompt(translator.say(_TOKEN, {}), hide_input=True)
    else:
        typed = decode(sys.stdin.buffer.readline(1000)) if sys.stdin else ""
    if not (found := _DEVICE_CODE.fullmatch(typed.strip())):
        raise Failure(translator.say(_NOT_A_TOKEN, {}))
    owner = file.owner_of(found["token"])
    _refuse_to_replace(file, owner.id, translator)
    owner = owner.model_copy(update={"secret": found["secret"] or file.signing_secret(owner.id)})
    _save(file, owner, translator)


@player.command()
@server_option
@language_option
def show(server: str, language: Language) -> None:
    """Show your id, your ratings and the tables that have not ended."""
    client, file, translator = _connect(server, language)
    me, screen = file.confirmed(), Screen()
    client.token = me.token
    screen.say(translator.say(_YOU_ARE, dict(me)))
    with client.parsing():
        for game, rating in client.call("GET", "/me")["ratings"].items():
            facts = rating | {"game": GAMES[game].title, "rating": f"{rating['rating']:.1f}"}
            screen.say(translator.say(_RATING, facts))
        for table in client.call("GET", "/me/tables", limit=100)["tables"]:
            seat = table["seats"][table["seat"]]
            if table["status"] in _LIVE and not seat["left"]:
                state = _KEPT if seat["kept"] else _LIVE[table["status"]]
                facts = {"game": GAMES[table["game"]].title}
                screen.say(translator.say(_YOUR_TURN if table["your_turn"] else state, facts))
                table_id = read_table_id(table["id"], translator)
                screen.command(f"tapete play --table {table_id}{server_flag(server)}")


def _connect(server: str, language: Language) -> tuple[Client, PlayerFile, Translator]:
    translator = Translator(language)
    client = Client(server, translator, warn)
    return client, PlayerFile(client, translator), translator


def _refuse_to_replace(file: PlayerFile, new_id: str | None, translator: Translator) -> None:
    """Never overwrite another player's saved token, which may be that player's only one."""
    if (saved := file.read()) and saved.id != new_id:
        raise Failure(translator.say(_HAS_PLAYER, {"name": saved.name, "file": file.path}))


def _save(file: PlayerFile, me: SavedPlayer, translator: Translator) -> None:
    save_private(file.path, me, translator)
    screen = Screen()
    screen.say(translator.say(_YOU_ARE, dict(me)))
    screen.say(translator.say(_SAVED, {"file": file.path}))
