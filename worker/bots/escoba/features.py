"""The position after a play, as the numbers that the network reads.

Of the other hands only their sizes are used, so training sees no more than a seat does.
"""

from math import sqrt

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.bits import TOP_VALUE, size, suits_of, total_of
from worker.bots.escoba.inference import MOST_CAPTURES, gain, richest_takes
from worker.bots.escoba.plays import groups_on
from worker.bots.escoba.position import NOBODY, Position, Rules, unseen_by
from worker.bots.escoba.replies import Outlook, cards_to_play, chances_to_hold, expected_replies
from worker.bots.escoba.scoring import ACES, OROS, SEVEN_OF_OROS, SEVENS, SIXES, primes

FEATURES = 150


def features(rules: Rules, position: Position, seat: int, odds: list[list[float]]) -> list[float]:
    """The network's inputs for the position that `seat` has just left."""
    hand, table, unseen = position.hands[seat], position.table, unseen_by(rules, position, seat)
    follower = (position.due + 1) % rules.seats
    groups = groups_on(table, MOST_CAPTURES)
    outlook = Outlook(
        table,
        total_of(table),
        groups,
        richest_takes(groups),
        unseen,
        chances_to_hold(rules, position, seat, follower, odds[follower]),
        follower == seat and hand & SEVEN_OF_OROS != 0,
    )
    row, greedy_reply = expected_replies(rules, position, seat, outlook, odds[position.due])
    _add_rules(row, rules)
    _add_turn(row, rules, position, seat)
    _add_values(row, rules, outlook, hand)
    for cards in (hand, table):
        _add_kinds(row, cards)
    for kind in ((1 << rules.deck) - 1, OROS, SEVENS, SIXES, ACES, SEVEN_OF_OROS):
        _add_majority(row, rules, position, seat, kind, kind & (hand | table | unseen))
    _add_setenta(row, rules, position, seat, unseen)
    return row + greedy_reply


def _add_rules(row: list[float], rules: Rules) -> None:
    row.append(rules.seats > 2)
    row.append((rules.seats - 2) / 4)
    row.append(1 - 2 / rules.sides)
    row.append((rules.deck - 40) / 8)
    row.append(rules.card_must_capture)
    row.append(rules.hand_must_capture or rules.penalty > 0)
    row.append(rules.sweep_of_four)
    row.append(rules.setenta)
    row.append(rules.fournier)


def _add_turn(row: list[float], rules: Rules, position: Position, seat: int) -> None:
    side, is_last_deal = seat % rules.sides, position.stock_size == 0
    closer = (position.first - 1) % rules.seats
    for held in range(3):
        row.append(size(position.hands[seat]) == held)
        row.append(cards_to_play(rules, position, position.due) == held + 1)
    row.append(position.stock_size / 30)
    row.append(is_last_deal)
    row.append(0 < position.stock_size <= 3 * rules.seats)
    row.append((seat - position.first) % rules.seats / (rules.seats - 1))
    row.append(closer % rules.sides == side)
    row.append(position.due % rules.sides == side)
    row.append(is_last_deal and position.last_capturer == side)
    row.append(position.last_capturer == NOBODY)


def _add_values(row: list[float], rules: Rules, outlook: Outlook, hand: int) -> None:
    best = pairs = 0.0
    spread = 4 / (size(outlook.unseen) + 4)
    for value in range(1, TOP_VALUE + 1):
        held = suits_of(hand, value)
        row.append(size(held))
        row.append(size(suits_of(outlook.table, value)))
        row.append(size(suits_of(outlook.unseen, value)) * spread)
        if held:
            best = max(best, gain(rules, outlook.table, value, outlook.takes[value]))
            pairs += suits_of(hand, FIFTEEN - value) != 0
    row.append(best)
    row.append(pairs / 2)
    row.append(min(outlook.total, 60) / 20)
    row.append(outlook.total == 0)
    row.append(0 < outlook.total < FIFTEEN - rules.deck // 4)
    row.append(outlook.total >= FIFTEEN)


def _add_kinds(row: list[float], cards: int) -> None:
    row.append(min(size(cards), 12) / 3)
    row.append(min(size(cards & OROS), 4))
    row.append(size(cards & SEVEN_OF_OROS))
    row.append(size(cards & OROS & (ACES | SIXES)))
    row.append(min(size(cards & OROS & -1 << 28), 2))


def _add_majority(
    row: list[float], rules: Rules, position: Position, seat: int, kind: int, live: int
) -> None:
    """How the side stands against its best rival for the most cards of one kind."""
    ours, theirs = size(position.piles[seat % rules.sides] & kind), 0
    for side, pile in enumerate(position.piles):
        if side != seat % rules.sides:
            theirs = max(theirs, size(pile & kind))
    lead, left = ours - theirs, size(live)
    whole = ours + theirs + left + 1
    standing = max(-2.0, min(2.0, lead / sqrt(2 * left + 0.25)))
    row.append(standing)
    row.append(max(0.0, 1 - abs(standing) / 1.5) if left else 0.0)
    row.append((lead > left) - (-lead > left))
    row.append((lead >= left) - (-lead >= left))
    row.append(2 * lead / whole)
    row.append(left / whole)
    row.append(2 * ours / whole)


def _add_setenta(
    row: list[float], rules: Rules, position: Position, seat: int, unseen: int
) -> None:
    """The lead in the setenta as it stands, and if either side took various cards."""
    hand, table = position.hands[seat], position.table
    ours, theirs, their_count = position.piles[seat % rules.sides], 0, 0
    for side, pile in enumerate(position.piles):
        if side != seat % rules.sides and primes(pile) > their_count:
            theirs, their_count = pile, primes(pile)
    # A suit that is lacking now will most likely be filled by some poor card.
    floor = 0xF << 4
    ours, theirs, live = ours | floor, theirs | floor, hand | table | unseen
    our_count, their_count = primes(ours), primes(theirs)
    for lead in (
        our_count - their_count,
        primes(ours | hand) - their_count,
        primes(ours | table) - their_count,
        our_count - primes(theirs | table),
        primes(ours | live) - their_count,
        our_count - primes(theirs | live),
        primes(ours | hand | table) - primes(theirs | unseen),
        primes(ours | live & ~SEVENS) - primes(theirs | live & ~SEVENS),
        primes(ours | live) - primes(theirs | live),
    ):
        row.append(lead / (abs(lead) + 4) if rules.setenta else 0.0)
