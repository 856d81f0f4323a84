"""Hints on their way from a worker to the API, and reviews that are not in the database."""

from service.settings import DAY
from service.store.redis import keys
from service.store.redis.connection import RedisStore, Script

HINT_SECONDS = 30

_REPLACE_REVIEW = Script("replace_review")


class HintStore(RedisStore):
    """A hint is for one seat at one point of a history, which the hash `head` names."""

    def get(self, table_id: str, seat: int, head: str) -> bytes | None:
        found: bytes | None = self._client.reader.get(keys.hint(table_id, seat, head))
        return found

    def put(self, table_id: str, seat: int, head: str, hint: str) -> None:
        self._client.writer.set(keys.hint(table_id, seat, head), hint, ex=HINT_SECONDS)


class ReviewStore(RedisStore):
    def get(self, table_id: str) -> bytes | None:
        found: bytes | None = self._client.reader.get(keys.review(table_id))
        return found

    def replace(self, table_id: str, old: bytes | None, new: bytes, *, expires: bool) -> bool:
        """Replace the review if it is still `old`. Otherwise return False."""
        names, seconds = [keys.review(table_id)], DAY if expires else 0
        return bool(self._client.run(_REPLACE_REVIEW, names, old or b"", new, seconds))

    def discard(self, table_id: str) -> None:
        self._client.writer.delete(keys.review(table_id))
