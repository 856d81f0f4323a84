"""A seat's commands, each with its receipt saved and checked."""

import secrets
from collections.abc import Mapping
from typing import Self

from cli.client import Client, Problem
from cli.files.receipts import SavedSeat, SeatFiles
from cli.terminal.common import Failure
from domain.actions import Action
from domain.language import Phrase, Translator
from domain.table.view import Receipt, View

_NO_RECEIPT = Phrase(
    "The server gave no receipt for {sent}.", "El servidor no dio ningún recibo de {sent}."
)
_WRONG_RECEIPT = Phrase(
    "The server's receipt has {field} as {stated}, where it should be {true}. It has been kept.",
    "El recibo del servidor da {stated} como {field}, y debería dar {true}. Queda guardado.",
)


class Seat:
    def __init__(self, client: Client, saved: SavedSeat, translator: Translator) -> None:
        client.token = saved.token
        self.client = client
        self.table, self.number = saved.table, saved.seat
        self._commitment = saved.commitment
        self._translator = translator
        self._seat_files = SeatFiles(saved.table, translator)

    @classmethod
    def take(
        cls, client: Client, view: View, name: str, number: int | None, translator: Translator
    ) -> Self:
        """Entropy is drawn after the commitment is seen, so the secret cannot depend on it."""
        seat_files = SeatFiles(view.id, translator)
        sent = {"name": name, "entropy": secrets.token_hex(32)}
        request = {**sent, "seat": number, "commitment": view.commitment}
        token, receipt = client.join(view.id, request)
        saved = SavedSeat(
            server=client.server,
            table=view.id,
            commitment=view.commitment,
            seat=receipt.seat if number is None else number,
            name=name,
            token=token,
        )
        seat_files.save_seat(saved)
        seat = cls(client, saved, translator)
        seat._save_and_check(receipt, {"type": "join", **sent})
        return seat

    def act(self, action: Action, turn: int) -> View:
        """A move that needs the turn is refused once the `turn` that its player saw has passed."""
        sent, guard = action.model_dump(mode="json"), None if action.any_time else turn
        return self._check_receipt(
            self.client.command("POST", self.table, "actions", sent, guard), sent
        )

    def resign(self) -> View:
        view = self.client.command("POST", self.table, "resignation")
        return self._check_receipt(view, {"type": "resign"})

    def take_back(self) -> View:
        view = self.client.command("POST", self.table, f"seats/{self.number}/return")
        return self._check_receipt(view, {"type": "resume"})

    def leave(self) -> None:
        try:
            view = self.client.command("DELETE", self.table, f"seats/{self.number}")
            self._check_receipt(view, {"type": "leave"})
        except Problem as problem:
            # Leaving revokes the token, so a retry after a lost response gets this.
            if problem.code != "wrong_token":
                raise
        self.forget()

    def forget(self) -> None:
        self.client.token = None
        self._seat_files.forget_seat(self.number)

    def _check_receipt(self, view: View, sent: Mapping[str, object]) -> View:
        if view.receipt is None:
            raise Failure(self._translator.say(_NO_RECEIPT, {"sent": sent}))
        self._save_and_check(view.receipt, sent)
        return view

    def _save_and_check(self, receipt: Receipt, sent: Mapping[str, object]) -> None:
        """Saved before it is checked: a wrong receipt is evidence too."""
        self._seat_files.add_receipt(receipt)
        expected = {
            "table": self.table,
            "commitment": self._commitment,
            "seat": self.number,
            "sent": sent,
        }
        for field, value in expected.items():
            if (stated := getattr(receipt, field)) != value:
                facts = {"field": field, "stated": stated, "true": value}
                raise Failure(self._translator.say(_WRONG_RECEIPT, facts))
