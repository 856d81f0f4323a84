"""Players' names and devices. The database has them, and Redis a copy for moves to read."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from service.errors import REDIS_ERRORS
from service.store.profile import Profile
from service.store.redis.players import PlayerCopies

if TYPE_CHECKING:
    from service.store.sql.store import SqlStore


class Profiles:
    def __init__(self, copies: PlayerCopies, sql: Callable[[], "SqlStore | None"]) -> None:
        self.copies = copies
        self._sql = sql

    def of(self, player_ids: Iterable[str | None]) -> dict[str, Profile]:
        """Those that exist. The database is asked only for any that Redis lacks."""
        wanted = sorted(set(filter(None, player_ids)))
        found = self.copies.read(wanted) if wanted else {}
        if (missing := [each for each in wanted if each not in found]) and (sql := self._sql()):
            for profile in sql.players.read(missing):
                found[profile.id] = profile
                with suppress(*REDIS_ERRORS):  # A Redis that is full can still be read.
                    self.copies.write(profile)
        return found

    def names(self, player_ids: Iterable[str | None]) -> dict[str, str]:
        return {each.id: each.name for each in self.of(player_ids).values() if each.name}

    def publish(self, sql: "SqlStore", profile: Profile) -> None:
        """After a change in the database. If this dies, a worker finds it still to be done."""
        self.copies.write(profile)
        sql.players.mark_published(profile)
