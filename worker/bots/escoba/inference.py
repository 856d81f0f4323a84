"""What a seat's play says of its other cards, and of whether it is greedy or wary."""

from functools import lru_cache

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.bits import TOP_VALUE, WORTH
from worker.bots.escoba.opponent_model import propensity
from worker.bots.escoba.plays import Group, groups_on, is_escoba, plays_of
from worker.bots.escoba.position import Rules

MOST_CAPTURES = 8
# No play rules anything out, since people overlook things.
OVERLOOK_CHANCE = 0.03


def even_odds(seats: int) -> list[list[float]]:
    """For each seat and value, how likely a card is to be in that hand, against any other card."""
    return [[1.0] * (TOP_VALUE + 1) for _ in range(seats)]


def richest_takes(groups: list[Group]) -> list[Group]:
    """For each value, the best that such a card can take, which may be the empty group."""
    takes = [groups[0]] * (FIFTEEN + 1)
    for group in groups:
        if group.worth > takes[FIFTEEN - group.total].worth:
            takes[FIFTEEN - group.total] = group
    return takes


def gain(rules: Rules, table: int, value: int, take: Group) -> float:
    """Roughly the points in taking this group with a card that is not of oros."""
    if not take.cards:
        return 0.0
    return WORTH[4 * value - 1] + take.worth + is_escoba(rules, table, take.cards)


def weigh_play(
    rules: Rules, odds: list[float], table: int, card: int, take: int, unseen: int, greed: float
) -> None:
    """Scale one seat's odds on each value by the chance that it would still have made this play.

    `unseen` is what was face down, and `greed` the chance that the seat is greedy and not wary.
    """
    unseen &= ~(1 << card)
    made = propensity(rules, table, unseen, card, take)
    takes = richest_takes(groups_on(table, MOST_CAPTURES))
    for value in range(1, TOP_VALUE + 1):
        other = propensity(rules, table, unseen, 4 * value - 1, takes[value].cards)
        if_greedy = made.greedy / (made.greedy + other.greedy)
        if_wary = made.wary / (made.wary + other.wary)
        odds[value] *= OVERLOOK_CHANCE + greed * if_greedy + (1 - greed) * if_wary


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
