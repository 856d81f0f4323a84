"""Checking what La Escoba's players say of the round."""

from collections.abc import Callable

from domain.cards import Cards, in_order
from domain.claims import Claim, Said
from domain.events import CardsDealt
from domain.games.escoba.moves import EscobaMade, HandsRefilled, PlayOrTake
from domain.games.escoba.round import EscobaMatch
from domain.games.escoba.scoring import oros, setenta, sevens
from domain.language import Refusal, Rule


class Instead(Rule):
    TABLE_NOT_EMPTY = (
        "It is no escoba: the table still has {cards:cards}",
        "No es escoba: en la mesa queda {cards:cards}",
    )
    NO_ESCOBA = "That move was no escoba", "Esa jugada no fue escoba"
    NO_DEAL = "No cards are dealt now", "Ahora no se reparte"
    NOTHING_LEFT = "Nobody has taken what is left", "Nadie se ha llevado lo que queda"
    LEFT = (
        "{seat:Seat}, the last to capture, takes what is left",
        "{seat:Seat}, que recogió en último lugar, se lleva lo que queda",
    )
    COUNTS = "The counts by side are {counts:list}", "Las cuentas por bando son {counts:list}"


def _escoba(said: Said[EscobaMatch]) -> Refusal | None:
    if any(isinstance(each, EscobaMade) and said.seat in (None, each.seat) for each in said.events):
        return None
    now = said.match.round
    has_just_captured = said.seat == now.last_capturer and hasattr(said.events[0], "take")
    if now.table and has_just_captured:
        return Instead.TABLE_NOT_EMPTY(cards=now.table)
    return Instead.NO_ESCOBA()


def _taking_all(match: EscobaMatch, play: PlayOrTake) -> PlayOrTake:
    return play.model_copy(update={"take": in_order(match.round.table)})


def _leftovers(said: Said[EscobaMatch]) -> Refusal | None:
    taker = said.match.round.last_capturer
    if not said.match.over or taker is None:
        return Instead.NOTHING_LEFT()
    return None if said.seat in (None, taker) else Instead.LEFT(seat=taker)


def _deal(said: Said[EscobaMatch]) -> Refusal | None:
    is_dealt = any(isinstance(each, CardsDealt | HandsRefilled) for each in said.last_events)
    return None if is_dealt else Instead.NO_DEAL()


def _count(counts_of: Callable[[EscobaMatch], tuple[int, ...]]) -> Claim:
    def check(said: Said[EscobaMatch]) -> Refusal | None:
        counts = counts_of(said.match)
        theirs = counts if said.seat is None else (counts[said.match.side(said.seat)],)
        return None if said.fields["count"] in theirs else Instead.COUNTS(counts=counts)

    return Claim(check)


def _of_piles(count: Callable[[Cards], int]) -> Claim:
    return _count(lambda match: tuple(map(count, match.round.captured)))


def _held_or_captured(said: Said[EscobaMatch]) -> Cards:
    now, seat = said.match.round, said.seat
    return () if seat is None else now.hands[seat] + now.captured[said.match.side(seat)]


ESCOBA, SWEEP = Claim(_escoba), Claim(_escoba, completes=_taking_all)
DEAL, LEFTOVERS, HAS = Claim(_deal), Claim(_leftovers), Claim(pile=_held_or_captured)
CARDS, OROS, SEVENS, SETENTA = map(_of_piles, (len, oros, sevens, setenta))
ESCOBAS = _count(lambda match: match.round.escobas)
