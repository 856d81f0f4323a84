"""The count at the end of a round again, on `bits`."""

from worker.bots.escoba.bits import ALL_SUITS, size, suits_of
from worker.bots.escoba.position import NOBODY, Position, Rules

OROS = 0x111111111111
ACES, SIXES, SEVENS = 0xF, 0xF << 20, 0xF << 24
SEVEN_OF_OROS = SEVENS & OROS

# Each value with what it counts in the setenta, the best first.
PRIMES = ((7, 21), (6, 18), (1, 16), (5, 15), (4, 14), (3, 13), (2, 12))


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
