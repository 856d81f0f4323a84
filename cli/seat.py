"""A seat's commands, each signed, and with its receipt or notice saved and checked."""

import secrets
from collections.abc import Mapping
from typing import Self

from cli.client import Client, Problem
from cli.disputes_receipt import keep_disputes_receipt
from cli.files.player_file import PlayerFile
from cli.files.receipts import SavedSeat, SeatFiles, read_table_id
from cli.live_table import LiveTable
from cli.terminal.common import Failure, warn
from domain.actions import Action
from domain.language import Phrase, Translator
from domain.table.commands import Join, as_sent
from domain.table.lobby import Lobby
from domain.table.receipts import Receipt
from domain.table.state import PLAYER_NAME
from domain.table.view import View
from service.signing import PublicKey, Signer, command_fields, is_genuine

# A command that needs no turn is signed again if the turn passes before it arrives.
MOST_ATTEMPTS = 20

_LEAVE = {"type": "leave"}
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
_NEW_KEY = Phrase(
    "This seat's key was not this device's, so this device's replaces it. Keep its receipts: only"
    " they show that the new key is yours. If you have not played here from another device, audit"
    " this game.",
    "La clave de este asiento no era la de este dispositivo, que la sustituye por la suya. Guarda"
    " sus recibos: solo ellos prueban que la clave nueva es tuya. Si no has jugado aquí desde otro"
    " dispositivo, audita esta partida.",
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
        self.live: LiveTable | None = None
        self._translator = translator
        self._seat_files = SeatFiles(saved.table, translator)
        seeds = PlayerFile(client, translator).seed_at(saved.table, saved.player), saved.seed
        # The first is the one to register, when the seat has none of them.
        self._signers = [Signer(seed) for seed in seeds if seed]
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
        seed = PlayerFile(client, translator).seed_at(view.id, player) or secrets.token_hex(32)
        if own is None:
            sent["key"] = Signer(seed).public.public_key
        request = {**sent, "seat": number, "commitment": view.commitment}
        request |= {"host_token": view.host_token, "invitation": view.invitation or invitation}
        if player:
            request |= {"name": None}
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
        # A player who has the seat already gets the receipt of a join that anyone may have sent.
        is_own = own is None and not (player and receipt.sent.get("entropy") != entropy)
        if is_own:
            seat._save_and_check(receipt, {"type": "join", **sent})
        if view.private:
            seat.lobby()
        return seat

    def lobby(self) -> Lobby:
        """Ask what this person may do, and save the invitation, which may be new to this device."""
        sent = self.client.call("GET", f"/tables/{self.table}/lobby", token=self.saved.host_token)
        with self.client.parsing():
            lobby = Lobby.model_validate(sent, extra="ignore")
            if lobby.invitation not in (None, self.saved.invitation):
                self._save(invitation=lobby.invitation)
        return lobby

    def move(self, to: int) -> View:
        """Change seats before the start, which is signed as the leave that it begins with."""
        view, entropy = self.client.view(self.table), secrets.token_hex(32)
        if self._signers and not self._signer_at(view):
            view = self._register_key(view)
        path, signature = f"/tables/{self.table}/seats/{to}/move", self._sign(_LEAVE, view)
        answer = self.client.call("POST", path, {"entropy": entropy}, signature=signature)
        with self.client.parsing():
            left, joined = (Receipt.model_validate(r, extra="ignore") for r in answer["receipts"])
        name = PLAYER_NAME if self.saved.player else view.seats[self.number].name
        join = Join(to, name or "", entropy, key=view.keys[self.number])
        self._save_and_check(left, _LEAVE)
        self._renumber(to)
        self._save_and_check(joined, as_sent(join))
        return self.client.view(self.table)

    def follow_move(self, view: View) -> None:
        """The player may have changed seats on another device."""
        if view.seat is not None and view.seat != self.number:
            self._renumber(view.seat)

    def _renumber(self, to: int) -> None:
        self._save(seat=to)
        self._seat_files.forget_seat(self.number)
        self.number = to

    def _save(self, **changes: object) -> None:
        self.saved = SavedSeat.model_validate(dict(self.saved) | changes)
        self._seat_files.save_seat(self.saved)

    def follow(self, after: int) -> LiveTable:
        """From now on, commands go by the table's socket, if it can be opened."""
        self.live = LiveTable(self.client, self.table, after)
        return self.live

    def rematch(self) -> "Seat":
        """The same seat at the next table, which whoever asks first opens."""
        self.follow_move(self.client.view(self.table))
        view = self.client.command("POST", self.table, "rematch")
        for saved in SeatFiles(view.id, self._translator).seats():
            if saved.seat == self.number and saved.is_at(self.client.server):
                return Seat(self.client, saved, self._translator)
        name, player = self.saved.name, self.saved.player
        return self.take(self.client, view, name, self.number, self._translator, player=player)

    def decline_rematch(self) -> None:
        self.follow_move(view := self.client.view(self.table))
        if (rematch := view.rematch) is None:
            raise Failure(self._translator.say(_NO_REMATCH, {}))
        table = read_table_id(rematch, self._translator)
        decline_seat(self.client, table, self.number, self._translator)

    def arrange(self, method: str, path: str = "", body: object = None, **query: bool) -> View:
        """Send a host's command. The host's token gets a spectator's view, so fetch the seat's."""
        path = f"/tables/{self.table}{path}"
        self.client.call(method, path, body, self.saved.host_token, None, None, **query)
        return self.client.view(self.table)

    def act(self, action: Action, seen: View) -> View:
        """A move that needs the turn is refused once the turn that its player saw has passed."""
        sent = action.model_dump(mode="json")
        return self._send(
            "POST", "actions", sent, sent, seen, None if action.any_time else seen.turn
        )

    def share_key(self) -> None:
        """Move the seat to the key that the player's other devices have, if this one can sign."""
        view = self.client.view(self.table)
        if not view.has_ended and self._signer_at(view) in self._signers[1:]:
            self._register_key(view)

    def resign(self) -> View:
        return self._send("POST", "resignation", {"type": "resign"})

    def take_back(self) -> View:
        return self._send("POST", f"seats/{self.number}/return", {"type": "resume"})

    def leave(self) -> None:
        try:
            self._send("DELETE", f"seats/{self.number}", _LEAVE)
        except Problem as problem:
            # Leaving revokes the token, so a retry after a lost response gets this.
            if problem.code != "wrong_token":
                raise
        self.forget()

    def keep_disputes_receipt(self) -> None:
        keep_disputes_receipt(self.client, self.table, self._translator)

    def forget(self) -> None:
        self.client.token = None
        self._seat_files.forget_seat(self.number)

    def _send(
        self,
        method: str,
        path: str,
        sent: Mapping[str, object],
        body: object = None,
        seen: View | None = None,
        turn: int | None = None,
    ) -> View:
        """`sent` is the command as its receipt is to state it."""
        view = seen or self.client.view(self.table)
        for attempts_left in reversed(range(MOST_ATTEMPTS)):
            if self._signers and not (self._signer_at(view) or view.has_ended or path == "keys"):
                view = self._register_key(view)
            # A server could ignore the guard, so such a move is never signed for a later turn.
            signature = self._sign(sent, seen if seen and turn not in (None, view.turn) else view)
            key, live = secrets.token_hex(16), self.live
            try:
                if live and (receipt := live.command(sent, turn, key, signature)):
                    self._save_and_check(receipt, sent)
                    # Whoever leaves is sent no more views.
                    view = view if sent["type"] == "leave" else live.view_from(receipt.seq)
                    return view.model_copy(update={"receipt": receipt})
                view = self.client.command(method, self.table, path, body, turn, signature, key)
                break
            except Problem as problem:
                if problem.notice:
                    self._save_and_check(problem.notice, sent)
                if problem.code != "table_moved" or not attempts_left:
                    raise
            view = self.client.view(self.table)
        if view.receipt is None:
            raise Failure(self._translator.say(_NO_RECEIPT, {"sent": sent}))
        self._save_and_check(view.receipt, sent)
        return view

    def _register_key(self, view: View) -> View:
        if view.keys[self.number] and not self._signer_at(view):
            warn(self._translator.say(_NEW_KEY, {}))
        key = self._signers[0].public.public_key
        return self._send("POST", "keys", {"type": "key", "key": key}, {"key": key}, view)

    def _signer_at(self, view: View) -> Signer | None:
        key = view.keys[self.number]
        return next((each for each in self._signers if each.public.public_key == key), None)

    def _sign(self, sent: Mapping[str, object], view: View) -> str | None:
        if (signer := self._signer_at(view)) is None:
            return None
        fields = command_fields(self.table, self.number, sent, view.seq, view.hash or "")
        return f"{view.seq}:{signer.sign('command', fields)}"

    def _save_and_check(self, receipt: Receipt, sent: Mapping[str, object]) -> None:
        """A wrong receipt is evidence too, but it must not vouch for what it states."""
        expected = {
            "table": self.table,
            "commitment": self.saved.commitment,
            "seat": self.number,
            "sent": sent,
        }
        wrong = next((name for name in expected if getattr(receipt, name) != expected[name]), None)
        self._seat_files.add_receipt(receipt, is_own=not wrong)
        if wrong:
            facts = {"field": wrong, "stated": getattr(receipt, wrong), "true": expected[wrong]}
            raise Failure(self._translator.say(_WRONG_RECEIPT, facts))
        if all(key.id != receipt.key_id for key in self._server_keys):
            self._server_keys = self.client.keys()
        if not is_genuine(receipt, self._server_keys):
            raise Failure(self._translator.say(_NOT_SIGNED, {}))
