"""How a greedy seat and a wary one choose, and so which of the two a seat seems to be."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.evidence import MOST_CAPTURES, OVERSIGHT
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
# What a greedy seat sees in any capture, beyond the cards.
GREED = 0.25


class Appeal(NamedTuple):
    """A seat makes each of its plays in proportion to this."""

    greedy: float
    wary: float


def worth_of(cards: int) -> float:
    worth = 0.0
    for card in members(cards):
        worth += WORTH[card]
    return worth


def appeal(rules: Rules, table: int, unseen: int, card: int, take: int) -> Appeal:
    if take:
        gain = worth_of(take | 1 << card) + is_escoba(rules, table, take)
    else:
        gain = -WORTH[card] / 2 - (rules.hand_must_capture or rules.penalty > 0)
    danger = _danger(rules, table ^ (take or 1 << card), unseen)
    return Appeal(exp(SHARPNESS * (gain + GREED * bool(take))), exp(SHARPNESS * (gain - danger)))


def _danger(rules: Rules, table: int, unseen: int) -> float:
    """Roughly the points that the next seat can expect from an escoba of this table."""
    total = total_of(table)
    if not (unseen and 0 < total < FIFTEEN and is_escoba(rules, table, table)):
        return 0.0
    chance = 2.5 * size(suits_of(unseen, FIFTEEN - total)) / size(unseen)
    return min(1.0, chance) * (1 + worth_of(table))


@lru_cache(maxsize=1024)
def sign_of_greed(rules: Rules, table: int, unseen: int, hand: int, card: int, take: int) -> float:
    """How many times likelier a greedy seat is than a wary one to make this play from `hand`."""
    made = appeal(rules, table, unseen, card, take)
    others = [
        appeal(rules, table, unseen, play.card, play.take)
        for play in plays_of(rules, hand, table, MOST_CAPTURES)
        if (play.card, play.take) != (card, take)
    ]
    greedy, wary = map(sum, zip(made, *others, strict=True))
    return float((made.greedy / greedy + OVERSIGHT) / (made.wary / wary + OVERSIGHT))
