"""A game in progress, and the draft in which one decision's events are gathered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from domain.events import Event, GameEnded, PointsScored, RoundEnded
from domain.language import Rule
from domain.options import Options

OptionsT = TypeVar("OptionsT", bound=Options)
RoundT = TypeVar("RoundT")
T = TypeVar("T")


@dataclass(frozen=True)
class Match(Generic[OptionsT, RoundT]):
    """What all games have in common, around `round`, which is the game's own."""

    seats: int
    sides: int
    options: OptionsT
    scores: tuple[int, ...]
    round: RoundT
    round_number: int = 0
    dealer: int = 0
    over: Literal["round", "game"] | None = "round"
    winners: tuple[int, ...] = ()

    def side(self, seat: int) -> int:
        return seat % self.sides

    def after(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def right_of(self, seat: int) -> int:
        return (seat + (-1 if self.options.direction == "clockwise" else 1)) % self.seats

    def playing_order(self, first: int) -> list[int]:
        return [*range(first, self.seats), *range(first)]

    def to_the_right(self, seat: int) -> list[int]:
        """Every seat, from the one on the right of `seat` and on to the right."""
        step = self.right_of(0)
        return [(seat + step * places) % self.seats for places in range(1, self.seats + 1)]


class Ending(Rule):
    TARGET_REACHED = "the target is reached", "se llegó a los puntos"
    ROUNDS_PLAYED = "the last round is over", "terminó la última mano"
    STOPPED = "a seat said stop", "alguien dijo basta"
    ONLY_SIDE_TO_CAPTURE = "the other side captured nothing", "el otro bando no recogió nada"
    ONE_HOLDER_LEFT = "only one seat still holds cards", "solo a uno le quedan cartas"
    RESIGNATION = "the other side resigned", "el otro bando se rindió"
    AWARDED = "the operator has ruled so", "así lo resolvió el operador"


class Draft(Generic[OptionsT, RoundT]):
    """The events of one decision so far, and the match as they leave it."""

    def __init__(
        self,
        match: Match[OptionsT, RoundT],
        evolve: Callable[[Match[OptionsT, RoundT], Event], Match[OptionsT, RoundT]],
    ) -> None:
        self.events: list[Event] = []
        self._match = match
        self._evolve = evolve
        self._folded = 0

    @property
    def match(self) -> Match[OptionsT, RoundT]:
        """Events are folded lazily, since a decision seldom looks at what it last emitted."""
        while self._folded < len(self.events):
            self._match = self._evolve(self._match, self.events[self._folded])
            self._folded += 1
        return self._match

    @property
    def round(self) -> RoundT:
        return self.match.round

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def score(self, side: int, points: int, reason: Rule, **facts: int | str) -> None:
        self.emit(PointsScored(side=side, points=points, reason=reason.code, facts=facts))

    def end_round(self) -> None:
        self.emit(RoundEnded(round=self.match.round_number, scores=self.match.scores))

    def end_game(self, winners: Sequence[int], reason: Ending) -> None:
        self.emit(GameEnded(winners=tuple(winners), reason=reason.code))

    def end_game_at(self, target: int) -> None:
        """A side wins by reaching the target with the most points. Level leaders play on."""
        leader = most(self.match.scores)
        if leader is not None and self.match.scores[leader] >= target:
            self.end_game([leader], Ending.TARGET_REACHED)


def leaders(counts: Sequence[int]) -> list[int]:
    best = max(counts)
    return [side for side, count in enumerate(counts) if count == best]


def most(counts: Sequence[int]) -> int | None:
    """The side with strictly more than every other, if there is one."""
    first, *level = leaders(counts)
    return None if level else first


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
