"""The player saved for each server, and the saved tokens that open a private table."""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import httpx
from pydantic import Field

from cli.client import TOKEN_FORM, Client, Problem, is_loopback
from cli.files.receipts import SeatFiles, catch_os_errors, save_private, state_folder
from cli.terminal.common import Failure
from domain.language import Phrase, Translator
from domain.model import Model
from service.digests import keyed_digest

T = TypeVar("T")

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
_REVOKED = Phrase(
    "The server does not accept the token in {file}. Give another to `tapete player login`,"
    " or delete the file to go on without its player.",
    "El servidor no acepta el token de {file}. Da otro a `tapete player login`,"
    " o borra el archivo para seguir sin su jugador.",
)


class SavedPlayer(Model):
    id: str
    name: str
    token: str = Field(repr=False, pattern=TOKEN_FORM)
    # The player's devices share this and make their keys from it. The server never sees it.
    secret: str | None = Field(default=None, repr=False, pattern=r"^[0-9a-f]{64}$")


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
            return self.owner_of(saved.token).model_copy(update={"secret": saved.secret})
        except Problem as problem:
            if problem.code != "not_a_player":
                raise
            raise Failure(self._translator.say(_REVOKED, {"file": self.path})) from None

    def signing_secret(self, player: str | None) -> str | None:
        """Return it, made on first use, unless another player or none is saved here."""
        if player is None or (saved := self.read()) is None or saved.id != player:
            return None
        if saved.secret is None:
            saved = saved.model_copy(update={"secret": secrets.token_hex(32)})
            save_private(self.path, saved, self._translator)
        return saved.secret

    def seed_at(self, table: str, player: str | None) -> str | None:
        """The private key that all of the player's devices have for this table."""
        secret = self.signing_secret(player)
        return secret and keyed_digest(bytes.fromhex(secret), "seat key", table)

    def owner_of(self, token: str) -> SavedPlayer:
        me = self._client.call("GET", "/me", token=token)
        with self._client.parsing():
            return SavedPlayer(id=me["id"], name=me["name"], token=token)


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
