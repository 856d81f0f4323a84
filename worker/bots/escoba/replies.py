"""What the next two seats are likely to capture from the table that a play leaves."""

from typing import NamedTuple

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.bits import TOP_VALUE, WORTH, size, suits_of
from worker.bots.escoba.inference import gain
from worker.bots.escoba.plays import Group, is_escoba
from worker.bots.escoba.position import Position, Rules, unseen_by
from worker.bots.escoba.scoring import OROS, SEVEN_OF_OROS, SEVENS, SIXES

REPLY_FEATURES = 12


class Outlook(NamedTuple):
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
    rules: Rules, position: Position, seat: int, outlook: Outlook, odds: list[float]
) -> tuple[list[float], list[float]]:
    """The mean outcome of the next turn if that seat is wary, and if it is greedy."""
    held, is_dealt = cards_to_play(rules, position, position.due), position.hands[position.due] != 0
    outstanding = outlook.unseen | position.hands[seat]
    values = [value for value in range(1, TOP_VALUE + 1) if suits_of(outlook.unseen, value)]
    outcomes = [_outcome(rules, outlook, value) for value in values]
    wary, greedy = [], []
    for index, value in enumerate(values):
        copies, chance = size(suits_of(outlook.unseen, value)), odds[value] if is_dealt else 1.0
        risk = _risk(rules, outlook, outstanding, value)
        wary.append((_reply_value(rules, outlook, value, risk), index, copies, chance))
        greedy.append((_reply_value(rules, outlook, value, 0.0), index, copies, chance))
    return _mean_outcome(outcomes, wary, held), _mean_outcome(outcomes, greedy, held)


def _mean_outcome(
    outcomes: list[tuple[float, ...]], values: list[tuple[float, int, int, float]], held: int
) -> list[float]:
    """Over every hand of `held` cards, if the one with the highest reply value is played."""
    values.sort()
    expected = [0.0] * REPLY_FEATURES
    # ways[n] weighs the hands of n cards that hold no better reply than the present value.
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


def _total_left(outlook: Outlook, value: int) -> int:
    return outlook.total + value - (FIFTEEN if outlook.takes[value].cards else 0)


def _risk(rules: Rules, outlook: Outlook, outstanding: int, value: int) -> float:
    """The chance that playing this value gives an escoba away."""
    sweeper = FIFTEEN - _total_left(outlook, value)
    if rules.sweep_of_four or not 1 <= sweeper <= TOP_VALUE:
        return 0.0
    return min(1.0, 2.5 * size(suits_of(outstanding, sweeper)) / size(outstanding))


def _reply_value(rules: Rules, outlook: Outlook, value: int, risk: float) -> float:
    take = outlook.takes[value]
    if take.cards:
        return gain(rules, outlook.table, value, take) - risk
    return -WORTH[4 * value - 1] / 2 - risk - rules.penalty - 2 * rules.hand_must_capture


def _outcome(rules: Rules, outlook: Outlook, value: int) -> tuple[float, ...]:
    """What the next seat gets by playing this value, and what the seat after it can then get."""
    take, suits = outlook.takes[value], suits_of(outlook.unseen, value)
    took = 1.0 if take.cards else 0.0
    oro = took * (suits & 1) / size(suits)
    sweep, best_gain, capture, seven_of_oros = _follow_up(rules, outlook, value)
    return (
        took,
        2.0 * is_escoba(rules, outlook.table, take.cards),
        (size(take.cards) + took) / 2,
        size(take.cards & OROS) + oro,
        size(take.cards & SEVENS) + took * (value == 7),
        size(take.cards & SIXES) + took * (value == 6),
        2 * (size(take.cards & SEVEN_OF_OROS) + oro * (value == 7)),
        gain(rules, outlook.table, value, take),
        2 * sweep,
        2 * best_gain,
        capture,
        2 * seven_of_oros,
    )


def _follow_up(rules: Rules, outlook: Outlook, value: int) -> tuple[float, float, float, float]:
    """The follower's chance of an escoba, its best gain, and its chances of any and of the 7o."""
    gone, holds = outlook.takes[value].cards, outlook.follower
    best_gain = capture = seven_of_oros = 0.0
    for cards, total, worth in outlook.groups:
        if cards & gone:
            continue
        for laid in range(1 if gone else 2):
            needed = FIFTEEN - total - laid * value
            if needed > 0 and holds[needed]:
                richer = WORTH[4 * needed - 1] + laid * WORTH[4 * value - 1]
                best_gain = max(best_gain, holds[needed] * (worth + richer))
                capture = max(capture, holds[needed])
                if cards & SEVEN_OF_OROS or (needed == 7 and outlook.follower_has_7o):
                    seven_of_oros = max(seven_of_oros, holds[needed])
    sweeper = FIFTEEN - _total_left(outlook, value)
    left = size(outlook.table ^ gone) + (gone == 0)
    can_sweep = 0 < sweeper < FIFTEEN and (left == 4 or not rules.sweep_of_four)
    return holds[sweeper] if can_sweep else 0.0, best_gain, capture, seven_of_oros
