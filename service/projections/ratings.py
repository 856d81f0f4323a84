"""Ratings, which follow from the results log and from nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from openskill.models import PlackettLuce

from domain.table.view import SeatView
from service.projections.projection import Projection, ResultsPosition
from service.queries.results import Result, read_result
from service.store.pairing import Pairing
from service.store.profile import Rating

if TYPE_CHECKING:
    from service.store.sql.results import LoggedResult, Update


RatingTable = dict[tuple[str, str], Rating]

_MODEL = PlackettLuce()
_NEW = Rating(rating=0, mu=_MODEL.mu, sigma=_MODEL.sigma, games=0, wins=0)


@dataclass
class Ratings:
    database: Pairing

    def projection(self) -> "Projection[LoggedResult, Update]":
        position = ResultsPosition(self.database, "ratings")
        return Projection("ratings", position, self._rate, pause=0.1)

    def catch_up(self) -> None:
        while self.projection().run():
            pass

    def rebuild(self) -> None:
        position = self.projection().position
        position.advance(position.unread(), self._from_the_start())

    def _rate(self, logged: Sequence["LoggedResult"]) -> "Update":
        if any(each.revision for each in logged):
            return self._from_the_start()
        results = list(filter(None, map(read_result, logged)))
        store = self.database.required().ratings
        before = store.of({seat.player or "" for each in results for seat in each.seats})
        return logged[-1].position, partial(store.save, rated(before, results), are_all=False)

    def _from_the_start(self) -> "Update":
        """Rate the whole log again, with each correction in place of the result it corrects."""
        sql, position = self.database.required(), 0
        latest: dict[str, LoggedResult] = {}
        while logged := sql.results.rated_after(position):
            latest |= {each.table_id: each for each in logged}
            position = logged[-1].position
        ratings = rated({}, filter(None, map(read_result, latest.values())))
        return position, partial(sql.ratings.save, ratings, are_all=True)


def rated(before: RatingTable, results: Iterable[Result]) -> RatingTable:
    ratings = dict(before)
    for result in results:
        ratings |= dict(_changes(ratings, result))
    return ratings


def _changes(ratings: RatingTable, result: Result) -> Iterator[tuple[tuple[str, str], Rating]]:
    """Whoever is not in their seat at the end has lost, unless a ruling awards them the game."""
    if result.ending in ("cancelled", "annulled"):
        return
    sides = [[s for s in result.seats if s.side == side] for side in range(len(result.scores))]
    awarded = result.winners if result.ending == "awarded" else ()
    gone = {seat.seat for seat in result.seats if seat.bot and seat.side not in awarded}
    # These sort from the best place to the worst.
    places = [
        (all(seat.seat in gone for seat in seats), side not in result.winners, -result.scores[side])
        for side, seats in enumerate(sides)
    ]

    def before(seat: SeatView) -> Rating:
        return ratings.get((seat.player or "", result.game), _NEW)

    for seat in result.seats:
        if not seat.player or (result.ending == "abandoned" and not seat.left):
            continue
        ranks = [sorted(places).index(place) for place in places]
        if seat.seat in gone:
            ranks[seat.side] = len(sides)
        teams = [[_MODEL.rating(before(s).mu, before(s).sigma) for s in seats] for seats in sides]
        own_team = _MODEL.rate(teams, ranks=[*map(float, ranks)])[seat.side]
        old, new = before(seat), own_team[sides[seat.side].index(seat)]
        has_won = seat.seat not in gone and (seat.side in result.winners or ranks[seat.side] == 0)
        rating, games, wins = round(new.ordinal(), 3), old.games + 1, old.wins + has_won
        after = Rating(rating=rating, mu=new.mu, sigma=new.sigma, games=games, wins=wins)
        yield (seat.player, result.game), after
