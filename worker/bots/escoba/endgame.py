"""The last cards of a round, searched to the end for every way in which they can lie.

With two seats the other hand is known once the stock is gone. Each reply is taken to be the best
there is, or else one by rule of thumb, greedy or wary as far as the rivals have shown it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import prod
from statistics import fmean

from domain.games.escoba.fifteen import MOST_CAPTURES_LISTED
from worker.bots.escoba.bits import members, size, value_of
from worker.bots.escoba.opponent_model import propensity
from worker.bots.escoba.plays import Play, after, plays_in
from worker.bots.escoba.position import Position, Rules, unseen_by
from worker.bots.escoba.scoring import final_points

MOST_CARDS = 6
MOST_POSITIONS = 8_000
# The chance that a wary rival has not counted the cards, and replies by rule of thumb.
MISTAKE_CHANCE = 0.5


class SearchBudgetError(Exception):
    """The table is too crowded for the search to finish within its budget."""


@dataclass(frozen=True)
class GameScore:
    """The scores before this round, and what would make it the last."""

    scores: Sequence[int]
    target: int | None
    is_last_round: bool

    def utility(self, side: int, points: Sequence[int]) -> float:
        """About 1 for a game won and -1 for one lost, and in between for a game that goes on."""
        scores = [before + more for before, more in zip(self.scores, points, strict=True)]
        is_over = self.is_last_round or (self.target is not None and max(scores) >= self.target)
        lead = scores.pop(side) - max(scores)
        return (lead > 0) - (lead < 0) + lead / 10_000 if is_over else lead / (abs(lead) + 5)


def solve(
    rules: Rules, position: Position, odds: list[list[float]], game_score: GameScore, greed: float
) -> Play | None:
    """The best play, or None while too many cards are left or the table is too crowded."""
    held, unseen = sum(map(size, position.hands)), unseen_by(rules, position, position.due)
    if held > MOST_CARDS or held != size(unseen | position.hands[position.due]):
        return None
    search = _Search(rules, game_score, position.due % rules.sides, greed)
    deals = list(_deals(position, odds, unseen, 0))

    def expected_utility(play: Play) -> float:
        return sum(
            weight * search.utility(after(rules, position._replace(hands=hands), play))
            for hands, weight in deals
        )

    try:
        return max(plays_in(rules, position, MOST_CAPTURES_LISTED), key=expected_utility)
    except SearchBudgetError:
        return None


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
    """Every line of play, with every other side against this one."""

    rules: Rules
    game_score: GameScore
    side: int
    greed: float
    budget: int = MOST_POSITIONS

    def utility(self, position: Position) -> float:
        if not any(position.hands):
            self._spend(self.rules.sides - 1)
            points = [sum(each) for each in final_points(self.rules, position)]
            return self.game_score.utility(self.side, points)
        plays = plays_in(self.rules, position, MOST_CAPTURES_LISTED)
        # Listing the plays on a crowded table is as much work as many positions on a bare one.
        self._spend(1 + size(position.table) ** 3 // 150)
        found = [self.utility(after(self.rules, position, play)) for play in plays]
        if position.due % self.rules.sides == self.side or min(found) == max(found):
            return max(found)
        unseen = unseen_by(self.rules, position, position.due)
        styles = (propensity(self.rules, position.table, unseen, *play[:2]) for play in plays)
        greedy, wary = (fmean(found, weights) for weights in zip(*styles, strict=True))
        wary = MISTAKE_CHANCE * wary + (1 - MISTAKE_CHANCE) * min(found)
        return self.greed * greedy + (1 - self.greed) * wary

    def _spend(self, positions: int) -> None:
        self.budget -= positions
        if self.budget < 0:
            raise SearchBudgetError
