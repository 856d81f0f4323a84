"""What the next two seats are likely to make of the table that a play leaves."""

from typing import NamedTuple

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.evidence import gain
from worker.bots.escoba.position import (
    OROS,
    SEVEN_OF_OROS,
    SEVENS,
    SIXES,
    TOP_VALUE,
    WORTH,
    Group,
    Position,
    Rules,
    is_escoba,
    size,
    suits_of,
    unseen_by,
)

REPLY_FEATURES = 12


class Prospect(NamedTuple):
    """The table that a seat has left, and what that seat knows of the cards to come."""

    table: int
    total: int
    groups: list[Group]
    takes: list[Group]
    unseen: int
    # By value, the chance that the seat after the next holds such a card.
    follower: list[float]
    follower_has_7o: bool


def cards_to_play(rules: Rules, position: Position, seat: int) -> int:
    """How many cards a seat holds, or is about to be dealt."""
    return size(position.hands[seat]) or min(3, -(-position.stock_size // rules.seats))


def chances_to_hold(
    rules: Rules, position: Position, viewer: int, seat: int, odds: list[float]
) -> list[float]:
    """By value, the chance that `seat` has such a card for its next turn, as `viewer` sees it."""
    hand, unseen = position.hands[seat], unseen_by(rules, position, viewer)
    chances, whole = [0.0] * (FIFTEEN + 1), 1e-9
    for value in range(1, TOP_VALUE + 1):
        if seat == viewer and hand:
            chances[value] = 1.0 if suits_of(hand, value) else 0.0
        else:
            chances[value] = size(suits_of(unseen, value)) * (odds[value] if hand else 1.0)
            whole += chances[value]
    if seat == viewer and hand:
        return chances
    held = cards_to_play(rules, position, seat)
    return [1 - (1 - chance / whole) ** held for chance in chances]


def expected_replies(
    rules: Rules, position: Position, seat: int, prospect: Prospect, odds: list[float]
) -> tuple[list[float], list[float]]:
    """The mean outcome of the next turn if that seat is wary, and if it is greedy."""
    held, is_dealt = cards_to_play(rules, position, position.due), position.hands[position.due] != 0
    outstanding = prospect.unseen | position.hands[seat]
    values = [value for value in range(1, TOP_VALUE + 1) if suits_of(prospect.unseen, value)]
    outcomes = [_outcome(rules, prospect, value) for value in values]
    wary, greedy = [], []
    for index, value in enumerate(values):
        copies, chance = size(suits_of(prospect.unseen, value)), odds[value] if is_dealt else 1.0
        risk = _risk(rules, prospect, outstanding, value)
        wary.append((_temptation(rules, prospect, value, risk), index, copies, chance))
        # A greedy seat passes over less, so what it has passed over says more.
        greedy.append((_temptation(rules, prospect, value, 0.0), index, copies, chance**2))
    return _mean_outcome(outcomes, wary, held), _mean_outcome(outcomes, greedy, held)


def _mean_outcome(
    outcomes: list[tuple[float, ...]], values: list[tuple[float, int, int, float]], held: int
) -> list[float]:
    """Over every hand of `held` cards, if the one that tempts most is played."""
    values.sort()
    expected = [0.0] * REPLY_FEATURES
    # ways[n] weighs the hands of n cards that hold nothing more tempting than the present value.
    ways = [1.0, 0.0, 0.0, 0.0]
    for _, outcome, copies, chance in values:
        without_it = ways[held]
        for _card in range(copies):
            for count in range(held, 0, -1):
                ways[count] += ways[count - 1] * chance
        with_it = ways[held] - without_it
        for index, amount in enumerate(outcomes[outcome]):
            if amount:
                expected[index] += with_it * amount
    return [amount / ways[held] if ways[held] else 0.0 for amount in expected]


def _total_left(prospect: Prospect, value: int) -> int:
    return prospect.total + value - (FIFTEEN if prospect.takes[value].cards else 0)


def _risk(rules: Rules, prospect: Prospect, outstanding: int, value: int) -> float:
    """The chance that playing this value gives an escoba away."""
    sweeper = FIFTEEN - _total_left(prospect, value)
    if rules.sweep_of_four or not 1 <= sweeper <= TOP_VALUE:
        return 0.0
    return min(1.0, 2.5 * size(suits_of(outstanding, sweeper)) / size(outstanding))


def _temptation(rules: Rules, prospect: Prospect, value: int, risk: float) -> float:
    take = prospect.takes[value]
    if take.cards:
        return gain(rules, prospect.table, value, take) - risk
    return -WORTH[4 * value - 1] / 2 - risk - rules.penalty - 2 * rules.hand_must_capture


def _outcome(rules: Rules, prospect: Prospect, value: int) -> tuple[float, ...]:
    """What the next seat gets by playing this value, and what the seat after it can then get."""
    take, suits = prospect.takes[value], suits_of(prospect.unseen, value)
    took = 1.0 if take.cards else 0.0
    oro = took * (suits & 1) / size(suits)
    sweep, haul, capture, seven_of_oros = _follow_up(rules, prospect, value)
    return (
        took,
        2.0 * is_escoba(rules, prospect.table, take.cards),
        (size(take.cards) + took) / 2,
        size(take.cards & OROS) + oro,
        size(take.cards & SEVENS) + took * (value == 7),
        size(take.cards & SIXES) + took * (value == 6),
        2 * (size(take.cards & SEVEN_OF_OROS) + oro * (value == 7)),
        gain(rules, prospect.table, value, take),
        2 * sweep,
        2 * haul,
        capture,
        2 * seven_of_oros,
    )


def _follow_up(rules: Rules, prospect: Prospect, value: int) -> tuple[float, float, float, float]:
    """The follower's chance of an escoba, its best haul, and its chances of any and of the 7o."""
    gone, holds = prospect.takes[value].cards, prospect.follower
    haul = capture = seven_of_oros = 0.0
    for cards, total, worth in prospect.groups:
        if cards & gone:
            continue
        for laid in range(1 if gone else 2):
            needed = FIFTEEN - total - laid * value
            if needed > 0 and holds[needed]:
                richer = WORTH[4 * needed - 1] + laid * WORTH[4 * value - 1]
                haul = max(haul, holds[needed] * (worth + richer))
                capture = max(capture, holds[needed])
                if cards & SEVEN_OF_OROS or (needed == 7 and prospect.follower_has_7o):
                    seven_of_oros = max(seven_of_oros, holds[needed])
    sweeper = FIFTEEN - _total_left(prospect, value)
    left = size(prospect.table ^ gone) + (gone == 0)
    can_sweep = 0 < sweeper < FIFTEEN and (left == 4 or not rules.sweep_of_four)
    return holds[sweeper] if can_sweep else 0.0, haul, capture, seven_of_oros
