"""Players' ratings, by game."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from service.store.profile import Rating
from service.store.sql.database import DatabaseStore
from service.store.sql.schema import players, rating_history, ratings

# By player and game.
RatingTable = dict[tuple[str, str], Rating]


class Ratings(DatabaseStore):
    def of(self, player_ids: Collection[str]) -> RatingTable:
        return self._read(sa.select(ratings).where(ratings.c.player_id.in_(player_ids)))

    def best(
        self,
        game: str,
        below: tuple[float, str] | None,
        count: int,
        among: Collection[str] | None = None,
    ) -> RatingTable:
        """Return the highest ratings in order, leaving out erased players."""
        found = sa.select(ratings).join(players, players.c.id == ratings.c.player_id)
        found = found.where(ratings.c.game == game, ~players.c.erased)
        if among is not None:
            found = found.where(ratings.c.player_id.in_(among))
        if below:
            found = found.where(sa.tuple_(ratings.c.rating, ratings.c.player_id) < below)
        best_first = ratings.c.rating.desc(), ratings.c.player_id.desc()
        return self._read(found.order_by(*best_first).limit(count))

    def _read(self, query: sa.Select[Any]) -> RatingTable:
        with self._database.read() as connection:
            rows = connection.execute(query).mappings().all()
        return {
            (row["player_id"], row["game"]): Rating.model_validate(dict(row), extra="ignore")
            for row in rows
        }


def save(connection: sa.Connection, changed: RatingTable) -> None:
    """A player with no game that counts has no rating."""
    key = ratings.c.player_id == sa.bindparam("player_id"), ratings.c.game == sa.bindparam("game")
    rows = [dict(rating, player_id=id, game=game) for (id, game), rating in changed.items()]
    if rows:
        connection.execute(ratings.delete().where(*key), rows)
    if earned := [row for row in rows if row["games"]]:
        connection.execute(ratings.insert(), earned)


def delete_unearned(connection: sa.Connection) -> None:
    own = rating_history.c.player_id == ratings.c.player_id, rating_history.c.game == ratings.c.game
    connection.execute(ratings.delete().where(~sa.exists().where(*own)))
