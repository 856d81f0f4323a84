"""Redis's copy of the players' profiles."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from pydantic import ValidationError

from service.errors import REDIS_ERRORS
from service.store.profile import Profile
from service.store.redis import keys
from service.store.redis.connection import RedisStore, Script

_BATCH = 500
_REPLACE = Script("replace_profile")
_WRITE = Script("write_profiles")


class PlayerCopies(RedisStore):
    def read(self, player_ids: Sequence[str]) -> dict[str, Profile]:
        found = filter(None, self._client.reader.hmget(keys.PLAYERS, player_ids))
        profiles = (Profile.model_validate_json(each.partition(b" ")[2]) for each in found)
        return {each.id: each for each in profiles}

    def write(self, profiles: Sequence[Profile], move: tuple[int, int] | None = None) -> bool:
        """Say if any was new here. `move` takes the position from one number to another."""
        rows = ((each.id, each.version, _as_copied(each)) for each in profiles)
        fields = *(move or ("", "")), *(field for row in rows for field in row)
        return bool(self._client.run(_WRITE, [keys.PLAYERS], *fields, durable=True))

    def sound_copies(self) -> Iterator[Profile]:
        for id, copy in self._client.redis.hscan_iter(keys.PLAYERS, count=_BATCH):
            with suppress(ValidationError):
                profile = Profile.model_validate_json(copy.partition(b" ")[2])
                yield from [profile] if profile.id.encode() == id else []

    def position(self) -> int:
        """Return the number of the change up to which the copies are known to be whole."""
        return int(self._client.reader.hget(keys.PLAYERS, "position") or 0)

    def mark_changed(self) -> None:
        """Invalidate every roster. Each shard has a mark, since a script sees only one shard."""
        failure = None
        for shard in self._client.shards:
            try:
                self._client.durable_writer.set(keys.players_mark(shard), secrets.token_hex(8))
            except REDIS_ERRORS as error:  # A Cluster's other nodes go on serving moves.
                if not self._client.is_cluster:
                    raise
                failure = error
        if failure:
            raise failure

    def mend(self, originals: Callable[[Sequence[str]], Sequence[Profile]]) -> None:
        """Overwrite each copy that differs from its original, whatever its version.

        The position has no original and so goes, and the follower then fills in what is missing.
        """
        copies = self._client.redis.hscan_iter(keys.PLAYERS, count=_BATCH)
        # The copies are read first, so an original is never older than a sound copy of it.
        while batch := dict(islice(copies, _BATCH)):
            found = originals([id.decode() for id in batch if id.isalnum()])
            right = {p.id.encode(): f"{p.version} {_as_copied(p)}".encode() for p in found}
            for id, copy in batch.items():
                if copy != right.get(id):
                    new = [right[id]] if id in right else []
                    self._client.run(_REPLACE, [keys.PLAYERS], id, copy, *new, durable=True)
        self.mark_changed()


def _as_copied(profile: Profile) -> str:
    """Leave out what an account adds, since a move has no use for it."""
    return profile.model_dump_json(include=set(Profile.model_fields))
