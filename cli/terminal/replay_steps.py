"""A game split into its moves, to print as a transcript or to step through."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from cli.terminal.drawing.base import DrawContext
from cli.terminal.drawing.screen import Screen
from cli.terminal.drawing.table import draw, event_lines, status_line, title
from cli.terminal.review_notes import ReviewNotes
from domain.events import Move, RoundStarted
from domain.language import Language, Phrase, Refusal, Rule, Translator
from domain.table.catalog import EVENTS
from domain.table.view import View
from service.queries.narration import ToldEvent

_SCORES = Phrase("Scores: {scores}", "Marcador: {scores}")
_PROMPT = Phrase("move {move} of {moves} > ", "jugada {move} de {moves} > ")
_KEYS = Phrase(
    "Enter or n: next. p: previous. 12: move 12. r 2: round 2. e: end. q: quit.",
    "Intro o s: siguiente. a: anterior. 12: jugada 12. m 2: mano 2. f: fin. q: salir.",
)
_REVIEW_KEY = Phrase(
    "x: the next doubtful move or mistake.", "x: la siguiente jugada dudosa o errónea."
)
_OTHER_SEAT_KEY = Phrase("o: review another player.", "o: analizar a otro jugador.")
_NEXT_FLAGGED, _OTHER_SEAT = "x", "o"
_NEXT = ("", "n", "next", "s", "siguiente")
_PREVIOUS = ("p", "previous", "a", "anterior")
_END = ("e", "end", "f", "fin")
_QUIT = ("q", "quit", "exit", "salir")


class BadStep(Rule):
    UNKNOWN_KEY = _KEYS.en, _KEYS.es
    NO_SUCH_MOVE = (
        "The moves run from 0, the deal, to {last}. q quits.",
        "Las jugadas van de la 0, el reparto, a la {last}. Con q se sale.",
    )
    NO_SUCH_ROUND = "Rounds dealt at this table: {last}", "Manos repartidas en esta mesa: {last}"
    NO_MORE_FLAGGED = (
        "No later move is doubtful or a mistake",
        "Ninguna jugada posterior es dudosa ni errónea",
    )


class History(Protocol):
    """One table's past from one perspective, from a server or a file."""

    def events(self) -> Iterable[ToldEvent]:
        """Every event, in order, described with the players' names."""

    def view_at(self, seq: int) -> View:
        """The view once the command that wrote this event had ended."""


class Step(NamedTuple):
    """A move and all that follows before the next one. Step 0 is all before the first."""

    number: int
    events: list[ToldEvent]


def steps_in(events: Iterable[ToldEvent]) -> list[Step]:
    steps = [Step(0, [])]
    for event in events:
        if event.type in EVENTS and issubclass(EVENTS[event.type], Move):
            steps.append(Step(len(steps), []))
        steps[-1].events.append(event)
    return steps


def print_transcript(
    history: History, screen: Screen, language: Language, review: ReviewNotes | None = None
) -> None:
    steps = steps_in(history.events())
    context = _context_after(steps[-1], history, language)
    screen.say(f"{title(context, with_round=False)} ({context.view.id})", style="bold")
    for step in steps:
        _print_step(step, context, screen, review)
    screen.say("")
    screen.say(status_line(context), style="bold")
    screen.say(context.say(_SCORES, scores=context.by_side(context.view.scores).plain))
    if review:
        review.print_summary(context, screen)
        review.print_other_seats(context, screen)


def step_through(
    history: History, screen: Screen, language: Language, review: ReviewNotes | None = None
) -> None:
    steps, translator = steps_in(history.events()), Translator(language)
    screen.say(translator.say(_KEYS, {}))
    if review:
        review.print_summary(_context_after(steps[-1], history, language), screen)
        screen.say(translator.say(_REVIEW_KEY, {}))
        if review.other_seats:
            screen.say(translator.say(_OTHER_SEAT_KEY, {}))
    current = 0
    wanted: int | Refusal = 0
    while True:
        screen.say("")
        if isinstance(wanted, Refusal):
            screen.say(wanted.detail(translator), "! ")
        else:
            current, context = wanted, _context_after(steps[wanted], history, language)
            _print_step(steps[current], context, screen, review)
            screen.say("")
            screen.draw(draw(context))
        try:
            typed = input(translator.say(_PROMPT, {"move": current, "moves": len(steps) - 1}))
        except (EOFError, KeyboardInterrupt):
            return screen.say("")
        except UnicodeDecodeError:
            typed = "?"
        if (typed := typed.strip().lower()) in _QUIT:
            return None
        if review and typed == _NEXT_FLAGGED:
            flagged = (step.number for step in steps[current + 1 :] if review.flags(step.events))
            wanted = next(flagged, BadStep.NO_MORE_FLAGGED())
        elif review and typed == _OTHER_SEAT:
            review, wanted = review.of_next_seat(), current
            review.print_summary(_context_after(steps[-1], history, language), screen)
        else:
            wanted = target_step(typed, current, steps)


def target_step(typed: str, current: int, steps: Sequence[Step]) -> int | Refusal:
    last = len(steps) - 1
    if found := re.fullmatch(r"(?:r|round|ronda|m|mano)\s*([0-9]{1,9})", typed):
        deals = {
            event.data.round: step.number
            for step in steps
            for event in step.events
            if isinstance(event.data, RoundStarted)
        }
        return deals.get(int(found[1]), BadStep.NO_SUCH_ROUND(last=len(deals)))
    if found := re.fullmatch(r"(?:m|move|jugada)?\s*([0-9]{1,9})", typed):
        wanted = int(found[1])
    elif typed in _NEXT + _PREVIOUS:
        wanted = current + (1 if typed in _NEXT else -1)
    else:
        return last if typed in _END else BadStep.UNKNOWN_KEY()
    return wanted if 0 <= wanted <= last else BadStep.NO_SUCH_MOVE(last=last)


def _context_after(step: Step, history: History, language: Language) -> DrawContext:
    return DrawContext(history.view_at(step.events[-1].seq), language)


def _print_step(
    step: Step, context: DrawContext, screen: Screen, review: ReviewNotes | None
) -> None:
    prefix = f"{step.number:>4}. " if step.number else " " * 6
    for event in step.events:
        if isinstance(event.data, RoundStarted):
            screen.say("")
            screen.say(event.sentence, style="bold")
            continue
        for sentence in event_lines(context, event):
            screen.say(sentence, prefix)
            prefix = " " * len(prefix)
        if review and event is step.events[0]:
            review.print_note(step.events, screen)
