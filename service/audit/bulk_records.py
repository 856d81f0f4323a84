"""Many records in one answer, as JSON Lines."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import orjson
from pydantic import Field

from service.audit.stored_tables import Records
from service.clock import yielding
from service.errors import CorruptTableError, RefusedError, Unavailable
from service.players.callers import Caller
from service.queries.listings import Filters, Listings
from service.store.redis.indexes import Indexes

MOST_AT_ONCE = 4
# It is no JSON and has no newline, so that no reader takes it for a record or for a whole line.
CUT_SHORT = b"The server could not finish this answer."

_slots = threading.BoundedSemaphore(MOST_AT_ONCE)


class RecordsQuery(Filters):
    limit: int | None = Field(default=None, ge=1, le=10**9, description="By default, all.")
    trailer: bool = Field(
        default=False,
        description='End with the line `{"end":true,"records":COUNT}`. If any table is damaged, its'
        " id is in a third field, `left_out`.",
    )


@dataclass
class BulkRecords:
    indexes: Indexes
    listings: Listings
    records: Records

    def lines(self, caller: Caller, query: RecordsQuery) -> Iterator[bytes]:
        """Yield an empty item once nothing can be refused any more, and then the records."""
        search = self.listings.search(caller, query)
        if not _slots.acquire(blocking=False):
            raise RefusedError(Unavailable.SERVER_BUSY(seconds=5))
        try:
            ended = (each.id for each in search.every() if each.ended_at)
            left_out: list[str] = []
            lines = filter(
                None, (self._line(each, left_out) for each in islice(ended, query.limit))
            )
            first = next(lines, b"")
            yield b""
            yield from _with_ending(chain([first] if first else [], lines), left_out, query.trailer)
        finally:
            _slots.release()

    def _line(self, table_id: str, left_out: list[str]) -> bytes | None:
        try:
            found = self.records.stored_record(table_id)
        except CorruptTableError as corruption:
            self.indexes.set_aside(corruption)
            left_out.append(table_id)
        except RefusedError:
            pass  # It has been deleted since it was listed.
        else:
            return None if found.live_secret else orjson.dumps(found.record) + b"\n"
        return None


def _with_ending(lines: Iterator[bytes], left_out: list[str], has_trailer: bool) -> Iterator[bytes]:
    """Say in the body how it ended, since behind HTTP/1.0 a cut answer looks whole."""
    count = 0
    try:
        for line in yielding(lines):
            yield line
            count += 1
    except Exception:
        yield CUT_SHORT
        raise
    if has_trailer:
        damaged = {"left_out": left_out} if left_out else {}
        yield orjson.dumps({"end": True, "records": count, **damaged}) + b"\n"
