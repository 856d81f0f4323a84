"""The score sheet of a game of Dedo Cagado."""

from collections.abc import Iterator, Sequence

from domain.events import PointsScored
from domain.games.dedo_cagado.round import DedoMatch
from domain.language import Rule
from domain.tally import Tally


class Category(Rule):
    CARDS_LEFT = "Cards left", "Cartas"


def tally(match: DedoMatch, scored: Sequence[PointsScored]) -> Iterator[Tally]:
    yield Tally(Category.CARDS_LEFT, [len(hand) for hand in match.round.hands], scored)
