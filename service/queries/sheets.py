"""A round's score sheet: each thing that was counted, with every side's figure and points."""

from collections.abc import Iterable, Sequence

from pydantic import Field

from domain.events import Event, PointsScored, RoundEnded, RoundStarted
from domain.language import Translator
from domain.model import Model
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


def sheet_of(table: Table, events: Iterable[Event], number: int, translator: Translator) -> Sheet:
    """`events` are the table's from its first."""
    game, scored = table.game, []
    match = game.start(table.charter.seats, table.match.options)
    for event in events:
        is_wanted = match.round_number == number and type(event) not in TABLE_EVENTS
        if is_wanted or isinstance(event, RoundStarted | PointsScored):
            match = game.evolve(match, event)
        if is_wanted and isinstance(event, PointsScored):
            scored.append(event)
        if is_wanted and isinstance(event, RoundEnded):
            break
    else:
        raise RefusedError(Conflict.ROUND_NOT_OVER(round=number))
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
        reasons=[game.tell(each, translator) for each in scored],
        points=_by_side(scored, match.sides),
        scores=match.scores,
    )


def _by_side(scored: Sequence[PointsScored], sides: int) -> list[int]:
    return [sum(each.points for each in scored if each.side == side) for side in range(sides)]
