"""The player saved for each server, and the saved tokens that open a private table."""

import hashlib
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal, TypeVar

import click
import httpx
from pydantic import Field

from cli.client import TOKEN_FORM, Client, Problem, is_loopback, path_part
from cli.files.receipts import SeatFiles, catch_os_errors, save_private, state_folder
from cli.terminal.common import Failure, warn
from domain.language import Phrase, Translator
from domain.model import Model
from service.digests import keyed_digest

T = TypeVar("T")
Standing = Literal["signed_in", "shut_out", "erased", "banned"]

_NO_PLAYER = Phrase(
    "You have no player at {server}. Make one with `tapete player new NAME`,"
    " or bring yours with `tapete player login`.",
    "No tienes jugador en {server}. Crea uno con `tapete player new NOMBRE`,"
    " o trae el tuyo con `tapete player login`.",
)
_DAMAGED = Phrase(
    "{file} is damaged. Delete it to go on without its player.",
    "{file} está dañado. Bórralo para seguir sin su jugador.",
)
_HAS_PLAYER = Phrase(
    "You are already {name} at this server. To be somebody else, first run `tapete player logout`"
    " or move {file} away.",
    "Ya eres {name} en este servidor. Para ser otra persona, ejecuta antes `tapete player logout`"
    " o aparta {file}.",
)
_RENAMED = Phrase("Your name is now {name}.", "Ahora te llamas {name}.")
_SIGNED_OUT = {
    "shut_out": Phrase(
        "{name} was signed out of this device, so the token in {file} has ended. Sign in again with"
        " `tapete player login` or `tapete player recover`, or be a guest with"
        " `tapete player logout`.",
        "Se ha cerrado la sesión de {name} en este dispositivo, y el token de {file} ya no vale."
        " Vuelve a entrar con `tapete player login` o `tapete player recover`, o sé un invitado con"
        " `tapete player logout`.",
    ),
    "erased": Phrase(
        "The server does not accept the token in {file}: {name} has been erased, or is not its"
        " player. Run `tapete player logout` to be a guest or another player.",
        "El servidor no acepta el token de {file}: {name} se ha borrado, o no es jugador suyo."
        " Ejecuta `tapete player logout` para ser un invitado u otro jugador.",
    ),
    "banned": Phrase(
        "The operator has banned {name}. To play as a guest, give `tapete play` another --name.",
        "El operador ha vetado a {name}. Para jugar como invitado, da otro --name a `tapete play`.",
    ),
}


class SavedPlayer(Model):
    id: str
    name: str
    token: str = Field(repr=False, pattern=TOKEN_FORM)
    # The player's devices share this and make their keys from it. The server never sees it.
    secret: str | None = Field(default=None, repr=False, pattern=r"^[0-9a-f]{64}$")


class _Attempt(Model):
    key: str = Field(repr=False, pattern=r"^[0-9a-f]{32}$")


