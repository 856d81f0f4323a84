"""What Brisca's cards are worth, and which of them takes a trick."""

from collections.abc import Iterable, Sequence

from domain.cards import DECKS, Card, number, suit
from domain.events import SeatCard

_LOW_TO_HIGH = (2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 3, 1)
_POINTS = {1: 11, 3: 10, 12: 4, 11: 3, 10: 2}

RANK = {card: _LOW_TO_HIGH.index(number(card)) for card in DECKS[48]}
POINTS = {card: _POINTS.get(number(card), 0) for card in DECKS[48]}


def card_points(cards: Iterable[Card]) -> int:
    return sum(POINTS[card] for card in cards)


def beats(card: Card, best: Card, trumps: str) -> bool:
    if suit(card) == suit(best):
        return RANK[card] > RANK[best]
    return suit(card) == trumps


def winning(trick: Sequence[SeatCard], trumps: str) -> SeatCard:
    best = trick[0]
    for play in trick[1:]:
        if beats(play.card, best.card, trumps):
            best = play
    return best


def exchanges_for(turned: Card) -> Card | None:
    """The one card that may be given for the turned card: the 7 of trumps, or the 2."""
    seven, two = f"7{suit(turned)}", f"2{suit(turned)}"
    if turned == two:
        return None
    return seven if RANK[turned] > RANK[seven] else two
