"""Many records in one answer, as JSON Lines."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

import orjson
from pydantic import Field

from service.audit.cases import Cases
from service.audit.stored_tables import Records
from service.clock import yielding
from service.errors import (
    Conflict,
    CorruptTableError,
    NotFound,
    RefusedError,
    TableDeletedError,
    Unavailable,
)
from service.players.callers import Caller
from service.queries.listings import Filters, Listings
from service.store.redis.indexes import Indexes

MOST_AT_ONCE = 4
# It is no JSON and has no newline, so that no reader takes it for a record or for a whole line.
CUT_SHORT = b"The server could not finish this answer."

# Since it was listed, the table has been deleted, or Redis has been restored to before its end.
_GONE = (NotFound.NO_SUCH_TABLE, Conflict.NOT_ENDED)

_slots = threading.BoundedSemaphore(MOST_AT_ONCE)


class RecordsQuery(Filters):
    limit: int | None = Field(default=None, ge=1, le=10**9, description="By default, all.")
    cases: bool = Field(
        default=False, description="Give case files, which add the disputes and their rulings."
    )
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
    cases: Cases

    def lines(self, caller: Caller, query: RecordsQuery) -> Iterator[bytes]:
        """Yield an empty item once nothing can be refused any more, and then the records."""
        search = self.listings.search(caller, query)
        if not _slots.acquire(blocking=False):
            raise RefusedError(Unavailable.SERVER_BUSY(seconds=5))
        try:
            ended = (each.id for each in search.every() if each.ended_at)
            left_out: list[str] = []
            read = partial(self._case, caller) if query.cases else self._record
            lines = self._readable(read, islice(ended, query.limit), left_out)
            first = next(lines, b"")
            yield b""
            yield from _with_ending(chain([first] if first else [], lines), left_out, query.trailer)
        finally:
            _slots.release()

    def _readable(
        self, read: Callable[[str], bytes], ids: Iterator[str], left_out: list[str]
    ) -> Iterator[bytes]:
        for id in ids:
            try:
                yield read(id) + b"\n"
            except CorruptTableError as corruption:
                self.indexes.set_aside(corruption)
                left_out.append(id)
            except RefusedError as error:
                if not (isinstance(error, TableDeletedError) or error.refusal.rule in _GONE):
                    raise

    def _record(self, table_id: str) -> bytes:
        return orjson.dumps(self.records.ended_record(table_id).record)

    def _case(self, caller: Caller, table_id: str) -> bytes:
        case = self.cases.case_of(caller, table_id)
        return case if isinstance(case, bytes) else orjson.dumps(case)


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
