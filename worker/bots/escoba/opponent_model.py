"""Models of a greedy opponent and a wary one, and which better explains a seat's plays."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.inference import MOST_CAPTURES, OVERLOOK_CHANCE
from worker.bots.escoba.position import (
    WORTH,
    Rules,
    is_escoba,
    members,
    plays_of,
    size,
    suits_of,
    total_of,
)

# A play is likelier by a factor of e for each eighth of a point that it seems to be worth.
SHARPNESS = 8.0
# The points that a greedy seat adds to any capture, beyond the value of the cards.
CAPTURE_BONUS = 0.25


class Propensity(NamedTuple):
    """A seat makes each of its plays in proportion to this."""

    greedy: float
    wary: float


def worth_of(cards: int) -> float:
    worth = 0.0
    for card in members(cards):
        worth += WORTH[card]
    return worth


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


@lru_cache(maxsize=1024)
def greed_ratio(rules: Rules, table: int, unseen: int, hand: int, card: int, take: int) -> float:
    """How many times likelier a greedy seat is than a wary one to make this play from `hand`."""
    made = propensity(rules, table, unseen, card, take)
    others = [
        propensity(rules, table, unseen, play.card, play.take)
        for play in plays_of(rules, hand, table, MOST_CAPTURES)
        if (play.card, play.take) != (card, take)
    ]
    greedy, wary = map(sum, zip(made, *others, strict=True))
    return float((made.greedy / greedy + OVERLOOK_CHANCE) / (made.wary / wary + OVERLOOK_CHANCE))
