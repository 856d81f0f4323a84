"""The confidence interval of a win rate on duplicate deals."""

from collections.abc import Sequence
from math import sqrt

Z_95 = 1.96


def confidence_interval(deals: Sequence[Sequence[float]]) -> tuple[float, float]:
    """Wilson's interval, at the effective sample size: one deal's games are not independent."""
    games = sum(map(len, deals))
    rate = sum(map(sum, deals)) / games
    variance = sum(sum(score - rate for score in deal) ** 2 for deal in deals) / games**2
    # With fewer than 30 deals the variance cannot be estimated.
    trials = rate * (1 - rate) / variance if variance and len(deals) >= 30 else games
    shift = Z_95**2 / trials
    middle = (rate + shift / 2) / (1 + shift)
    half = Z_95 * sqrt(rate * (1 - rate) / trials + shift / (4 * trials)) / (1 + shift)
    return max(0, middle - half), min(1, middle + half)
