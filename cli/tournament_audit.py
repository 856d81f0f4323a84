"""Holding a tournament's history to its commitment, and to its games' own records."""

import hashlib
import json
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

from pydantic import TypeAdapter

from cli.client import Client, path_part
from domain.language import Phrase, Translator
from domain.tournament.draw import drawn_order
from domain.tournament.events import AnyEvent, DrawMade, Event
from domain.tournament.evolve import evolve
from domain.tournament.state import Game, Tournament
from service.audit.report import Report
from service.audit.results import printable

_EVENT: TypeAdapter[Event] = TypeAdapter(AnyEvent)

_NOT_DRAWN = Phrase("The draw has not been made.", "El sorteo no se ha hecho.")
_DRAW_HOLDS = Phrase(
    "The draw follows from the commitment {commitment}.",
    "El sorteo se sigue del compromiso {commitment}.",
)
_DRAW_FAILS = Phrase(
    "The draw does NOT follow from the commitment {commitment}.",
    "El sorteo NO se sigue del compromiso {commitment}.",
)
_GAME_DIFFERS = Phrase(
    "Match {match:quoted} does NOT have the players or the winner of its table {table:quoted}.",
    "El encuentro {match:quoted} NO tiene los jugadores o el ganador de su mesa {table:quoted}.",
)
_GAMES_AGREE = Phrase(
    "Games whose players and winner are those of their records: {agreed} of {count}.",
    "Partidas cuyos jugadores y ganador son los de su acta: {agreed} de {count}.",
)


class TournamentAudit:
    def __init__(self, client: Client, id: str) -> None:
        with client.parsing():
            first, *rest = _history(client, id)
            state = reduce(evolve, rest, evolve(None, first))
            draws = [each for each in rest if isinstance(each, DrawMade)]
            self._draw = _DRAW_HOLDS if draws else _NOT_DRAWN
            if draws and (draws[1:] or not _follows(id, state, draws[0])):
                self._draw = _DRAW_FAILS
        self._commitment = printable(state.commitment, 64)
        games = (game for match in state.matches() for game in match.games)
        self.games = {game.table: game for game in games if game.table and game.result}
        self._agreed: dict[str, bool] = {}

    def compare(self, report: Report) -> None:
        if report.valid and report.table in self.games:
            self._agreed[report.table] = _agrees(self.games[report.table], report)

    def conclude(self, translator: Translator, tell: Callable[[str], None]) -> bool:
        """Say what was found, and return whether nothing failed."""
        for table in (table for table, agrees in self._agreed.items() if not agrees):
            tell(translator.say(_GAME_DIFFERS, {"match": self.games[table].match, "table": table}))
        counts = {"agreed": sum(self._agreed.values()), "count": len(self.games)}
        tell(translator.say(_GAMES_AGREE, counts))
        tell(translator.say(self._draw, {"commitment": self._commitment}))
        return self._draw != _DRAW_FAILS and all(self._agreed.values())


def _history(client: Client, id: str) -> Iterator[Event]:
    path = f"/tournaments/{path_part(id)}/events"
    page: Any = {"version": 0, "more": True, "events": []}
    while page["more"]:
        page = client.call("GET", path, after=page["version"])
        yield from (_EVENT.validate_json(json.dumps(each["data"])) for each in page["events"])


def _follows(id: str, state: Tournament, draw: DrawMade) -> bool:
    secret = bytes.fromhex(draw.secret)
    # The entries come from the history, or else the server could choose their order.
    entropies = {e.id: e.entropy for e in state.entries.values() if e.id in draw.entries}
    is_committed = hashlib.sha256(secret).hexdigest() == state.commitment
    return is_committed and draw.order == drawn_order(secret, id, entropies)


def _agrees(game: Game, report: Report) -> bool:
    assert game.result
    seated = {seat.seat: seat.player for seat in report.players if seat.player}
    winners = {*report.outcome.winners} if report.outcome else set()
    if game.result.ending == "no_show":
        winners = {0, 1} - {seat % 2 for seat in range(len(game.players)) if seat not in seated}
    winner = game.sides[winners.pop()] if len(winners) == 1 else None
    return winner == game.result.winner and seated.items() <= {*enumerate(game.players)}
