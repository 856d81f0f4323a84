"""Players: their profiles, and what their names are filed under."""

from collections.abc import Callable, Iterator, Sequence

import sqlalchemy as sa

from service import clock
from service.store.profile import Account
from service.store.sql import scrubbing
from service.store.sql.database import DatabaseStore
from service.store.sql.schema import player_facets, players

PAGE = 500


class Players(DatabaseStore):
    def read(self, player_ids: Sequence[str]) -> list[Account]:
        return self._where(players.c.id.in_(player_ids), len(player_ids))

    def every(self) -> Iterator[Account]:
        after = ""
        while page := self._where(players.c.id > after, PAGE):
            yield from page
            after = page[-1].id

    def changed_after(self, number: int) -> list[tuple[int, Account]]:
        """Return the next accounts in the order of their last changes, each with its number."""
        column = players.c.change_number
        found = sa.select(column, players.c.profile).where(column > number).order_by(column)
        with self._database.read() as connection:
            rows = connection.execute(found.limit(PAGE)).all()
        return [(change, Account.model_validate_json(stored)) for change, stored in rows]

    def filed_under(self, facet: str, count: int) -> Sequence[str]:
        found = sa.select(player_facets.c.player_id).where(player_facets.c.facet == facet)
        return self._database.scalars(found.limit(count))

    def change(
        self,
        player_id: str,
        decide: Callable[[Account | None], Account],
        facets_of: Callable[[str], set[str]],
    ) -> Account:
        """Store what `decide` makes of the profile, while nobody else can change it."""
        with self._database.write() as connection:
            found = sa.select(players.c.profile).where(players.c.id == player_id)
            stored = connection.scalar(found)
            before = Account.model_validate_json(stored) if stored else None
            after = decide(before)
            if after == before:
                return after
            if before:
                after = after.model_copy(update={"version": max(after.version, before.version + 1)})
            last = connection.scalar(sa.select(sa.func.max(players.c.change_number))) or 0
            # Counting from the time keeps a restored database from using a number again.
            number = max(last + 1, clock.now())
            connection.execute(players.delete().where(players.c.id == player_id))
            connection.execute(player_facets.delete().where(player_facets.c.player_id == player_id))
            row = {"id": player_id, "erased": after.name is None, "change_number": number}
            connection.execute(players.insert(), row | {"profile": after.model_dump_json()})
            if before and after.name is None:
                scrubbing.request(connection, player_id)
            for facet in facets_of(after.name) if after.name else ():
                connection.execute(player_facets.insert(), {"facet": facet, "player_id": player_id})
            return after

    def _where(self, condition: sa.ColumnElement[bool], count: int) -> list[Account]:
        found = sa.select(players.c.profile).where(condition).order_by(players.c.id).limit(count)
        return [Account.model_validate_json(each) for each in self._database.scalars(found)]
