"""Players' names and devices. The database owns them, and Redis has a copy for play to read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from domain.model import Model
from service.errors import REDIS_ERRORS, NotFound, or_raise
from service.players.tokens import PLAYER_ID
from service.store.folding import StoredTable
from service.store.pairing import Pairing
from service.store.profile import Profile
from service.store.redis.players import PlayerCopies
from service.store.redis.streams import Streams

WithSeats = TypeVar("WithSeats", bound=Model)


@dataclass
class Profiles:
    copies: PlayerCopies
    streams: Streams
    database: Pairing

    def of(self, ids: Iterable[str | None], at: StoredTable | None = None) -> Mapping[str, Profile]:
        """Return the profiles that exist, and perhaps others. Table `at` caches them."""
        found, wanted = at.roster.profiles if at else {}, set(ids)
        if any(each and each not in found for each in wanted):
            if at:
                at.roster.mark = at.roster.mark or self.streams.players_mark(at.table.id)
                wanted.update(seat.player for seat in at.table.seats)
            found |= self._read(sorted(each for each in wanted if each and each not in found))
        return found

    def find(self, player_id: str) -> Profile | None:
        """Return None if there is no such player, or it has been erased."""
        self.database.required()
        is_id = re.fullmatch(PLAYER_ID, player_id)
        profile = self.of([player_id]).get(player_id) if is_id else None
        return profile if profile and profile.name else None

    def required(self, player_id: str) -> Profile:
        return or_raise(self.find(player_id) or NotFound.NO_SUCH_PLAYER(id=player_id))

    def names(self, ids: Iterable[str | None], at: StoredTable | None = None) -> dict[str, str]:
        found = self.of(wanted := set(ids), at)
        return {id: name for id in wanted if id and id in found and (name := found[id].name)}

    def with_names(self, items: Sequence[WithSeats]) -> list[WithSeats]:
        """Put players' names, which no table stores, into summaries, views or results."""
        seated: Sequence[Any] = items
        if not (names := self.names(seat.player for each in seated for seat in each.seats)):
            return list(items)

        def named(seat: Any) -> Any:
            return seat.model_copy(update={"name": names.get(seat.player, seat.name)})

        return [each.model_copy(update={"seats": (*map(named, each.seats),)}) for each in seated]

    def latest(self, player_id: str) -> Profile | None:
        """Ask the database too, since a failover or a restore may have set either store back."""
        owned = next(iter(self.database.required().players.read([player_id])), None)
        copy = self.copies.read([player_id]).get(player_id)
        if owned and (not copy or copy.version < owned.version):
            self.publish([owned])
        return copy if copy and (not owned or copy.version > owned.version) else owned

    def publish(self, profiles: Sequence[Profile]) -> None:
        """Copy changes from the database to Redis. If this dies, the follower does it."""
        self.copies.write(profiles)
        if any(each.version > 1 for each in profiles):
            self.copies.mark_changed()

    def _read(self, ids: Sequence[str]) -> dict[str, Profile]:
        """The database is asked only for any that Redis lacks."""
        found = self.copies.read(ids)
        if (missing := [id for id in ids if id not in found]) and (sql := self.database.checked()):
            for profile in sql.players.read(missing):
                found[profile.id] = profile
                with suppress(*REDIS_ERRORS):  # A Redis that is full can still be read.
                    self.copies.write([profile])
        return found
