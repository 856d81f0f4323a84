"""The seeks, and their queues. All are in one slot of a Cluster, so a match is one script."""

from collections.abc import Sequence
from dataclasses import dataclass

from service.clock import SteadyClock
from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script
from service.store.seek import Seek, Terms

# A seek that is over can be read, and its Idempotency-Key repeated, for this long.
KEPT_SECONDS = 3600

_ADD = Script("add_seek")
_REPLACE = Script("replace_seeks")


def _key(*words: str) -> str:
    return keys.derived("{seeks}", ":".join(words))


_LIVE = _key("live")


@dataclass
class SeekStore:
    """Nothing is read or acknowledged that a failover could undo. A change wakes its seek's id."""

    clock: SteadyClock
    redis_client: RedisClient

    def add(self, seek: Seek, limit: int | None) -> bool:
        """Queue it unless its id is taken. Return False if its client has `limit` others."""
        names = [_LIVE, _queue(seek.terms), *_own_keys(seek)]
        arguments = seek.id, seek.model_dump_json(), seek.since, limit or "", KEPT_SECONDS
        return bool(self.redis_client.run(_ADD, names, *arguments, durable=True))

    def replace(self, seeks: Sequence[Seek]) -> bool:
        """Store the next version of each, or of none if another process has changed any."""
        names = [_LIVE, _queue(seeks[0].terms)]
        arguments: list[str | int] = [self.clock.now(), KEPT_SECONDS, keys.WAKE_CHANNEL]
        for seek in seeks:
            place = "over" if seek.is_over else "match" if seek.match else "queue"
            names += _own_keys(seek)
            arguments += [seek.id, seek.version - 1, seek.model_dump_json(), place]
        return bool(self.redis_client.run(_REPLACE, names, *arguments, durable=True))

    def find(self, id: str) -> Seek | None:
        reader = self.redis_client.durable_reader
        stored = reader.hget(_LIVE, id) or reader.get(_key("over", id))
        return Seek.model_validate_json(stored) if stored else None

    def live(self) -> list[Seek]:
        """List the seeks that are not over, oldest first."""
        # Waiting for the replicas costs a write, which an idle service is spared.
        if not self.redis_client.reader.exists(_LIVE):
            return []
        stored = self.redis_client.durable_reader.hgetall(_LIVE).values()
        return sorted(map(Seek.model_validate_json, stored), key=lambda each: (each.since, each.id))

    def note_asked(self, seek: Seek) -> int:
        """Keep a queued seek from expiring. Return how many are in its queue."""
        queue, now, pipeline = _queue(seek.terms), self.clock.now(), self.redis_client.pipeline()
        pipeline.zadd(queue, {seek.id: now}, xx=True)
        pipeline.zcard(queue)
        return int(pipeline.execute()[1])

    def last_asked(self, terms: Terms) -> dict[str, int]:
        found = self.redis_client.redis.zrange(_queue(terms), 0, -1, withscores=True)
        return {id.decode(): int(at) for id, at in found}


def _queue(terms: Terms) -> str:
    return _key("queue", terms.queue)


def _own_keys(seek: Seek) -> list[str]:
    return [_key("over", seek.id), _key("client", seek.client)]
