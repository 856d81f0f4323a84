"""Following every card through the draws, moves and shuffles that the whole table sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domain.cards import Card, number
from domain.events import CardsDealtSeen, Fact
from domain.games.dedo_cagado.moves import (
    CardDrawnSeen,
    CardMoved,
    HandShuffledSeen,
    PairDiscarded,
    PairLaidDown,
)

ACE = 1
# A person may keep a pair, so a card that was not discarded is never proved to be an ace.
LIKELIEST_PAIRING = 0.9


@dataclass
class Back:
    """A card as it lies in a hand. `suspicion` is in proportion to its chance of being an ace."""

    card: Card | None = None
    suspicion: float = 1.0


class Tracker:
    def __init__(self, aces: int, history: Sequence[Fact]) -> None:
        self.hands: list[list[Back]] = []
        self._aces = aces
        for fact in history:
            self._follow(fact)

    def ace_chance(self, back: Back) -> float:
        if back.card:
            return float(number(back.card) == ACE)
        return min(1.0, back.suspicion)

    def _follow(self, fact: Fact) -> None:
        match fact:
            case CardsDealtSeen(hands=hands, hand_sizes=sizes):
                self.hands = [
                    [Back(card) for card in hand or [None] * size]
                    for hand, size in zip(hands, sizes, strict=True)
                ]
            case CardDrawnSeen():
                self._draw(fact)
            case PairDiscarded() | PairLaidDown():
                for position in reversed(fact.positions):
                    del self.hands[fact.seat][position]
                self._aces -= sum(number(card) == ACE for card in fact.cards)
            case CardMoved(seat=seat, origin=origin, to=to):
                self.hands[seat].insert(to, self.hands[seat].pop(origin))
            case HandShuffledSeen(seat=seat, hand=None):
                hand = self.hands[seat]
                suspicion = sum(map(self.ace_chance, hand)) / len(hand)
                self.hands[seat] = [Back(None, suspicion) for _ in hand]
            case HandShuffledSeen(seat=seat, hand=tuple() as cards):
                self.hands[seat] = [Back(card) for card in cards]
        self._share_out_the_aces()

    def _draw(self, fact: CardDrawnSeen) -> None:
        back, hand = self.hands[fact.source].pop(fact.position), self.hands[fact.seat]
        back.card = fact.card or back.card
        # If it makes a pair it is about to leave, so this tells only when it has made none.
        others = sum(map(len, self.hands)) - self._aces
        back.suspicion /= 1 - min(LIKELIEST_PAIRING, len(hand) / max(1, others))
        hand.append(back)

    def _share_out_the_aces(self) -> None:
        backs = [back for hand in self.hands for back in hand]
        unknown = [back for back in backs if not back.card]
        unplaced = self._aces - count_aces(back.card for back in backs if back.card)
        total = sum(back.suspicion for back in unknown)
        for back in unknown:
            back.suspicion = unplaced * (back.suspicion / total if total else 1 / len(unknown))


def count_aces(cards: Iterable[Card]) -> int:
    return sum(number(card) == ACE for card in cards)
