"""Blocking a player and, for the operator, banning one."""

import os
import re

import click

from cli.client import TOKEN_FORM, path_part
from cli.player.session import Session, with_session
from domain.language import Phrase

_NO_BLOCKS = Phrase("You have blocked nobody.", "No has bloqueado a nadie.")
_BLOCKED = Phrase("You have blocked {name}, player {id}.", "Has bloqueado a {name}, jugador {id}.")
_BANNED = Phrase("{name}, player {id}, is banned.", "{name}, jugador {id}, tiene un veto.")
_NOT_BANNED = Phrase("{name}, player {id}, is not banned.", "{name}, jugador {id}, no tiene veto.")
_NO_ADMIN_TOKEN = Phrase(
    "Set TAPETE_ADMIN_TOKEN to the server's.", "Pon en TAPETE_ADMIN_TOKEN el del servidor."
)


@click.command()
@click.argument("id", required=False)
@with_session
def block(session: Session, id: str | None) -> None:
    """Block the player with this ID. It then lists your blocks."""
    _change_blocks(session, "PUT", id)


@click.command()
@click.argument("id")
@with_session
def unblock(session: Session, id: str) -> None:
    """Stop blocking the player with this ID."""
    _change_blocks(session, "DELETE", id)


@click.command()
@click.argument("id")
@with_session
def ban(session: Session, id: str) -> None:
    """Ban the player with this ID. It needs TAPETE_ADMIN_TOKEN."""
    _change_ban(session, "PUT", id, _BANNED)


@click.command()
@click.argument("id")
@with_session
def unban(session: Session, id: str) -> None:
    """Lift a ban. It needs TAPETE_ADMIN_TOKEN."""
    _change_ban(session, "DELETE", id, _NOT_BANNED)


def _change_blocks(session: Session, method: str, id: str | None) -> None:
    session.signed_in()
    if id:
        session.client.call(method, f"/me/blocks/{path_part(id)}")
    with session.client.parsing():
        blocks = session.client.call("GET", "/me/blocks")["blocks"]
        for each in blocks:
            session.say(_BLOCKED, name=each["name"], id=each["id"])
    if not blocks:
        session.say(_NO_BLOCKS)


def _change_ban(session: Session, method: str, id: str, done: Phrase) -> None:
    token = os.environ.get("TAPETE_ADMIN_TOKEN", "").strip()
    if not re.fullmatch(TOKEN_FORM, token.replace(" ", "")):
        raise session.failure(_NO_ADMIN_TOKEN)
    session.client.call(method, f"/admin/players/{path_part(id)}/ban", token=token)
    with session.client.parsing():
        name = session.client.call("GET", f"/players/{path_part(id)}")["name"]
    session.say(done, name=name, id=id)