class PlayerFile:
    """A private file for each server, so that a token is never sent to another server."""

    def __init__(self, client: Client, translator: Translator) -> None:
        url = httpx.URL(client.server)
        address = str(url.copy_with(host="localhost") if is_loopback(client.server) else url)
        digest = hashlib.sha256(address.encode()).hexdigest()
        self.path = state_folder() / f"player-{digest[:32]}.json"
        self._client, self._translator = client, translator

    def read(self) -> SavedPlayer | None:
        with catch_os_errors(self._translator):
            if not self.path.is_file():
                return None
            raw = self.path.read_bytes()
        try:
            return SavedPlayer.model_validate_json(raw, extra="ignore")
        except ValueError:
            raise Failure(self._translator.say(_DAMAGED, {"file": self.path})) from None

    def confirmed(self) -> SavedPlayer:
        """The saved player as the server knows it now."""
        if (saved := self.read()) is None:
            raise Failure(self._translator.say(_NO_PLAYER, {"server": self._client.server}))
        try:
            me = self.owner_of(saved.token).model_copy(update={"secret": saved.secret})
        except Problem:
            self.raise_if_signed_out()
            raise
        if me.name != saved.name:
            self.save(me)
            warn(self._translator.say(_RENAMED, {"name": me.name}))
        return me

    def standing(self, saved: SavedPlayer) -> Standing:
        try:
            self.owner_of(saved.token)
        except Problem as problem:
            if problem.code == "banned":
                return "banned"
            if problem.code != "not_a_player":
                raise
            return "shut_out" if self._exists(saved.id) else "erased"
        return "signed_in"

    def raise_if_signed_out(self) -> None:
        """Say why the server refuses the saved player, if it does, and what to do."""
        if (saved := self.read()) and (why := _SIGNED_OUT.get(self.standing(saved))):
            raise Failure(self._translator.say(why, {"name": saved.name, "file": self.path}))

    def refuse_to_replace(self, new_id: str | None) -> None:
        """Never overwrite another player's token while it may work: it may be the only one."""
        if (saved := self.read()) and saved.id != new_id and self.standing(saved) != "shut_out":
            self.raise_if_signed_out()
            facts = {"name": saved.name, "file": self.path}
            raise Failure(self._translator.say(_HAS_PLAYER, facts))

    def save(self, me: SavedPlayer) -> None:
        save_private(self.path, me, self._translator)

    def forget(self) -> None:
        with catch_os_errors(self._translator):
            self.path.unlink(missing_ok=True)

    @contextmanager
    def recovery_key(self) -> Iterator[str]:
        """An idempotency key that lasts until a recovery succeeds, since its answer may be lost."""
        path, attempt = self.path.with_suffix(".recovering"), _Attempt(key=secrets.token_hex(16))
        with suppress(OSError, ValueError):
            attempt = _Attempt.model_validate_json(path.read_bytes())
        save_private(path, attempt, self._translator)
        yield attempt.key
        with catch_os_errors(self._translator):
            path.unlink(missing_ok=True)

    def signing_secret(self, player: str | None) -> str | None:
        """Return it, made on first use, unless another player or none is saved here."""
        if player is None or (saved := self.read()) is None or saved.id != player:
            return None
        if saved.secret is None:
            saved = saved.model_copy(update={"secret": secrets.token_hex(32)})
            self.save(saved)
        return saved.secret

    def seed_at(self, table: str, player: str | None) -> str | None:
        """The private key that all of the player's devices have for this table."""
        secret = self.signing_secret(player)
        return secret and keyed_digest(bytes.fromhex(secret), "seat key", table)

    def owner_of(self, token: str) -> SavedPlayer:
        me = self._client.call("GET", "/me", token=token)
        with self._client.parsing():
            return SavedPlayer(id=me["id"], name=me["name"], token=token)

    def _exists(self, player: str) -> bool:
        try:
            self._client.call("GET", f"/players/{path_part(player)}")
        except Problem as problem:
            if problem.code != "no_such_player":
                raise
            return False
        return True


def given_token() -> str:
    token = os.environ.get("TAPETE_TOKEN", "").strip()
    if not (token.isascii() and token.isprintable()):
        raise click.UsageError("TAPETE_TOKEN holds a character that no token has.")
    return token


def reader_token(client: Client, translator: Translator) -> str:
    """The token with which to read a club: TAPETE_TOKEN, or else the saved player's."""
    if token := given_token():
        return token
    return saved.token if (saved := PlayerFile(client, translator).read()) else ""


def with_saved_token(
    client: Client, table: str, translator: Translator, fetch: Callable[[], T]
) -> T:
    """`fetch()`, with a saved token if the table is private. The client keeps one that works."""
    try:
        return fetch()
    except Problem as problem:
        if problem.code != "no_such_table":
            raise
        seats = [each for each in SeatFiles(table, translator).seats() if each.is_at(client.server)]
        for holder in filter(None, [*seats, PlayerFile(client, translator).read()]):
            client.token = holder.token
            with suppress(Problem):
                client.view(table)
                break
        else:
            raise
    return fetch()
