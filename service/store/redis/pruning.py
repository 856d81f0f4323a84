"""Deleting the derived keys and members that belong to no table, while play goes on."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from service.store.folding import SNAPSHOT_VERSION
from service.store.redis import keys
from service.store.redis.connection import RedisStore, Script

BATCH = 200

_PRUNE = Script("prune")
_SHARD_KEY = re.compile(re.escape(keys.DERIVED) + r"\{(..)\}:(.*)", re.DOTALL)
_TABLE_KEY = re.compile(rf"(?:keys|checkpoints-{SNAPSHOT_VERSION}):([0-9a-f]{{24}})")
_LISTED = re.compile(r"\S+ (\d{14}-([0-9a-f]{24}))", re.ASCII)


class Pruning(RedisStore):
    def delete_wrong_types(self) -> None:
        """Delete each shared key that is of the wrong type, since nothing can be written to it."""
        wanted = {keys.PLAYERS.encode(): "hash", keys.DERIVED_VERSION.encode(): "string"}
        for key, _, name in self._shard_keys():
            if name in keys.SHARD_KEY_TYPES:
                wanted[key] = keys.SHARD_KEY_TYPES[name]
        for key, kind in wanted.items():
            if self._client.redis.type(key).decode() not in (kind, "none"):
                self._client.redis.unlink(key)

    def prune(self, positions: Mapping[str, str], unreadable: Collection[str]) -> None:
        """`positions` has each table's place in the listing. Newer tables are left alone."""
        redis = self._client.redis
        for key, shard, name in self._shard_keys():
            if name == "feed":
                continue
            if name in keys.SHARD_KEY_TYPES:
                members = self._members(key, keys.SHARD_KEY_TYPES[name])
                if name == "set-aside":  # It lists archived tables too.
                    members = (each for each in members if _text(each) not in unreadable)
                while batch := list(islice(members, BATCH)):
                    self._prune_members(shard, name, batch, positions)
            elif not (own := _TABLE_KEY.fullmatch(name)) or not redis.exists(keys.events(own[1])):
                redis.unlink(key)

    def _prune_members(
        self, shard: str, name: str, members: list[bytes], positions: Mapping[str, str]
    ) -> None:
        ids = [_table_of(name, _text(each), positions) for each in members]
        # A member that names no table of this shard is given a stream that cannot exist.
        streams = [keys.events(id if id and keys.shard_of(id) == shard else shard) for id in ids]
        names = [keys.of_shard(shard, name), keys.of_shard(shard, "progress"), *streams]
        self._client.run(_PRUNE, names, keys.SHARD_KEY_TYPES[name], *members)

    def _members(self, key: bytes, kind: str) -> Iterator[bytes]:
        scan = self._client.redis.hscan_iter if kind == "hash" else self._client.redis.zscan_iter
        return (member for member, _ in scan(key, count=BATCH))

    def _shard_keys(self) -> Iterator[tuple[bytes, str, str]]:
        for key in self._client.redis.scan_iter(match=keys.DERIVED + "{??}:*", count=1000):
            if parts := _SHARD_KEY.fullmatch(_text(key)):
                yield key, parts[1], parts[2]


def _table_of(name: str, member: str, positions: Mapping[str, str]) -> str | None:
    if name != "listing":
        return member if keys.is_table_id(member) else None
    listed = _LISTED.fullmatch(member)
    return listed[2] if listed and positions.get(listed[2], listed[1]) == listed[1] else None


def _text(stored: bytes) -> str:
    return stored.decode(errors="replace")
