"""The rules again, on sets of cards held as bits, quick enough to search and to train on.

A card is the bit `4 * (value - 1) + suit`, so every deck is the lowest bits. Training compiles
this module, `opponent_model`, `inference`, `replies` and `features`, which must use only what
numba supports.
"""

from typing import NamedTuple

from domain.games.escoba.fifteen import FIFTEEN

TOP_VALUE = 12
OROS = 0x111111111111
ACES, SIXES, SEVENS = 0xF, 0xF << 20, 0xF << 24
SEVEN_OF_OROS = SEVENS & OROS
ALL_SUITS = 0xF
NOBODY = -1
# Each binary digit of a value, with the cards that have it.
VALUE_DIGITS = tuple(
    (digit, sum(ALL_SUITS << 4 * below for below in range(TOP_VALUE) if below + 1 & digit))
    for digit in (1, 2, 4, 8)
)

# Each value with what it counts in the setenta, the best first.
PRIMES = ((7, 21), (6, 18), (1, 16), (5, 15), (4, 14), (3, 13), (2, 12))

# Roughly what each card is worth, in points. It orders the plays, and the network does the rest.
WORTH = tuple(
    0.08 + 0.12 * (suit == 0) + {7: 0.25 + (suit == 0), 6: 0.08, 1: 0.04}.get(value, 0)
    for value in range(1, TOP_VALUE + 1)
    for suit in range(4)
)
RICHEST_FIRST = tuple(sorted(range(len(WORTH)), key=lambda card: -WORTH[card]))


class Rules(NamedTuple):
    seats: int
    sides: int
    deck: int
    card_must_capture: bool
    hand_must_capture: bool
    penalty: int
    sweep_of_four: bool
    setenta: bool
    fournier: bool


class Position(NamedTuple):
    hands: list[int]
    # By side. `points` are this round's escobas, less its penalties.
    piles: list[int]
    points: list[int]
    table: int
    stock_size: int
    due: int
    # The seat that plays first after each deal, and the side that captured last.
    first: int
    last_capturer: int


class Group(NamedTuple):
    """Table cards that some card could take together."""

    cards: int
    total: int
    worth: float


class Play(NamedTuple):
    card: int
    take: int
    points: int


def size(cards: int) -> int:
    return cards.bit_count()


def members(cards: int) -> list[int]:
    return [card for card in RICHEST_FIRST if cards >> card & 1]


def value_of(card: int) -> int:
    return card // 4 + 1


def suits_of(cards: int, value: int) -> int:
    """The suits in which these cards have that value, as four bits with oros the lowest."""
    return cards >> 4 * (value - 1) & ALL_SUITS


def total_of(cards: int) -> int:
    total = 0
    for value, of_value in VALUE_DIGITS:
        total += value * (cards & of_value).bit_count()
    return total


def worth_of(cards: int) -> float:
    worth = 0.0
    while cards:
        worth += WORTH[(cards ^ cards - 1).bit_count() - 1]
        cards &= cards - 1
    return worth


def unseen_by(rules: Rules, position: Position, seat: int) -> int:
    seen = position.hands[seat] | position.table
    for pile in position.piles:
        seen |= pile
    return (1 << rules.deck) - 1 & ~seen


def face_down(rules: Rules, position: Position) -> int:
    """The cards in the stock and in every hand."""
    return unseen_by(rules, position, 0) | position.hands[0]


def groups_on(table: int, most: int) -> list[Group]:
    """The empty group, and up to `most` for each total: those with the richest cards."""
    groups, found = [Group(0, 0, 0.0)], [0] * FIFTEEN
    for card in members(table):
        for index in range(len(groups)):
            cards, total, worth = groups[index]
            total += value_of(card)
            if total < FIFTEEN and found[total] < most:
                found[total] += 1
                groups.append(Group(cards | 1 << card, total, worth + WORTH[card]))
    return groups


def is_escoba(rules: Rules, table: int, take: int) -> bool:
    return take != 0 and take == table and (not rules.sweep_of_four or size(take) == 4)


def plays_in(rules: Rules, position: Position, most: int) -> list[Play]:
    return plays_of(rules, position.hands[position.due], position.table, most)


def plays_of(rules: Rules, cards: int, table: int, most: int) -> list[Play]:
    """The legal plays, with up to `most` captures for each card."""
    hand, groups = members(cards), groups_on(table, most)
    plays, able = [], 0
    for card in hand:
        for group in groups:
            if group.total + value_of(card) == FIFTEEN:
                able |= 1 << card
                escoba = is_escoba(rules, table, group.cards)
                plays.append(Play(card, group.cards, int(escoba)))
    for card in hand:
        if not (
            (able and rules.hand_must_capture) or (able >> card & 1 and rules.card_must_capture)
        ):
            plays.append(Play(card, 0, -rules.penalty if able else 0))
    return plays


def after(rules: Rules, position: Position, play: Play) -> Position:
    """The position that a play leaves, before any more cards are dealt."""
    hands, piles, points = position.hands.copy(), position.piles.copy(), position.points.copy()
    side, card = position.due % rules.sides, 1 << play.card
    hands[position.due] ^= card
    points[side] += play.points
    if play.take:
        piles[side] |= card | play.take
        table, last_capturer = position.table ^ play.take, side
    else:
        table, last_capturer = position.table | card, position.last_capturer
    due = position.first
    for places in range(rules.seats, 0, -1):
        if hands[(position.due + places) % rules.seats]:
            due = (position.due + places) % rules.seats
    return Position(
        hands, piles, points, table, position.stock_size, due, position.first, last_capturer
    )


def primes(pile: int) -> int:
    """The setenta, as far as the pile has the suits for it."""
    count = suits = 0
    for value, prime in PRIMES:
        fresh = suits_of(pile, value) & ~suits
        if fresh:
            count += prime * size(fresh)
            suits |= fresh
            if suits == ALL_SUITS:
                return count
    return count + 10 * size(suits_in(pile) & ~suits)


def suits_in(pile: int) -> int:
    suits = 0
    while pile and suits != ALL_SUITS:
        suits |= pile & ALL_SUITS
        pile >>= 4
    return suits


def contested(rules: Rules, pile: int) -> tuple[int, int, int, int]:
    """The four counts for which the most scores a point."""
    prime = primes(pile) * (suits_in(pile) == ALL_SUITS) if rules.setenta else size(pile & SEVENS)
    return size(pile), size(pile & OROS), size(pile & SEVEN_OF_OROS), prime


def final_points(rules: Rules, position: Position) -> list[list[int]]:
    """By side, the points for each of the four contests, and then all its other points."""
    piles = position.piles.copy()
    if position.last_capturer != NOBODY:
        piles[position.last_capturer] |= position.table
    counts = [contested(rules, pile) for pile in piles]
    points = [[1, 1, 1, 1, other] for other in position.points]
    for side in range(rules.sides):
        for rival in range(rules.sides):
            for contest in range(4):
                if rival != side and counts[rival][contest] >= counts[side][contest]:
                    points[side][contest] = 0
        if rules.fournier:
            _, oros, _, sevens = counts[side]
            rout = rules.sides == 2 and counts[1 - side][0] < 10
            points[side][4] += (oros == rules.deck // 4) + (sevens == 4) + 2 * rout
    return points
