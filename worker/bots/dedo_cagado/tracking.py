"""Following every card through the draws, moves and shuffles that the whole table sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domain.cards import Card, number
from domain.events import CardsDealtSeen, Fact
from domain.games.dedo_cagado import moves

ACE = 1
# A person may keep a pair, so a card that was not discarded is never proved to be an ace.
LIKELIEST_PAIRING = 0.9


@dataclass
class TrackedCard:
    """A card in a hand. `ace_odds` is proportional to its chance of being an ace."""

    card: Card | None = None
    ace_odds: float = 1.0


class Tracker:
    def __init__(self, aces: int, history: Sequence[Fact]) -> None:
        self.hands: list[list[TrackedCard]] = []
        self._aces = aces
        for fact in history:
            self._follow(fact)

    def ace_chance(self, held: TrackedCard) -> float:
        if held.card:
            return float(number(held.card) == ACE)
        return min(1.0, held.ace_odds)

    def _follow(self, fact: Fact) -> None:
        match fact:
            case CardsDealtSeen(hands=hands, hand_sizes=sizes):
                self.hands = [
                    [TrackedCard(card) for card in hand or [None] * size]
                    for hand, size in zip(hands, sizes, strict=True)
                ]
            case moves.CardDrawnSeen():
                self._draw(fact)
            case moves.PairDiscarded() | moves.PairLaidDown():
                for position in reversed(fact.positions):
                    del self.hands[fact.seat][position]
                self._aces -= sum(number(card) == ACE for card in fact.cards)
            case moves.CardMoved(seat=seat, origin=origin, to=to):
                self.hands[seat].insert(to, self.hands[seat].pop(origin))
            case moves.HandShuffledSeen(seat=seat, hand=None):
                hand = self.hands[seat]
                ace_odds = sum(map(self.ace_chance, hand)) / len(hand)
                self.hands[seat] = [TrackedCard(None, ace_odds) for _ in hand]
            case moves.HandShuffledSeen(seat=seat, hand=tuple() as cards):
                self.hands[seat] = [TrackedCard(card) for card in cards]
        self._normalise_ace_odds()

    def _draw(self, fact: moves.CardDrawnSeen) -> None:
        held, hand = self.hands[fact.source].pop(fact.position), self.hands[fact.seat]
        held.card = fact.card or held.card
        # A card that makes no pair is likelier to be an ace. One that does is discarded anyway.
        others = sum(map(len, self.hands)) - self._aces
        held.ace_odds /= 1 - min(LIKELIEST_PAIRING, len(hand) / max(1, others))
        hand.append(held)

    def _normalise_ace_odds(self) -> None:
        tracked = [held for hand in self.hands for held in hand]
        unknown = [held for held in tracked if not held.card]
        unplaced = self._aces - count_aces(held.card for held in tracked if held.card)
        total = sum(held.ace_odds for held in unknown)
        for held in unknown:
            held.ace_odds = unplaced * (held.ace_odds / total if total else 1 / len(unknown))


def count_aces(cards: Iterable[Card]) -> int:
    return sum(number(card) == ACE for card in cards)
