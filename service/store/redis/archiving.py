"""Redis's side of archiving: its database's id, the tables that await it, and their removal."""

from service.store.folding import SNAPSHOT_VERSION
from service.store.redis import keys
from service.store.redis.connection import RedisStore, Script

_REMOVE = Script("remove_table")
_BY_TABLE = ("progress", "summaries", "set-aside")
_SORTED = ("listing", "timetable", "disputed", "to-archive")


class Archiving(RedisStore):
    def paired_database(self) -> str | None:
        found = self._client.reader.get(keys.DATABASE_ID)
        return found.decode() if found else None

    def pair_with(self, database_id: str) -> str:
        """Store the database's id unless Redis has one, and return the id that it then has."""
        had = self._client.writer.set(keys.DATABASE_ID, database_id, nx=True, get=True)
        return had.decode() if had else database_id

    def forget_database(self) -> None:
        self._client.writer.delete(keys.DATABASE_ID)

    def schedule(self, table_id: str, at: int, *, only_sooner: bool = False) -> None:
        queue = keys.of_shard(keys.shard_of(table_id), "to-archive")
        self._client.redis.zadd(queue, {table_id: at}, lt=only_sooner)

    def unschedule(self, table_id: str) -> None:
        self._client.redis.zrem(keys.of_shard(keys.shard_of(table_id), "to-archive"), table_id)

    def removals(self, table_id: str) -> str:
        """Count the tables that have left this one's shard."""
        return str(int(self._client.reader.get(keys.removals(keys.shard_of(table_id))) or 0))

    def remove(self, table_id: str, position: str, expected: tuple[str, int, int] | None) -> bool:
        """Delete every key of a table, if it has the expected last hash, notes and messages."""
        shard = keys.shard_of(table_id)
        own = [keys.events(table_id), keys.notes(table_id), keys.chat(table_id)]
        own.append(keys.of_table(table_id, "keys"))
        own += [keys.of_table(table_id, f"checkpoints-{n + 1}") for n in range(SNAPSHOT_VERSION)]
        if expected is None:  # A table that only moves to the archive keeps its review.
            own.append(keys.review(table_id))
        shared = [keys.of_shard(shard, name) for name in (*_BY_TABLE, *_SORTED)]
        names = [keys.removals(shard), *shared, keys.chat_authors(shard), *own]
        return bool(self._client.run(_REMOVE, names, table_id, position, *expected or ()))
