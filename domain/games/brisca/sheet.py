"""The score sheet of a round of Brisca."""

from collections.abc import Iterator, Sequence

from domain.events import PointsScored
from domain.games.brisca.moves import Scored
from domain.games.brisca.round import BriscaMatch
from domain.language import Rule
from domain.tally import Tally, given_for


class Category(Rule):
    CARD_POINTS = "Card points", "Tantos"
    TRICKS = "Tricks", "Bazas"
    ACE_OF_TRUMPS = "Ace of trumps", "As de triunfo"


def tally(match: BriscaMatch, scored: Sequence[PointsScored]) -> Iterator[Tally]:
    sides, takers = range(match.sides), [match.side(seat) for seat in match.round.takers]
    for_cards = given_for(scored, Scored.MOST_CARD_POINTS, Scored.CARD_POINTS)
    yield Tally(Category.CARD_POINTS, match.round.points, for_cards)
    tricks = [takers.count(side) for side in sides]
    yield Tally(Category.TRICKS, tricks, given_for(scored, Scored.BAZA))
    if ace := given_for(scored, Scored.BRISCA):
        yield Tally(Category.ACE_OF_TRUMPS, [int(side == ace[0].side) for side in sides], ace)
