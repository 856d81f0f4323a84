"""Players' ratings, by game."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from service.store.profile import Rating
from service.store.sql.database import Database
from service.store.sql.schema import players, ratings

# By player and game.
RatingTable = dict[tuple[str, str], Rating]


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, player_ids: Collection[str]) -> RatingTable:
        return self._read(sa.select(ratings).where(ratings.c.player_id.in_(player_ids)))

    def best(self, game: str, below: tuple[float, str] | None, count: int) -> RatingTable:
        """In order, and without erased players."""
        found = sa.select(ratings).join(players, players.c.id == ratings.c.player_id)
        found = found.where(ratings.c.game == game, ~players.c.erased)
        if below:
            found = found.where(sa.tuple_(ratings.c.rating, ratings.c.player_id) < below)
        return self._read(
            found.order_by(ratings.c.rating.desc(), ratings.c.player_id.desc()).limit(count)
        )

    def save(self, changed: RatingTable, connection: sa.Connection, *, are_all: bool) -> None:
        key = sa.tuple_(ratings.c.player_id, ratings.c.game)
        connection.execute(ratings.delete().where(sa.true() if are_all else key.in_(list(changed))))
        if rows := [
            {"player_id": id, "game": game, **dict(r)} for (id, game), r in changed.items()
        ]:
            connection.execute(ratings.insert(), rows)

    def _read(self, query: sa.Select[Any]) -> RatingTable:
        with self._database.read() as connection:
            rows = connection.execute(query).mappings().all()
        return {
            (row["player_id"], row["game"]): Rating.model_validate(dict(row), extra="ignore")
            for row in rows
        }
