"""Many records in one answer, as JSON Lines."""

import threading
from collections.abc import Iterator
from itertools import islice

import orjson
from pydantic import Field

from service.audit.stored_tables import stored_record
from service.clock import yielding
from service.errors import CorruptTableError, RefusedError, Unavailable
from service.ops.health import set_aside
from service.players.callers import Caller
from service.queries.listings import Filters, search_for
from service.wiring import Service

MOST_AT_ONCE = 4

_places = threading.BoundedSemaphore(MOST_AT_ONCE)


class RecordsQuery(Filters):
    limit: int | None = Field(default=None, ge=1, le=10**9, description="By default, all.")


def record_lines(service: Service, caller: Caller, query: RecordsQuery) -> Iterator[bytes]:
    """Its first item is empty, and comes once any refusal has had its chance."""
    search = search_for(service, caller, query)
    if not _places.acquire(blocking=False):
        raise RefusedError(Unavailable.SERVER_BUSY(seconds=5))
    try:
        ended = (each.id for each in search.every() if each.ended_at)
        lines = filter(None, (_line(service, each) for each in islice(ended, query.limit)))
        first = next(lines, b"")
        yield b""
        yield first
        yield from yielding(lines)
    finally:
        _places.release()


def _line(service: Service, table_id: str) -> bytes | None:
    try:
        found = stored_record(service, table_id)
    except CorruptTableError as corruption:
        set_aside(service, corruption)
    except RefusedError:
        pass  # It has been deleted since it was listed.
    else:
        return None if found.live_secret else orjson.dumps(found.record) + b"\n"
    return None
