"""A round's score sheet: each thing that was counted, with every side's figure and points."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from pydantic import Field

from domain.events import Event, GameEnded, Move, PointsScored, RoundEnded, RoundStarted
from domain.game import AnyMatch
from domain.language import Translator
from domain.model import Model, added
from domain.table.events import TABLE_EVENTS
from domain.table.state import Table
from service.errors import Conflict, RefusedError


class SheetLine(Model):
    category: str = Field(description="The code of what was counted.")
    label: str = Field(description="The same in words.")
    figures: list[int | None] = Field(description="By side. Null where a side showed none.")
    points: list[int] = Field(description="What it gave each side.")


class Sheet(Model):
    round: int
    lines: list[SheetLine]
    reasons: list[str] = Field(description="A sentence for each award of points, in order.")
    points: list[int] = Field(description="By side, for the whole round.")
    scores: tuple[int, ...] = Field(description="By side, once the round was over.")
    tie: str | None = added(None, "Why a tie left the round or the game undecided, if one did.")


class _Step(NamedTuple):
    before: AnyMatch
    events: list[Event]


def sheet_of(table: Table, events: Iterable[Event], number: int, translator: Translator) -> Sheet:
    """`events` are the table's from its first."""
    game, steps = table.game, list(_steps_of(table, events, number))
    if not steps or not (ends := [e for e in steps[-1].events if isinstance(e, RoundEnded)]):
        raise RefusedError(Conflict.ROUND_NOT_OVER(round=number))
    match = reduce(game.evolve, steps[-1].events, steps[-1].before)
    awards = [
        (event, game.scene(*step))
        for step in steps
        for event in step.events
        if isinstance(event, PointsScored)
    ]
    scored = [event for event, _ in awards]
    lines = [
        SheetLine(
            category=line.category.code,
            label=translator.say(line.category.phrase, {}),
            figures=list(line.figures),
            points=_by_side(line.scored, match.sides),
        )
        for line in game.tally(match, scored)
    ]
    return Sheet(
        round=number,
        lines=lines,
        reasons=[game.tell(event, translator, scene) for event, scene in awards],
        points=_by_side(scored, match.sides),
        scores=match.scores,
        tie=game.tell_ties(ends[0], translator, game.scene(*steps[-1])),
    )


def _steps_of(table: Table, events: Iterable[Event], number: int) -> Iterator[_Step]:
    """The round's deal and each of its moves, up to the one that ended it."""
    game, step = table.game, None
    match = game.start(table.charter.seats, table.match.options)
    for event in events:
        # The end of the game follows at once on that of its last round.
        if step and match.over and not isinstance(event, GameEnded):
            return
        is_its_deal = isinstance(event, RoundStarted) and event.round == number
        if is_its_deal or (step and isinstance(event, Move)):
            yield (step := _Step(match, []))
        if step and type(event) not in TABLE_EVENTS:
            step.events.append(event)
            match = game.evolve(match, event)
        elif isinstance(event, PointsScored):
            match = game.evolve(match, event)


def _by_side(scored: Sequence[PointsScored], sides: int) -> list[int]:
    return [sum(each.points for each in scored if each.side == side) for side in range(sides)]
