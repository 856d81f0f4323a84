"""A results log with no tables behind it, and its ratings."""

from collections import Counter
from itertools import count

from domain.match import leaders
from domain.table.view import SeatView
from domain.times import stamp
from service.projections.ratings import Ratings
from service.queries.results import Result
from service.store.sql import schema
from service.store.sql.store import SqlStore
from tests.support.rig import START

_TABLES = count()


def result_of(players, scores=(1, 0), at=0, **fields):
    """The highest scores win. `at` is in milliseconds from the start."""
    seats = tuple(
        SeatView(seat=seat, side=seat % len(scores), name=None, bot=None, player=player)
        for seat, player in enumerate(players)
    )
    usual = {"table": f"{next(_TABLES):024x}", "game": "escoba", "rules": "house", "rated": True}
    usual |= {"created_at": stamp(START), "ended_at": stamp(START + at), "reference": None}
    usual |= {"ending": "played_out", "winners": leaders(scores)}
    return Result(seats=seats, scores=scores, **usual | fields)


class RatedLog:
    def __init__(self, url):
        self.sql, self.ratings = SqlStore(url), Ratings(self)
        self.sql.database.migrate()
        self.players, self._revisions, self._positions = set(), Counter(), count(1)

    def required(self):
        return self.sql

    def add(self, *results):
        rows = []
        for each in results:
            place = {"position": next(self._positions), "revision": self._revisions[each.table]}
            rows.append(place | {"table_id": each.table, "result": each.to_log()})
            self._revisions[each.table] += 1
            self.players.update(seat.player for seat in each.seats)
        with self.sql.database.write() as connection:
            connection.execute(
                schema.results.insert().values(audience=2, rated=True, attempts=0), rows
            )

    def rated(self):
        self.ratings.catch_up()
        return {player: each for (player, _), each in self.sql.ratings.of(self.players).items()}

    def close(self):
        self.sql.database.close()
