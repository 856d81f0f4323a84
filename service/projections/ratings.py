"""Ratings, which follow from the results log and from nothing else.

A result is filed as a stale game in each of its players' histories. Stale games are rated oldest
first, and a rating that changes makes that player's next game stale. So a correction costs only
what it affects, and any process can go on from where another died.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from domain.times import moment
from service.clock import yielding
from service.projections.projection import Projection, ResultsPosition
from service.projections.rating_model import UNRATED, placings, ratings_after
from service.queries.results import read_result
from service.store.pairing import Pairing
from service.store.profile import RatedGame, Rating

if TYPE_CHECKING:
    from service.store.sql.rating_history import Turnout
    from service.store.sql.results import LoggedResult, Update

# With a new name, the whole log is rated again. 1.1.0 used "ratings".
NAME = "rated-games"


@dataclass
class Ratings:
    database: Pairing

    def catch_up(self) -> None:
        """File every result before rating any, so that no half-made rating is ever served."""
        filing = Projection(NAME, ResultsPosition(self.database, NAME), self._file)
        while filing.run() or self._rate_oldest_stale_games():
            pass

    def rebuild(self) -> None:
        """The old ratings are served meanwhile, and a worker finishes if this dies."""
        self.database.required().rating_history.start_again(NAME)
        self.catch_up()

    def _file(self, logged: Sequence["LoggedResult"]) -> "Update":
        """File each table's latest result, in the place of its first."""
        sql = self.database.required()
        latest = sql.results.latest({each.table_id for each in logged})
        games = [
            RatedGame(position, result.game, moment(result.ended_at), placings(result))
            for position, each in yielding(latest.items())
            if (result := read_result(each))
        ]
        return logged[-1].position, partial(sql.rating_history.file, games)

    def _rate_oldest_stale_games(self) -> bool:
        """Rate one run of games, outside any transaction. Return False if none was stale."""
        history = self.database.required().rating_history
        if (run := history.from_oldest_stale()) is None:
            return False
        rated: dict[Turnout, Rating] = {}
        changed: dict[tuple[str, str], Rating] = {}
        for game in yielding(run.games):
            if not any(each.is_stale or each.key in changed for each in game):
                continue
            before = [changed.get(each.key) or each.rating_before() or UNRATED for each in game]
            placed, repeats = [each.placing() for each in game], run.repeats[game[0].position]
            for each, after in zip(game, ratings_after(before, placed, repeats), strict=True):
                rated[each] = after
                if each.key in changed or after != each.rating_after():
                    changed[each.key] = after
        history.save(run, rated, changed)
        return True
