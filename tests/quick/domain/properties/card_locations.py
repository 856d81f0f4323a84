"""All that the suite must be told about a game: where its cards lie, and what it gives away."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

from domain.cards import DECKS, without
from domain.events import PointsScored
from domain.games.dedo_cagado.moves import OddCardShown, PairLaidDown
from domain.games.truco.moves import CardsShown, CountDeclared, FlorAnnounced


@dataclass(frozen=True)
class CardLocations:
    # Given a round, the cards that are in no hand.
    face_up: Callable
    face_down: Callable = lambda now: ()
    # Whether an event is one in which the rules reveal something about hidden cards.
    announces: Callable = lambda event: False


def _cards(*tricks):
    return [play.card for play in chain(*tricks)]


def _played(now):
    return _cards(now.trick, *(trick.plays for trick in now.tricks))


CARD_LOCATIONS = {
    "dedo_cagado": CardLocations(
        face_up=lambda now: now.discarded,
        announces=lambda event: isinstance(event, PairLaidDown | OddCardShown),
    ),
    "truco": CardLocations(
        face_up=lambda now: [card for each in (*now.earlier_duels, now) for card in _played(each)],
        face_down=lambda now: without(DECKS[40], *chain(*now.dealt)),
        announces=lambda event: (
            isinstance(event, FlorAnnounced | CountDeclared | CardsShown)
            or (isinstance(event, PointsScored) and event.reason == "best_flor")
        ),
    ),
    "brisca": CardLocations(
        face_up=lambda now: [*now.played, *_cards(now.trick), *now.stock[-1:]],
        face_down=lambda now: now.stock[:-1],
    ),
    "escoba": CardLocations(
        face_up=lambda now: [*now.table, *chain(*now.captured)],
        face_down=lambda now: now.stock,
    ),
}
