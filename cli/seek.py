"""`tapete play --anyone`: waiting for strangers, and sitting down with them."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cli.client import Client, Problem, server_flag
from cli.seat import Seat
from cli.terminal.common import Failure
from domain.language import Phrase, Translator

# Only a match ends a wait early, so this is how often the count of those waiting is renewed.
WAIT_SECONDS = 2
SETTLING_SECONDS = 0.25

_LOOKING = Phrase(
    "Looking for a game. Ctrl-C stops. To play a bot meanwhile, run in another terminal: {command}",
    "Buscando partida. Ctrl-C lo deja. Para jugar con un bot mientras, en otra terminal: {command}",
)
_WAITING = Phrase(
    "Waiting, counting you: {waiting}. The table needs {seats}.",
    "Esperando, contigo: {waiting}. La mesa necesita {seats}.",
)
_FOUND = Phrase(
    "Table found. Waiting for everyone to sit down.",
    "Mesa encontrada. Esperando a que se sienten todos.",
)
_BACK = Phrase(
    "Somebody did not sit down, so you are first in line.",
    "Alguien no se ha sentado, así que pasas al principio de la cola.",
)
_EXPIRED = Phrase(
    "The search stopped while you were away. Run the command again.",
    "La búsqueda se detuvo mientras no estabas. Vuelve a ejecutar la orden.",
)
_STOPPED = Phrase("You have stopped looking.", "Has dejado de buscar.")


@dataclass
class Seeker:
    """`sit` is given a table's id and an invitation, and joins."""

    client: Client
    translator: Translator
    say: Callable[[str], None]
    sit: Callable[[str, str], Seat]
    _seat: Seat | None = None

    def find_game(self, terms: Mapping[str, object]) -> Seat:
        seek = self.client.call("POST", "/seeks", terms)
        with self.client.parsing():
            path = f"/seeks/{seek['id']}"
        try:
            command = f"tapete play {terms['game']}{server_flag(self.client.server)}"
            self._tell(_LOOKING, command=command)
            return self._until_started(path, seek, terms["seats"])
        except (KeyboardInterrupt, Problem) as reason:
            if not self._withdraw(path) and self._seat:
                return self._seat
            if isinstance(reason, Problem):
                raise
            self._tell(_STOPPED)
            raise SystemExit(0) from None

    def _until_started(self, path: str, seek: Any, seats: object) -> Seat:
        told, failed = None, None
        while True:
            with self.client.parsing():
                status, waiting, table = seek["status"], int(seek["waiting"]), seek["table"]
                invitation = str(seek["invitation"])
            if status == "expired":
                raise Failure(self.translator.say(_EXPIRED, {}))
            if table and table == failed:
                time.sleep(SETTLING_SECONDS)
            elif table:
                if seat := self._sit_and_wait(str(table), invitation):
                    return seat
                told, failed = None, table
            elif waiting != told:
                if failed and told is None:
                    self._tell(_BACK)
                self._tell(_WAITING, waiting=(told := waiting), seats=seats)
            seek = self.client.call("GET", path, wait=WAIT_SECONDS if told else 0)

    def _sit_and_wait(self, table: str, invitation: str) -> Seat | None:
        """Return None if the table closes before it starts."""
        self._tell(_FOUND)
        try:
            self._seat = seat = self.sit(table, invitation)
        except Problem as problem:
            if problem.code == "table_abandoned":
                return None
            raise
        view = self.client.view(seat.table)
        while view.status == "waiting":
            later = self.client.call("GET", f"/tables/{seat.table}", after=view.seq, wait=20)
            view = self.client.read_view(later)
        if view.round:
            return seat
        self._seat = None
        seat.forget()
        return None

    def _withdraw(self, path: str) -> bool:
        """Return False if the game has started."""
        try:
            self.client.call("DELETE", path)
        except Problem as problem:
            return problem.code != "already_started"
        return True

    def _tell(self, phrase: Phrase, **facts: object) -> None:
        self.say(self.translator.say(phrase, facts))
