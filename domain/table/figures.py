"""What a table adds to the statistics of each of its seats. See docs/auditor/luck.md."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import add
from typing import NamedTuple

from domain.events import CardsDealt, Event, Move, RoundStarted
from domain.table.events import TABLE_EVENTS, ClockPaused, ClockResumed, SeatResumed, TableCreated
from domain.table.state import Commit, Seat, Table, apply, initial_table
from domain.times import moment


class Figures(NamedTuple):
    """Each is a sum, so those of many tables are their total."""

    games: int = 0
    wins: int = 0
    think_ms: int = 0
    clock_moves: int = 0
    deals: int = 0
    luck: int = 0

    def plus(self, other: "Figures") -> "Figures":
        return Figures(*map(add, self, other))

    def with_result(self, side: int, winners: Collection[int]) -> "Figures":
        """As in the ratings, a table with no winners is no game. Its deals still count."""
        return self._replace(games=int(bool(winners)), wins=int(side in winners))


class SeatFigures(NamedTuple):
    seat: Seat
    side: int
    figures: Figures


def figures_by_seat(commits: Iterable[Commit], winners: Collection[int]) -> list[SeatFigures]:
    """No move is folded, so this costs little. `winners` are those after any rulings."""
    history = iter(commits)
    if (first := next(history, None)) is None:
        return []
    if not isinstance(charter := first.events[0], TableCreated):
        raise ValueError(f"A table cannot begin with {charter.type}")
    count = _Count(initial_table(charter, first.at), [Figures()] * charter.seats)
    for commit in chain([first], history):
        count.add_move(commit)
        for event in commit.events:
            count.add_event(event, commit.at)
    sides = [count.table.match.side(seat) for seat in range(charter.seats)]
    return [
        SeatFigures(seat, side, figures.with_result(side, winners))
        for seat, side, figures in zip(count.table.seats, sides, count.figures, strict=True)
    ]


@dataclass
class _Count:
    # Only its seats and its dealer are kept up to date.
    table: Table
    figures: list[Figures]
    waiting_since: int = 0
    # When each dispute's pause ends, and up to when each seat's time is accounted for.
    pauses: dict[int, int] = field(default_factory=dict)
    counted_until: dict[int, int] = field(default_factory=dict)

    def add_move(self, commit: Commit) -> None:
        move = commit.events[0]
        if not isinstance(move, Move) or commit.actor == "bot":
            return
        waited = 0
        if move.advances_turn:
            starts = self.waiting_since, self.counted_until.get(move.seat, 0), *self.pauses.values()
            waited, self.counted_until[move.seat] = max(0, commit.at - max(starts)), commit.at
        self._add(move.seat, Figures(think_ms=waited, clock_moves=int(commit.actor == "clock")))

    def add_event(self, event: Event, at: int) -> None:
        if event.restarts_clock:
            self.waiting_since = at
        if type(event) in TABLE_EVENTS:
            self.table = apply(self.table, event)
        match event:
            case RoundStarted(dealer=dealer):
                self.table = replace(self.table, match=replace(self.table.match, dealer=dealer))
            case CardsDealt():
                measure = self.table.game.measure(self.table.match, event)
                for number, seat in enumerate(self.table.seats):
                    if not seat.left:
                        self._add(number, Figures(deals=1, luck=measure.luck(number)))
            case ClockPaused(dispute=dispute, until=until):
                self.pauses[dispute] = moment(until)
            case ClockResumed(dispute=dispute):
                self.pauses[dispute] = at
            case SeatResumed(seat=number):
                self.counted_until[number] = at

    def _add(self, seat: int, more: Figures) -> None:
        self.figures[seat] = self.figures[seat].plus(more)
