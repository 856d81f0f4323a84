"""Finding the table cards that make fifteen with a card from the hand."""

from collections.abc import Iterable, Iterator

from domain.cards import DECKS, Card, Cards, in_order, number

FIFTEEN = 15
MOST_CAPTURES_LISTED = 200

VALUES = {
    size: {card: number(card) - 2 * (size == 40 and number(card) >= 10) for card in cards}
    for size, cards in DECKS.items()
}


def total(cards: Iterable[Card], deck: int) -> int:
    return sum(VALUES[deck][card] for card in cards)


def can_capture(card: Card, table: Cards, deck: int) -> bool:
    return next(captures(card, table, deck), None) is not None


def captures(card: Card, table: Cards, deck: int) -> Iterator[Cards]:
    """Every set that `card` can take, in the standard order of cards.

    A crowded table has millions of subsets, so the search steps only onto cards from which the
    sum can still be finished: its work is in proportion to the captures that are asked for.
    """
    cards = in_order(table)
    values = [VALUES[deck][each] for each in cards]
    # Bit n of reachable[i] is set if some of cards[i:] total n.
    reachable = [1] * (len(cards) + 1)
    for i in reversed(range(len(cards))):
        reachable[i] = (reachable[i + 1] | reachable[i + 1] << values[i]) % (1 << FIFTEEN)

    def finish(start: int, missing: int, taken: Cards) -> Iterator[Cards]:
        if not missing:
            yield taken
        for i in range(start, len(cards) if missing else 0):
            left = missing - values[i]
            if left >= 0 and reachable[i + 1] >> left & 1:
                yield from finish(i + 1, left, (*taken, cards[i]))

    return finish(0, FIFTEEN - VALUES[deck][card], ())
