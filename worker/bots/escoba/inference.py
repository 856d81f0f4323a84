"""Inferring a seat's other cards from its play: it is unlikely to hold a much better one."""

from math import exp

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.position import (
    TOP_VALUE,
    WORTH,
    Group,
    Rules,
    groups_on,
    is_escoba,
    members,
)

MOST_CAPTURES = 8
# The odds on a card fall by a factor of e for each fifth of a point that it would have added,
# but never to nothing, since people overlook things.
ODDS_DECAY = 5.0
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


def weigh_play(rules: Rules, odds: list[float], table: int, card: int, take: int) -> None:
    """Lower one seat's odds on each value that would have done better on this table."""
    got = 0.0
    if take:
        for taken in members(take | 1 << card):
            got += WORTH[taken]
        got += is_escoba(rules, table, take)
    elif rules.hand_must_capture or rules.penalty:
        got = -1.0
    takes = richest_takes(groups_on(table, MOST_CAPTURES))
    for value in range(1, TOP_VALUE + 1):
        forgone = gain(rules, table, value, takes[value]) - got
        if takes[value].cards and forgone > 0:
            odds[value] *= max(OVERLOOK_CHANCE, exp(-ODDS_DECAY * forgone))
