"""Signing in on another device, shutting devices out, and recovery."""

import re
import secrets
from collections.abc import Iterator
from contextlib import suppress

import click

from cli.client import Problem, path_part
from cli.files.player_file import SavedPlayer
from cli.files.receipts import SeatFiles, check_writable
from cli.player.session import Session, with_session, yes_option
from cli.seat import Seat
from cli.seat_finder import SeatFinder
from cli.terminal.common import printable
from domain.language import Phrase
from service.players.recovery_codes import read_code

# A mistyped secret is refused, since it must not reach the server as part of a token.
_DEVICE_CODE = re.compile(
    r"(\S*#/me\?token=)?(?P<token>\w+)(\.(?P<secret>[0-9a-f]{64}))?", re.ASCII
)

_TOKEN = Phrase("Token", "Token")
_NOT_A_TOKEN = Phrase(
    "That is not a token. `tapete player token` prints one where you are the player.",
    "Eso no es un token. `tapete player token` da uno allí donde eres el jugador.",
)
_DEAD_TOKEN = Phrase(
    "That is no player's token, or it has been revoked. Make another with `tapete player token`.",
    "Ese token no es de ningún jugador, o se ha revocado. Crea otro con `tapete player token`.",
)
_USE_TOKEN = Phrase(
    "On the other device, run `tapete player login` and paste this, or open it after {page} in a"
    " browser. Show it to nobody.",
    "En el otro dispositivo, ejecuta `tapete player login` y pega esto, o ábrelo tras {page} en un"
    " navegador. No se lo enseñes a nadie.",
)
_CODE = Phrase("Recovery code", "Código de recuperación")
_NOT_A_CODE = Phrase(
    "That is not a recovery code, which has six groups of six letters and digits.",
    "Eso no es un código de recuperación, que tiene seis grupos de seis letras y cifras.",
)
_NOTES = {
    "current": Phrase("this device", "este dispositivo"),
    "by_operator": Phrase("from the operator", "del operador"),
    "revoked": Phrase("shut out", "cerrado"),
}
_THIS_DEVICE = Phrase(
    "That is this device. Sign it out with `tapete player logout`.",
    "Es este dispositivo. Cierra su sesión con `tapete player logout`.",
)
_SHUT_OUT = Phrase("Devices shut out: {count}.", "Dispositivos cerrados: {count}.")
_LOG_OUT = Phrase(
    "With no other device and no recovery code, signing out loses {name} for good.",
    "Sin otro dispositivo ni código de recuperación, al cerrar la sesión {name} se pierde.",
)
_LOGGED_OUT = Phrase("You are a guest at this server.", "En este servidor eres un invitado.")


@click.command()
@with_session
def token(session: Session) -> None:
    """Print a new token and your signing secret, for `tapete player login` on another device."""
    me, client = session.signed_in(), session.client
    _share_keys(session, me)
    with client.parsing():
        made = client.call("POST", "/me/tokens", token=me.token)["token"]
    page = f"{client.server}/#/me?token="
    click.echo(session.translator.say(_USE_TOKEN, {"page": page}), err=True)
    click.echo(printable(f"{made}.{session.file.signing_secret(me.id)}"))


@click.command()
@with_session
def login(session: Session) -> None:
    """Be the player whose token, or link from the web page, you paste or pipe in."""
    check_writable(session.translator)
    if not (found := _DEVICE_CODE.fullmatch(session.read_secret(_TOKEN))):
        raise session.failure(_NOT_A_TOKEN)
    try:
        owner = session.file.owner_of(found["token"])
    except Problem as problem:
        if problem.code != "not_a_player":
            raise
        raise session.failure(_DEAD_TOKEN) from None
    session.file.refuse_to_replace(owner.id)
    secret = found["secret"] or session.file.signing_secret(owner.id)
    session.save(owner.model_copy(update={"secret": secret}))


