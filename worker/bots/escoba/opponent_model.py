"""Models of a greedy opponent and a wary one."""

from math import exp
from typing import NamedTuple

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.bits import WORTH, size, suits_of, total_of, worth_of
from worker.bots.escoba.plays import is_escoba
from worker.bots.escoba.position import Rules

# A play is likelier by a factor of e for each eighth of a point that it seems to be worth.
SHARPNESS = 8.0
# The points that a greedy seat adds to any capture, beyond the value of the cards.
CAPTURE_BONUS = 0.25


class Propensity(NamedTuple):
    """A seat makes each of its plays in proportion to this."""

    greedy: float
    wary: float


def propensity(rules: Rules, table: int, unseen: int, card: int, take: int) -> Propensity:
    if take:
        gain = worth_of(take | 1 << card) + is_escoba(rules, table, take)
    else:
        gain = -WORTH[card] / 2 - (rules.hand_must_capture or rules.penalty > 0)
    wary_gain = gain - _escoba_risk(rules, table ^ (take or 1 << card), unseen)
    greedy_gain = gain + CAPTURE_BONUS * bool(take)
    return Propensity(exp(SHARPNESS * greedy_gain), exp(SHARPNESS * wary_gain))


def _escoba_risk(rules: Rules, table: int, unseen: int) -> float:
    """Roughly the points that the next seat can expect from an escoba of this table."""
    total = total_of(table)
    if not (unseen and 0 < total < FIFTEEN and is_escoba(rules, table, table)):
        return 0.0
    chance = 2.5 * size(suits_of(unseen, FIFTEEN - total)) / size(unseen)
    return min(1.0, chance) * (1 + worth_of(table))
