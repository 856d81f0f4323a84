"""A seat's commands, each signed, and with its receipt or notice saved and checked."""

import secrets
from collections.abc import Mapping
from typing import Self

from cli.client import Client, Problem
from cli.files.receipts import SavedSeat, SeatFiles, read_table_id
from cli.terminal.common import Failure
from domain.actions import Action
from domain.language import Phrase, Translator
from domain.table.receipts import Receipt
from domain.table.state import PLAYER_NAME
from domain.table.view import View
from service.signing import PublicKey, Signer, command_fields, is_genuine

# A signed command is refused whenever anything else has reached the table first.
MOST_ATTEMPTS = 20

_NO_RECEIPT = Phrase(
    "The server gave no receipt for {sent}.", "El servidor no dio ningún recibo de {sent}."
)
_WRONG_RECEIPT = Phrase(
    "The server's receipt has {field} as {stated}, where it should be {true}. It has been kept.",
    "El recibo del servidor da {stated} como {field}, y debería dar {true}. Queda guardado.",
)
_NOT_SIGNED = Phrase(
    "The server's receipt is not signed by any of its keys, and proves nothing. It has been kept.",
    "El recibo del servidor no está firmado con ninguna de sus claves, y no prueba nada."
    " Queda guardado.",
)
_NO_REMATCH = Phrase("Nobody has asked for a rematch.", "Nadie ha pedido la revancha.")
_NOT_KEPT = Phrase(
    "No seat is being kept for you at that table.",
    "No tienes ningún asiento reservado en esa mesa.",
)


def decline_seat(client: Client, table: str, number: int | None, translator: Translator) -> None:
    """Decline a kept seat. The same request would leave a taken seat, so that is checked first."""
    if number not in client.view(table).kept:
        raise Failure(translator.say(_NOT_KEPT, {}))
    client.command("DELETE", table, f"seats/{number}")


