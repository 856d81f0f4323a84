"""A table's review, fetched from the server and printed beside a replay's moves."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import click

from cli.client import Client
from cli.terminal.common import Failure
from cli.terminal.drawing.base import DrawContext
from cli.terminal.drawing.screen import Screen
from domain.language import Phrase, Translator
from domain.model import Model
from service.queries.narration import ToldEvent

POLL_SECONDS = 0.25
PATIENCE_SECONDS = 300
POLLS_BEFORE_MESSAGE = 4

_MARKS = {"doubtful": "?", "mistake": "??"}
_WAITING = Phrase("Waiting for the review…", "Esperando el análisis…")
_NOT_READY = Phrase(
    "The review is not ready after {seconds} s. The server will go on with it: try again later.",
    "El análisis no está listo tras {seconds} s. El servidor seguirá con él: prueba más tarde.",
)
_NO_MOVES = Phrase(
    "No person made a move, so there is nothing to review.",
    "Ninguna persona hizo una jugada, así que no hay nada que analizar.",
)
_TALLY = Phrase(
    "Review of {seat:seat}. Fine: {fine}. Doubtful: {doubtful}. Mistakes: {mistake}.",
    "Análisis {seat:del}. Bien: {fine}. Dudosas: {doubtful}. Errores: {mistake}.",
)
_TRUNCATED = Phrase(
    "Only the first {moves} moves of people were judged.",
    "Solo se juzgaron las primeras {moves} jugadas de personas.",
)


class _Note(Model):
    seq: int
    seat: int
    verdict: str
    sentence: str


@dataclass(frozen=True)
class ReviewNotes:
    by_seq: dict[int, _Note]
    is_truncated: bool

    def flags(self, events: Sequence[ToldEvent]) -> bool:
        """Whether the move behind these events is doubtful or a mistake."""
        return any(note.verdict in _MARKS for note in self._on(events))

    def print_note(self, events: Sequence[ToldEvent], screen: Screen) -> None:
        for note in self._on(events):
            mark = _MARKS.get(note.verdict, "")
            screen.say(note.sentence, f"{mark:>5} ", "bold" if mark else "dim")

    def print_summary(self, context: DrawContext, screen: Screen) -> None:
        notes = self.by_seq.values()
        for seat in sorted({note.seat for note in notes}):
            tally = Counter(note.verdict for note in notes if note.seat == seat)
            counts = {verdict: tally[verdict] for verdict in ("fine", *_MARKS)}
            screen.say(context.say(_TALLY, seat=seat, **counts))
        if self.is_truncated or not notes:
            screen.say(context.say(_TRUNCATED if notes else _NO_MOVES, moves=len(notes)))

    def _on(self, events: Sequence[ToldEvent]) -> Iterable[_Note]:
        return (self.by_seq[event.seq] for event in events if event.seq in self.by_seq)


def fetch_review(client: Client, table: str, translator: Translator) -> ReviewNotes:
    """Asking is harmless to repeat, and starts the review again if the server has lost it."""
    give_up, polls = time.monotonic() + PATIENCE_SECONDS, count(1)
    while True:
        review = client.call("POST", f"/tables/{table}/review")
        with client.parsing():
            if review["status"] == "ready":
                notes = [_Note.model_validate(move, extra="ignore") for move in review["moves"]]
                return ReviewNotes({note.seq: note for note in notes}, review["truncated"])
        if time.monotonic() > give_up:
            raise Failure(translator.say(_NOT_READY, {"seconds": PATIENCE_SECONDS}))
        if next(polls) == POLLS_BEFORE_MESSAGE:
            click.echo(translator.say(_WAITING, {}), err=True)
        time.sleep(POLL_SECONDS)
