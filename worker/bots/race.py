"""The chance of winning a game from its score, and a move's cost from samples of that chance."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

# With this slope the logistic curve is within 0.01 of the normal distribution's.
NORMAL_SLOPE = 1.7
# A move that betters the chance of winning by more than this may give away points to do so.
WORTH_A_SACRIFICE = 0.002


class Cost(NamedTuple):
    """What a move gave up. The points still tell when the game is all but lost or won."""

    chance: float = 0
    # As a share of the points that lie between winning a round and losing it.
    points: float = 0


@dataclass(frozen=True)
class Race:
    """A game between equals, as a random walk of the lead."""

    # What a side scores in a round, and the standard deviation of its lead over another.
    gain: float
    spread: float
    target: int | None
    # With no target, the rounds that follow this one.
    rounds_left: int = 0

    def win_chance(self, scores: Array, side: int, unplayed: float = 0) -> Array:
        """`scores` are by side and then by sample, and are those expected at the round's end.

        `unplayed` is the share of this round's luck that is still to come.
        """
        rounds: Array | int = self.rounds_left
        if self.target is not None:
            second, first = self.target - np.sort(scores, axis=0)[-2:]
            rounds = np.clip(first, 0, 1) * np.maximum((first + second) / (2 * self.gain) - 1, 1)
        deviation = self.spread * np.sqrt(rounds + unplayed) + 1e-9
        odds = np.exp(NORMAL_SLOPE * (scores - scores.max(axis=0)) / deviation)
        chance: Array = odds[side] / odds.sum(axis=0)
        return chance

    def round_worth(self, sides: int) -> float:
        """How much likelier the game is won after a first round that is won than one lost."""
        scores = np.zeros((sides, 2))
        scores[0, 0] = scores[1, 1] = self.spread
        won, lost = self.win_chance(scores, 0)
        return float(won - lost)


def sampled_cost(losses: Array, weights: Array, spread: float) -> Cost:
    """`losses` has two rows, by sample: the chance of winning that was lost, and the lead."""
    chances, leads = losses
    is_sacrifice = np.average(chances, weights=weights) < -WORTH_A_SACRIFICE
    lead = 0 if is_sacrifice else _conservative_mean(leads, weights)
    return Cost(_conservative_mean(chances, weights), lead / (2 * spread))


def lead_of(points: Array, side: int) -> Array:
    """How far a side is ahead of the average of the others. `points` are by side."""
    lead: Array = points[side] - (points.sum(axis=0) - points[side]) / (len(points) - 1)
    return lead


def _conservative_mean(losses: Array, weights: Array) -> float:
    """The weighted mean less its standard error, so that noise does not count against a move."""
    shares = weights / weights.sum()
    mean = shares @ losses
    return float(mean - np.linalg.norm(shares * (losses - mean)))
