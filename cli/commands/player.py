"""`tapete player`: become a player, see its tables, and rename or erase it."""

import click

from cli.client import Problem, server_flag
from cli.files.player_file import SavedPlayer
from cli.files.receipts import check_writable, read_table_id
from cli.player import devices, moderation
from cli.player.session import YOU_ARE, Session, with_session, yes_option
from domain.games import GAMES
from domain.language import Phrase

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
_NO_CODE = Phrase(
    "You have no recovery code. Get one with `tapete player code`.",
    "No tienes código de recuperación. Obtén uno con `tapete player code`.",
)
_ERASE = Phrase(
    "This erases {name} for good: the name, chat messages, blocks, recovery code and every device's"
    " token. You leave any game under way, and the leaderboard. Your games stay, with no name."
    " These stay too: what you wrote in a dispute, any name that you used as a guest, copies"
    " already made, and this machine's saved seats and receipts.",
    "Esto borra a {name} para siempre: el nombre, los mensajes de chat, los bloqueos, el código de"
    " recuperación y el token de cada dispositivo. Dejas las partidas en curso y la clasificación."
    " Tus partidas quedan, sin nombre. También lo que escribiste en una reclamación, los nombres"
    " con que jugaste como invitado, las copias ya hechas, y los asientos y recibos de esta"
    " máquina.",
)
_ERASED = Phrase("{name} has been erased.", "Se ha borrado a {name}.")


@click.group(
    commands=[
        *(devices.token, devices.login, devices.logout, devices.devices, devices.revoke),
        *(devices.code, devices.recover),
        *(moderation.block, moderation.unblock, moderation.ban, moderation.unban),
    ]
)
def player() -> None:
    """Be one player at every table, and on every device."""


@player.command()
@click.argument("name")
@with_session
def new(session: Session, name: str) -> None:
    """Become a player called NAME, as whom `tapete play` will seat you."""
    check_writable(session.translator)
    session.file.refuse_to_replace(None)
    answer = session.client.call("POST", "/players", body={"name": name})
    with session.client.parsing():
        made = SavedPlayer.model_validate(answer, extra="ignore")
    session.save(made)
    session.show_code(answer)


@player.command()
@with_session
def show(session: Session) -> None:
    """Show your id, your ratings and the tables that have not ended."""
    me, client = session.signed_in(), session.client
    session.say(YOU_ARE, name=me.name, id=me.id)
    with client.parsing():
        if not client.call("GET", "/me/recovery-code")["created_at"]:
            session.say(_NO_CODE)
        for game, rating in client.call("GET", "/me")["ratings"].items():
            facts = rating | {"game": GAMES[game].title, "rating": f"{rating['rating']:.1f}"}
            session.say(_RATING, **facts)
        for table in client.call("GET", "/me/tables", limit=100)["tables"]:
            seat = table["seats"][table["seat"]]
            if table["status"] in _LIVE and not seat["left"]:
                state = _KEPT if seat["kept"] else _LIVE[table["status"]]
                title = GAMES[table["game"]].title
                session.say(_YOUR_TURN if table["your_turn"] else state, game=title)
                id = read_table_id(table["id"], session.translator)
                session.screen.command(f"tapete play --table {id}{server_flag(client.server)}")


@player.command()
@click.argument("name")
@with_session
def rename(session: Session, name: str) -> None:
    """Change your name to NAME, in past games too."""
    me = session.signed_in()
    with session.client.parsing():
        name = str(session.client.call("PATCH", "/me", {"name": name})["name"])
    session.file.save(me.model_copy(update={"name": name}))
    session.say(YOU_ARE, name=name, id=me.id)


@player.command()
@yes_option
@with_session
def erase(session: Session, yes: bool) -> None:
    """Erase your player for good, on every device."""
    me = session.signed_in()
    if not yes:
        session.confirm(_ERASE, name=me.name)
    try:
        session.client.call("DELETE", "/me")
    except Problem:
        # A retry after an answer that was lost finds the token gone.
        if session.file.standing(me) != "erased":
            raise
    session.file.forget()
    session.say(_ERASED, name=me.name)
