"""Sets of cards held as bits, quick enough to search and to train on.

A card is the bit `4 * (value - 1) + suit`, so every deck is the lowest bits. The modules that
`training/compiled.py` lists, this among them, must use only what numba supports.
"""

TOP_VALUE = 12
ALL_SUITS = 0xF
# Each binary digit of a value, with the cards that have it.
VALUE_DIGITS = tuple(
    (digit, sum(ALL_SUITS << 4 * below for below in range(TOP_VALUE) if below + 1 & digit))
    for digit in (1, 2, 4, 8)
)

# Roughly what each card is worth, in points. It orders the plays, and the network does the rest.
WORTH = tuple(
    0.08 + 0.12 * (suit == 0) + {7: 0.25 + (suit == 0), 6: 0.08, 1: 0.04}.get(value, 0)
    for value in range(1, TOP_VALUE + 1)
    for suit in range(4)
)
RICHEST_FIRST = tuple(sorted(range(len(WORTH)), key=lambda card: -WORTH[card]))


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
