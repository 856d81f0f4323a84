"""Players: their profiles, and what their names are filed under."""

from collections.abc import Callable, Iterator, Sequence

import sqlalchemy as sa

from service.store.profile import Profile
from service.store.sql.database import DatabaseStore
from service.store.sql.schema import player_facets, players

PAGE = 500


class Players(DatabaseStore):
    def read(self, player_ids: Sequence[str]) -> list[Profile]:
        return self._where(players.c.id.in_(player_ids), len(player_ids))

    def every(self) -> Iterator[Profile]:
        after = ""
        while page := self._where(players.c.id > after, PAGE):
            yield from page
            after = page[-1].id

    def unpublished(self) -> list[Profile]:
        return self._where(players.c.unpublished.is_not(None), PAGE)

    def filed_under(self, facet: str, count: int) -> Sequence[str]:
        found = sa.select(player_facets.c.player_id).where(player_facets.c.facet == facet)
        return self._database.scalars(found.limit(count))

    def change(
        self,
        player_id: str,
        decide: Callable[[Profile | None], Profile],
        facets_of: Callable[[str], set[str]],
    ) -> Profile:
        """Store what `decide` makes of the profile, while nobody else can change it."""
        with self._database.write() as connection:
            found = sa.select(players.c.profile).where(players.c.id == player_id)
            stored = connection.scalar(found)
            before = Profile.model_validate_json(stored) if stored else None
            after = decide(before)
            if after == before:
                return after
            if before:
                after = after.model_copy(update={"version": max(after.version, before.version + 1)})
            connection.execute(players.delete().where(players.c.id == player_id))
            connection.execute(player_facets.delete().where(player_facets.c.player_id == player_id))
            row = {"id": player_id, "erased": after.name is None, "unpublished": after.version}
            connection.execute(players.insert(), row | {"profile": after.model_dump_json()})
            for facet in facets_of(after.name) if after.name else ():
                connection.execute(player_facets.insert(), {"facet": facet, "player_id": player_id})
            return after

    def mark_published(self, profile: Profile) -> None:
        same = players.c.id == profile.id, players.c.unpublished == profile.version
        with self._database.write() as connection:
            connection.execute(players.update().where(*same).values(unpublished=None))

    def _where(self, condition: sa.ColumnElement[bool], count: int) -> list[Profile]:
        found = sa.select(players.c.profile).where(condition).order_by(players.c.id).limit(count)
        return [Profile.model_validate_json(each) for each in self._database.scalars(found)]
