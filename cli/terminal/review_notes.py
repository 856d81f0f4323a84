"""A table's review, fetched from the server and printed beside the moves of one seat."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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
    "Análisis de {seat:seat}. Bien: {fine}. Dudosas: {doubtful}. Errores: {mistake}.",
)
_NO_MOVES_OF_SEAT = Phrase(
    "No move of {seat:seat} was judged: a review is of the moves that people make.",
    "No se juzgó ninguna jugada de {seat:seat}: solo se analizan las que hacen las personas.",
)
_OTHER_SEAT = Phrase(
    "For the review of {seat:seat}, add `--seat {seat}`.",
    "Para ver el análisis de {seat:seat}, añade `--seat {seat}`.",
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
    reason: str | None = None


@dataclass(frozen=True)
class ReviewNotes:
    by_seq: dict[int, _Note]
    is_truncated: bool
    # The seat under review.
    seat: int

    @property
    def other_seats(self) -> list[int]:
        return sorted({note.seat for note in self.by_seq.values()} - {self.seat})

    def of_next_seat(self) -> "ReviewNotes":
        later = [seat for seat in self.other_seats if seat > self.seat]
        return replace(self, seat=[*later, *self.other_seats, self.seat][0])

    def flags(self, events: Sequence[ToldEvent]) -> bool:
        """Whether the move behind these events is doubtful or a mistake."""
        return any(note.verdict in _MARKS for note in self._on(events))

    def print_note(self, events: Sequence[ToldEvent], screen: Screen) -> None:
        for note in self._on(events):
            mark = _MARKS.get(note.verdict, "")
            words = f"{note.sentence}. {note.reason}" if note.reason else note.sentence
            screen.say(words, f"{mark:>5} ", "bold" if mark else "dim")

    def print_summary(self, context: DrawContext, screen: Screen) -> None:
        notes = self.by_seq.values()
        if notes:
            tally = Counter(note.verdict for note in notes if note.seat == self.seat)
            counts = {verdict: tally[verdict] for verdict in ("fine", *_MARKS)}
            screen.say(
                context.say(_TALLY if tally else _NO_MOVES_OF_SEAT, seat=self.seat, **counts)
            )
        if self.is_truncated or not notes:
            screen.say(context.say(_TRUNCATED if notes else _NO_MOVES, moves=len(notes)))

    def print_other_seats(self, context: DrawContext, screen: Screen) -> None:
        for seat in self.other_seats:
            screen.say(context.say(_OTHER_SEAT, seat=seat))

    def _on(self, events: Sequence[ToldEvent]) -> Iterable[_Note]:
        notes = (self.by_seq[event.seq] for event in events if event.seq in self.by_seq)
        return (note for note in notes if note.seat == self.seat)


def fetch_review(
    client: Client, table: str, seat: int | None, translator: Translator
) -> ReviewNotes:
    """The review of this seat, or else of the first person's.

    Asking is harmless to repeat, and starts the review again if the server has lost it.
    """
    give_up, polls = time.monotonic() + PATIENCE_SECONDS, count(1)
    while True:
        review = client.call("POST", f"/tables/{table}/review")
        with client.parsing():
            if review["status"] == "ready":
                notes = [_Note.model_validate(move, extra="ignore") for move in review["moves"]]
                seat = min((note.seat for note in notes), default=0) if seat is None else seat
                return ReviewNotes({note.seq: note for note in notes}, review["truncated"], seat)
        if time.monotonic() > give_up:
            raise Failure(translator.say(_NOT_READY, {"seconds": PATIENCE_SECONDS}))
        if next(polls) == POLLS_BEFORE_MESSAGE:
            click.echo(translator.say(_WAITING, {}), err=True)
        time.sleep(POLL_SECONDS)