class Seat:
    def __init__(self, client: Client, saved: SavedSeat, translator: Translator) -> None:
        client.token = saved.token
        self.client = client
        self.table, self.number = saved.table, saved.seat
        self.saved = saved
        self._translator = translator
        self._seat_files = SeatFiles(saved.table, translator)
        self._signer = Signer(saved.seed) if saved.seed else None
        self._server_keys: list[PublicKey] = []

    @classmethod
    def take(
        cls,
        client: Client,
        view: View,
        name: str,
        number: int | None,
        translator: Translator,
        *,
        player: str | None = None,
        invitation: str | None = None,
    ) -> Self:
        """Join the table. The client's token must be the `player`'s, if there is one."""
        seat_files = SeatFiles(view.id, translator)
        own = next((each.seat for each in view.seats if player and each.player == player), None)
        number = number if own is None else own
        # Entropy is drawn after the commitment is seen, so the secret cannot depend on it.
        entropy = secrets.token_hex(32)
        sent: dict[str, object] = {"name": PLAYER_NAME if player else name, "entropy": entropy}
        seed = secrets.token_hex(32)
        if own is None:
            sent["key"] = Signer(seed).public.public_key
        request = {**sent, "seat": number, "commitment": view.commitment}
        if player:
            request |= {"name": None, "invitation": invitation}
        token, receipt = client.join(view.id, request)
        with client.parsing():
            saved = SavedSeat(
                server=client.server,
                table=view.id,
                commitment=view.commitment,
                seat=receipt.seat if number is None else number,
                name=name,
                token=token,
                player=player,
                host_token=view.host_token,
                invitation=view.invitation or invitation,
                seed=seed,
            )
        seat_files.save_seat(saved)
        seat = cls(client, saved, translator)
        if own is not None:
            # The receipt is that of the first join, whose entropy and key were another device's.
            sent |= {key: each for key, each in receipt.sent.items() if key in ("entropy", "key")}
        seat._save_and_check(receipt, {"type": "join", **sent})
        return seat

    def rematch(self) -> "Seat":
        """The same seat at the next table, which whoever asks first opens and hosts."""
        view = self.client.command("POST", self.table, "rematch")
        for saved in SeatFiles(view.id, self._translator).seats():
            if saved.seat == self.number and saved.is_at(self.client.server):
                return Seat(self.client, saved, self._translator)
        name, player = self.saved.name, self.saved.player
        return self.take(self.client, view, name, self.number, self._translator, player=player)

    def decline_rematch(self) -> None:
        if (rematch := self.client.view(self.table).rematch) is None:
            raise Failure(self._translator.say(_NO_REMATCH, {}))
        table = read_table_id(rematch, self._translator)
        decline_seat(self.client, table, self.number, self._translator)

    def arrange(self, method: str, path: str = "", body: object = None) -> View:
        """Send a host's command. Its answer is a spectator's view, so fetch the seat's own."""
        self.client.call(method, f"/tables/{self.table}{path}", body, self.saved.host_token)
        return self.client.view(self.table)

    def act(self, action: Action, turn: int) -> View:
        """A move that needs the turn is refused once the `turn` that its player saw has passed."""
        sent, guard = action.model_dump(mode="json"), None if action.any_time else turn
        return self._send("POST", "actions", sent, sent, guard)

    def resign(self) -> View:
        return self._send("POST", "resignation", {"type": "resign"})

    def take_back(self) -> View:
        return self._send("POST", f"seats/{self.number}/return", {"type": "resume"})

    def leave(self) -> None:
        try:
            self._send("DELETE", f"seats/{self.number}", {"type": "leave"})
        except Problem as problem:
            # Leaving revokes the token, so a retry after a lost response gets this.
            if problem.code != "wrong_token":
                raise
        self.forget()

    def forget(self) -> None:
        self.client.token = None
        self._seat_files.forget_seat(self.number)

    def _send(
        self,
        method: str,
        path: str,
        sent: Mapping[str, object],
        body: object = None,
        turn: int | None = None,
    ) -> View:
        """`sent` is the command as its receipt is to state it."""
        for attempts_left in reversed(range(MOST_ATTEMPTS)):
            try:
                view = self.client.command(method, self.table, path, body, turn, self._sign(sent))
                break
            except Problem as problem:
                if problem.notice:
                    self._save_and_check(problem.notice, sent)
                if problem.code != "table_moved" or not attempts_left:
                    raise
        if view.receipt is None:
            raise Failure(self._translator.say(_NO_RECEIPT, {"sent": sent}))
        self._save_and_check(view.receipt, sent)
        return view

    def _sign(self, sent: Mapping[str, object]) -> str | None:
        """Sign for the table's current state, first registering our key if it has another."""
        if self._signer is None or sent["type"] == "key":
            return None
        view, key = self.client.view(self.table), self._signer.public.public_key
        if view.keys[self.number : self.number + 1] != (key,) and not view.has_ended:
            view = self._send("POST", "keys", {"type": "key", "key": key}, {"key": key})
        fields = command_fields(self.table, self.number, sent, view.seq, view.hash or "")
        return f"{view.seq}:{self._signer.sign('command', fields)}"

    def _save_and_check(self, receipt: Receipt, sent: Mapping[str, object]) -> None:
        """Save the receipt before checking it, since a wrong receipt is evidence too."""
        self._seat_files.add_receipt(receipt)
        expected = {
            "table": self.table,
            "commitment": self.saved.commitment,
            "seat": self.number,
            "sent": sent,
        }
        for field, value in expected.items():
            if (stated := getattr(receipt, field)) != value:
                facts = {"field": field, "stated": stated, "true": value}
                raise Failure(self._translator.say(_WRONG_RECEIPT, facts))
        if all(key.id != receipt.key_id for key in self._server_keys):
            self._server_keys = self.client.keys()
        if not is_genuine(receipt, self._server_keys):
            raise Failure(self._translator.say(_NOT_SIGNED, {}))