@click.command()
@yes_option
@with_session
def logout(session: Session, yes: bool) -> None:
    """End this device's token and forget it, so as to play as a guest or as somebody else."""
    if saved := session.file.read():
        standing = session.file.standing(saved)
        if standing in ("signed_in", "banned") and not yes:
            session.confirm(_LOG_OUT, name=saved.name)
        if standing == "signed_in":
            session.client.token = saved.token
            own = next(id for id, is_own in _live_devices(session).items() if is_own)
            with suppress(Problem):  # A retry finds the token gone.
                session.client.call("DELETE", f"/me/tokens/{path_part(own)}")
        session.file.forget()
    session.say(_LOGGED_OUT)


@click.command()
@with_session
def devices(session: Session) -> None:
    """List your devices. Each has the id that `tapete player revoke` takes."""
    session.signed_in()
    with session.client.parsing():
        for each in session.client.call("GET", "/me/tokens")["tokens"]:
            notes = [
                session.translator.say(note, {}) for flag, note in _NOTES.items() if each[flag]
            ]
            session.screen.say("  ".join([each["id"], each["created_at"], *notes]))


@click.command()
@click.argument("device", required=False)
@click.option("--others", is_flag=True, help="All but this one. It changes your signing secret.")
@with_session
def revoke(session: Session, device: str | None, others: bool) -> None:
    """Shut out the DEVICE that `tapete player devices` lists."""
    if bool(device) == others:
        raise click.UsageError("Give either a DEVICE from `tapete player devices`, or --others.")
    me, live = session.signed_in(), _live_devices(session)
    ids = [device.strip()] if device else [id for id, is_own in live.items() if not is_own]
    if any(map(live.get, ids)):
        raise session.failure(_THIS_DEVICE)
    for id in ids:
        session.client.call("DELETE", f"/me/tokens/{path_part(id)}")
    if others:
        _change_secret(session, me)
    session.say(_SHUT_OUT, count=len(ids))


@click.command()
@with_session
def code(session: Session) -> None:
    """Get a recovery code, if you have none."""
    session.signed_in()
    session.show_code(session.client.call("POST", "/me/recovery-code"))


@click.command()
@with_session
def recover(session: Session) -> None:
    """Be the player whose recovery code you paste or pipe in. It shuts out every other device."""
    check_writable(session.translator)
    if not (typed := read_code(session.read_secret(_CODE))):
        raise session.failure(_NOT_A_CODE)
    session.file.refuse_to_replace(typed.player)
    with session.file.recovery_key() as key:
        answer = session.client.call("POST", "/recoveries", {"code": typed.written()}, key=key)
        with session.client.parsing():
            me = SavedPlayer.model_validate(answer, extra="ignore")
        session.save(me.model_copy(update={"secret": session.file.signing_secret(me.id)}))
        session.show_code(answer)
    _change_secret(session, me)


def _live_devices(session: Session) -> dict[str, bool]:
    """By id, whether each is this one."""
    with session.client.parsing():
        tokens = session.client.call("GET", "/me/tokens")["tokens"]
        return {each["id"]: each["current"] for each in tokens if not each["revoked"]}


def _change_secret(session: Session, me: SavedPlayer) -> None:
    """Those who are shut out know the old one. Each seat saves its key first, to sign it over."""
    for table, seat in _live_seats(session, me):
        finder = SeatFinder(session.client, session.translator, seat, None, None)
        with suppress(Problem):  # The seat has been left or freed.
            finder.find(table, None, may_join=False)
    session.file.save(me.model_copy(update={"secret": secrets.token_hex(32)}))
    _share_keys(session, me)


def _share_keys(session: Session, me: SavedPlayer) -> None:
    for table, _ in _live_seats(session, me):
        for saved in SeatFiles(table, session.translator).seats():
            if saved.player == me.id and saved.is_at(session.client.server):
                with suppress(Problem):  # The seat has been left or freed.
                    Seat(session.client, saved, session.translator).share_key()


def _live_seats(session: Session, me: SavedPlayer) -> Iterator[tuple[str, int]]:
    with session.client.parsing():
        for table in session.client.call("GET", "/me/tables", token=me.token, limit=100)["tables"]:
            seat = table["seats"][table["seat"]]
            if table["status"] in ("waiting", "playing") and not (seat["kept"] or seat["left"]):
                yield table["id"], table["seat"]
