"""The state of a round of Escoba, and how each event changes it."""

from dataclasses import dataclass

from pydantic import Field

from domain.cards import Card, Cards, Hands, without
from domain.events import CardsDealt, Event
from domain.frozen import replace
from domain.game import State
from domain.games.escoba import moves
from domain.games.escoba.options import EscobaOptions
from domain.match import Match, put
from domain.model import added


@dataclass(frozen=True)
class Round:
    hands: Hands = ()
    table: Cards = ()
    stock: Cards = ()
    due: int = 0
    # By side.
    captured: Hands = ()
    escobas: tuple[int, ...] = ()
    # By seat.
    missed: tuple[int, ...] = ()
    last_capturer: int | None = None
    continuing: tuple[int, ...] = ()
    opening: Cards = ()


EscobaMatch = Match[EscobaOptions, Round]


class EscobaState(State):
    table: Cards
    opening: Cards = added(
        (), "The cards of the dealer's opening escoba, until more are dealt. Left out with none."
    )
    stock_size: int
    captured: Hands = Field(description="The cards that each side has taken this round.")
    escobas: tuple[int, ...] = Field(description="By side, this round.")
    last_capturer: int | None
    missed: int = Field(description="The viewer's own missed captures this round.")
    continuing: tuple[int, ...] = Field(description="The seats that have said continue.")
    unlisted_captures: Cards = Field(
        description="The viewer's cards that have more captures than the 200 listed in `legal`."
    )


def apply(match: EscobaMatch, event: Event) -> Round:
    now = match.round
    match event:
        case CardsDealt(hands=hands, face_up=table, stock=stock):
            return Round(
                hands,
                table,
                stock,
                due=match.right_of(match.dealer),
                captured=((),) * match.sides,
                escobas=(0,) * match.sides,
                missed=(0,) * match.seats,
            )
        case moves.CardLaid(seat=seat, card=card, missed=missed):
            misses = put(now.missed, seat, now.missed[seat] + missed)
            return replace(_played(match, seat, card), table=(*now.table, card), missed=misses)
        case moves.CardsCaptured(seat=seat, card=card, take=take):
            return _taken(match, _played(match, seat, card), seat, (card, *take))
        case moves.OpeningTaken(seat=seat, cards=cards):
            return replace(_taken(match, now, seat, cards), opening=cards)
        case moves.TableCleared(seat=seat, cards=cards):
            return _taken(match, now, seat, cards)
        case moves.EscobaMade(seat=seat):
            side = match.side(seat)
            return replace(now, escobas=put(now.escobas, side, now.escobas[side] + 1))
        case moves.HandsRefilled(hands=hands):
            stock = now.stock[sum(map(len, hands)) :]
            due = match.right_of(match.dealer)
            return replace(now, hands=hands, stock=stock, due=due, opening=())
        case moves.Continued(seat=seat):
            return replace(now, continuing=(*now.continuing, seat))
        case moves.Stopped():
            return now
    raise ValueError(f"{event.type} is not an event of Escoba")


def _played(match: EscobaMatch, seat: int, card: Card) -> Round:
    hands = put(match.round.hands, seat, without(match.round.hands[seat], card))
    holders = (later for later in match.playing_order(match.after(seat)) if hands[later])
    return replace(match.round, hands=hands, due=next(holders, seat))


def _taken(match: EscobaMatch, now: Round, seat: int, cards: Cards) -> Round:
    side = match.side(seat)
    captured = put(now.captured, side, now.captured[side] + cards)
    return replace(now, table=without(now.table, *cards), captured=captured, last_capturer=seat)
