"""The score sheet of a round of Escoba."""

from collections.abc import Iterator, Sequence

from domain.events import PointsScored
from domain.games.escoba.moves import Scored
from domain.games.escoba.round import EscobaMatch
from domain.games.escoba.scoring import oros, setenta, sevens
from domain.language import Rule
from domain.tally import Tally, given_for


class Category(Rule):
    ESCOBAS = "Escobas", "Escobas"
    CARDS = "Cards", "Cartas"
    OROS = "Oros", "Oros"
    SEVEN_OF_OROS = "7 of oros", "7 de oros"
    SEVENS = "Sevens", "Sietes"
    SETENTA = "Setenta", "Setenta"
    MISSED_CAPTURES = "Missed 15s", "Renuncios"


def tally(match: EscobaMatch, scored: Sequence[PointsScored]) -> Iterator[Tally]:
    def line(category: Category, figures: Sequence[int], *reasons: Scored) -> Tally:
        return Tally(category, figures, given_for(scored, *reasons))

    now, options, piles = match.round, match.options, match.round.captured
    yield line(Category.ESCOBAS, now.escobas, Scored.ESCOBAS)
    yield line(Category.CARDS, [*map(len, piles)], Scored.MOST_CARDS, Scored.UNDER_TEN_CARDS)
    yield line(Category.OROS, [*map(oros, piles)], Scored.MOST_OROS, Scored.ALL_OROS)
    yield line(Category.SEVEN_OF_OROS, [pile.count("7o") for pile in piles], Scored.SEVEN_OF_OROS)
    if options.scoring == "setenta":
        yield line(Category.SETENTA, [*map(setenta, piles)], Scored.SETENTA)
    else:
        yield line(Category.SEVENS, [*map(sevens, piles)], Scored.MOST_SEVENS, Scored.ALL_SEVENS)
    # A missed capture that costs nothing stays the player's secret.
    if options.must_capture == "penalty" and options.penalty:
        missed = [sum(now.missed[side :: match.sides]) for side in range(match.sides)]
        yield line(Category.MISSED_CAPTURES, missed, Scored.MISSED_CAPTURES)
