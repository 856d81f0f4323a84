"""The state of a round of Brisca, and how each event changes it."""

from dataclasses import dataclass

from pydantic import Field

from domain.cards import Card, Cards, Hands, suit, without
from domain.events import CardPlayed, CardsDealt, Event, SeatCard
from domain.frozen import replace
from domain.game import State
from domain.games.brisca.moves import StockDrawn, TrickTaken, TrumpExchanged
from domain.games.brisca.options import BriscaOptions
from domain.match import Match, put


@dataclass(frozen=True)
class Round:
    hands: Hands = ()
    # In drawing order. The turned card is the last, until it is drawn.
    stock: Cards = ()
    trump: Card = ""
    due: int = 0
    trick: tuple[SeatCard, ...] = ()
    last_trick: tuple[SeatCard, ...] = ()
    played: Cards = ()
    # The seat that took each finished trick.
    takers: tuple[int, ...] = ()
    points: tuple[int, ...] = ()
    # Cards that were taken from under the stock in everyone's sight, and are still held.
    exposed: tuple[SeatCard, ...] = ()

    @property
    def trumps(self) -> str:
        return suit(self.trump)


BriscaMatch = Match[BriscaOptions, Round]


class BriscaState(State):
    trump: Card | None = Field(description="The turned card, still named once it is drawn.")
    stock_size: int = Field(description="Cards left to draw, counting the turned card.")
    trick: tuple[SeatCard, ...]
    last_trick: tuple[SeatCard, ...]
    played: Cards = Field(description="The cards of this round's finished tricks.")
    takers: tuple[int, ...] = Field(description="The seat that took each finished trick.")
    points: tuple[int, ...] = Field(description="Card points by side.")
    exposed: tuple[SeatCard, ...] = Field(description="Turned cards that are now in a hand.")


def apply(match: BriscaMatch, event: Event) -> Round:
    now = match.round
    match event:
        case CardPlayed(seat=seat, card=card):
            return replace(
                now,
                hands=put(now.hands, seat, without(now.hands[seat], card)),
                trick=(*now.trick, SeatCard(seat=seat, card=card)),
                due=match.after(seat),
                exposed=_exposed_without(now, card),
            )
        case TrickTaken(seat=seat, points=points):
            side = match.side(seat)
            return replace(
                now,
                trick=(),
                last_trick=now.trick,
                played=(*now.played, *[play.card for play in now.trick]),
                takers=(*now.takers, seat),
                points=put(now.points, side, now.points[side] + points),
                due=seat,
            )
        case StockDrawn(cards=cards, turned_to=seat):
            turned = () if seat is None else (SeatCard(seat=seat, card=now.trump),)
            return replace(
                now,
                hands=tuple([(*hand, card) for hand, card in zip(now.hands, cards, strict=True)]),
                stock=now.stock[len(cards) :],
                exposed=now.exposed + turned,
            )
        case TrumpExchanged(seat=seat, card=card, taken=taken):
            return replace(
                now,
                hands=put(now.hands, seat, (*without(now.hands[seat], card), taken)),
                stock=(*now.stock[:-1], card),
                trump=card,
                exposed=(*_exposed_without(now, card), SeatCard(seat=seat, card=taken)),
            )
        case CardsDealt(hands=hands, face_up=(trump,), stock=stock):
            leader = match.right_of(match.dealer)
            return Round(hands, (*stock, trump), trump, due=leader, points=(0,) * match.sides)
    raise ValueError(f"{event.type} is not an event of Brisca")


def _exposed_without(now: Round, card: Card) -> tuple[SeatCard, ...]:
    return tuple([held for held in now.exposed if held.card != card])
