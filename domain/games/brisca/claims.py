"""Checking what La Brisca's players say of the round."""

from domain.cards import Cards, without
from domain.claims import Claim, Said
from domain.games.brisca.round import BriscaMatch
from domain.games.brisca.tricks import card_points
from domain.language import Refusal, Rule
from domain.match import most


class Instead(Rule):
    NO_TRICK = "No trick has been finished", "Aún no ha terminado ninguna baza"
    TRICK = (
        "{seat:Seat} took the last trick, worth {points}",
        "{seat:Seat} ganó la última baza, que vale {points}",
    )
    CARD_POINTS = "The card points are {points:list}", "Los tantos son {points:list}"
    NO_DRAW = "There was no card to draw", "No había carta que robar"
    TRUMPS = "Trumps are {trumps:suit}", "Pintan {trumps:suit}"


def _trick(said: Said[BriscaMatch]) -> Refusal | None:
    now = said.match.round
    if not now.takers:
        return Instead.NO_TRICK()
    taker, points = now.takers[-1], card_points(play.card for play in now.last_trick)
    is_so = said.seat in (None, taker) and said.fields.get("points", points) == points
    return None if is_so else Instead.TRICK(seat=taker, points=points)


def _round(said: Said[BriscaMatch]) -> Refusal | None:
    points, winner = said.match.round.points, most(said.match.round.points)
    is_so = said.match.over and said.seat is not None and said.match.side(said.seat) == winner
    return None if is_so else Instead.CARD_POINTS(points=points)


def _won(said: Said[BriscaMatch]) -> Refusal | None:
    """`Ana gana` is said of a trick, and at the end of the round as well."""
    return _trick(said) and (_round(said) if said.match.over else _trick(said))


def _card_points(said: Said[BriscaMatch]) -> Refusal | None:
    points = said.match.round.points
    theirs = points if said.seat is None else (points[said.match.side(said.seat)],)
    return None if said.fields["points"] in theirs else Instead.CARD_POINTS(points=points)


def _draw(said: Said[BriscaMatch]) -> Refusal | None:
    now = said.match.round
    if not now.takers:
        return Instead.NO_TRICK()
    return None if now.stock or max(map(len, now.hands)) == 3 else Instead.NO_DRAW()


def _last_drawn(said: Said[BriscaMatch]) -> Cards:
    now = said.match.round
    if said.seat is None or not now.takers or len(hand := now.hands[said.seat]) < 3:
        return ()
    # A card taken in exchange lies after the one that was drawn.
    return without(hand, *[getattr(event, "taken", "") for event in said.events])[-1:]


def _trumps(said: Said[BriscaMatch]) -> Refusal | None:
    trumps = said.match.round.trumps
    return None if said.fields["suit"] == trumps else Instead.TRUMPS(trumps=trumps)


TRICK, ROUND, WON = Claim(_trick), Claim(_round), Claim(_won)
CARD_POINTS, TRUMPS = Claim(_card_points), Claim(_trumps)
DRAW = Claim(_draw, pile=_last_drawn)
