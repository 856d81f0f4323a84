"""The state of a game of Dedo Cagado, and how each event changes it."""

from dataclasses import dataclass

from pydantic import Field

from domain.cards import Card, Cards, Hands, without
from domain.events import CardsDealt, Event
from domain.frozen import replace
from domain.game import State
from domain.games.dedo_cagado import moves
from domain.games.dedo_cagado.options import DedoCagadoOptions
from domain.match import Match, put


@dataclass(frozen=True)
class Round:
    hands: Hands = ()
    due: int = 0
    discarded: Cards = ()
    safe: tuple[int, ...] = ()
    # By seat: moves and shuffles since the last draw, and shuffles in the whole game.
    reorderings: tuple[int, ...] = ()
    shuffles: tuple[int, ...] = ()
    odd_card: Card | None = None


DedoMatch = Match[DedoCagadoOptions, Round]


class DedoCagadoState(State):
    source: int | None = Field(description="The seat from which the next card is to be drawn.")
    discarded: Cards = Field(description="The pairs laid down so far, in order.")
    safe: tuple[int, ...] = Field(description="The seats with no cards, in the order they left.")
    reorderings_left: tuple[int, ...] = Field(
        description="By seat, the moves and shuffles still allowed before the next draw."
    )
    odd_card: Card | None = Field(description="The loser's last card, once the game is over.")


def apply(match: DedoMatch, event: Event) -> Round:
    now = match.round
    match event:
        case CardsDealt(hands=hands):
            zeros = (0,) * match.seats
            return Round(hands, due=match.dealer, reorderings=zeros, shuffles=zeros)
        case moves.CardDrawn(seat=seat, source=source, card=card):
            hands = put(now.hands, source, without(now.hands[source], card))
            hands = put(hands, seat, (*hands[seat], card))
            return replace(now, hands=hands, reorderings=(0,) * match.seats)
        case (
            moves.PairDiscarded(seat=seat, cards=cards) | moves.PairLaidDown(seat=seat, cards=cards)
        ):
            hands = put(now.hands, seat, without(now.hands[seat], *cards))
            return replace(now, hands=hands, discarded=now.discarded + cards)
        case moves.CardMoved(seat=seat, origin=origin, to=to):
            hand = list(now.hands[seat])
            hand.insert(to, hand.pop(origin))
            return _reordered(now, seat, tuple(hand))
        case moves.HandShuffled(seat=seat, hand=order):
            shuffles = put(now.shuffles, seat, now.shuffles[seat] + 1)
            return replace(_reordered(now, seat, order), shuffles=shuffles)
        case moves.SeatSafe(seat=seat):
            return replace(now, safe=(*now.safe, seat))
        case moves.TurnPassed(seat=seat):
            return replace(now, due=seat)
        case moves.OddCardShown(card=card):
            return replace(now, odd_card=card)
    raise ValueError(f"{event.type} is not an event of Dedo Cagado")


def _reordered(now: Round, seat: int, hand: Cards) -> Round:
    reorderings = put(now.reorderings, seat, now.reorderings[seat] + 1)
    return replace(now, hands=put(now.hands, seat, hand), reorderings=reorderings)
