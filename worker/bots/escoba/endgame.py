"""The last cards of a round, searched to the end for every way in which they can lie.

With two seats the other hand is known once the stock is gone, and the answer is exact. Of plays
that are as good against perfect replies, the best is the one that gains most from a careless one.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from math import inf, prod
from statistics import fmean

from domain.games.escoba.fifteen import MOST_CAPTURES_LISTED
from worker.bots.escoba.evidence import MOST_CAPTURES
from worker.bots.escoba.position import (
    Play,
    Position,
    Rules,
    after,
    final_points,
    members,
    plays_in,
    size,
    unseen_by,
    value_of,
)

MOST_CARDS = 6
MOST_POSITIONS = 10_000
# Prospects this close differ only in the margin by which the game is won or lost.
SAME_RESULT = 0.002


class TooWideError(Exception):
    """The table is too crowded for the search to finish within its budget."""


@dataclass(frozen=True)
class Stakes:
    """The scores before this round, and what would make it the last."""

    scores: Sequence[int]
    target: int | None
    is_last_round: bool

    def prospects(self, side: int, points: Sequence[int]) -> float:
        """About 1 for a game won and -1 for one lost, and in between for a game that goes on."""
        scores = [before + more for before, more in zip(self.scores, points, strict=True)]
        is_over = self.is_last_round or (self.target is not None and max(scores) >= self.target)
        lead = scores.pop(side) - max(scores)
        return (lead > 0) - (lead < 0) + lead / 10_000 if is_over else lead / (abs(lead) + 5)


def solve(rules: Rules, position: Position, odds: list[list[float]], stakes: Stakes) -> Play | None:
    """The best play, or None while too many cards are left or the table is too crowded."""
    held, unseen = sum(map(size, position.hands)), unseen_by(rules, position, position.due)
    if held > MOST_CARDS or held != size(unseen | position.hands[position.due]):
        return None
    search = _Search(rules, stakes, position.due % rules.sides)
    deals = list(_deals(position, odds, unseen, 0))
    whole = sum(weight for _, weight in deals)

    def mean(judge: Callable[[Position], float], play: Play) -> float:
        return sum(
            weight / whole * judge(after(rules, position._replace(hands=hands), play))
            for hands, weight in deals
        )

    plays = plays_in(rules, position, MOST_CAPTURES_LISTED)
    try:
        assured = {play: mean(search.prospects, play) for play in plays}
    except TooWideError:
        return None
    best = max(plays, key=assured.__getitem__)
    equals = [play for play in plays if assured[play] > assured[best] - SAME_RESULT]
    if len(equals) > 1:
        with suppress(TooWideError):
            best = max(equals, key=lambda play: mean(search.after_a_slip, play))
    return best


def _deals(
    position: Position, odds: list[list[float]], unseen: int, seat: int
) -> Iterator[tuple[list[int], float]]:
    """Each way to fill the hands from `seat` on, with its weight."""
    if seat == len(position.hands):
        yield [], 1.0
        return
    own = position.hands[seat]
    for cards in combinations(members(own if seat == position.due else unseen), size(own)):
        hand = sum(1 << card for card in cards)
        weight = prod(odds[seat][value_of(card)] for card in cards)
        for later, later_weight in _deals(position, odds, unseen & ~hand, seat + 1):
            yield [hand, *later], weight * later_weight


@dataclass
class _Search:
    """Alpha-beta, in which every other side plays against this one."""

    rules: Rules
    stakes: Stakes
    side: int
    budget: int = MOST_POSITIONS

    def prospects(self, position: Position, floor: float = -inf, ceiling: float = inf) -> float:
        if not any(position.hands):
            self._spend(self.rules.sides - 1)
            points = [sum(each) for each in final_points(self.rules, position)]
            return self.stakes.prospects(self.side, points)
        plays = plays_in(self.rules, position, MOST_CAPTURES_LISTED)
        # Listing the plays on a crowded table is as much work as many positions on a bare one.
        self._spend(1 + size(position.table) ** 3 // 150)
        for play in plays:
            found = self.prospects(after(self.rules, position, play), floor, ceiling)
            if position.due % self.rules.sides == self.side:
                floor = max(floor, found)
            else:
                ceiling = min(ceiling, found)
            if floor >= ceiling:
                break
        return floor if position.due % self.rules.sides == self.side else ceiling

    def after_a_slip(self, position: Position) -> float:
        """The prospects if the next seat captures when it can, but without looking ahead."""
        if not any(position.hands):
            return self.prospects(position)
        plays = plays_in(self.rules, position, MOST_CAPTURES)
        likely = [play for play in plays if play.take] or plays
        return fmean(self.prospects(after(self.rules, position, play)) for play in likely)

    def _spend(self, positions: int) -> None:
        self.budget -= positions
        if self.budget < 0:
            raise TooWideError
