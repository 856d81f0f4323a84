"""A table's batches, and a player's tables, in the format of server-sent events."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

from domain.malformed import read
from service import logs
from service.errors import OUTAGES, CorruptTableError, RefusedError, or_raise
from service.queries.history import Seq
from service.queries.own_tables import OwnTable
from service.queries.waiting import Batch, StreamQuery

T = TypeVar("T")

MEDIA_TYPE = "text/event-stream"
HEARTBEAT = b": heartbeat\n\n"

_SEQ = TypeAdapter(Seq)


def resumed(query: StreamQuery, last: str | None) -> StreamQuery:
    """A browser that reconnects repeats its old URL, so the header outranks `after`."""
    if last:
        return query.model_copy(update={"after": or_raise(read(_SEQ, last, "Last-Event-ID"))})
    return query


def messages(batches: Generator[Batch, None, None], *, from_now: bool) -> Iterator[bytes] | None:
    # The first batch is taken before the answer starts, so that a refusal can still be sent.
    if (opening := next(batches, None)) is None:
        return None
    # With a backlog to come, an id here would make a client that drops now skip it.
    start = b"id: %d\n" % opening.reaches if from_now else b""
    return _stream(start + _encode(opening), batches, lambda batch: batch.encoded(_encode))


def own_tables(news: Generator[list[OwnTable], None, None]) -> Iterator[bytes]:
    return _stream(_encode_rows(next(news)), news, _encode_rows)


def _stream(
    opening: bytes, items: Generator[T, None, None], encode: Callable[[T], bytes]
) -> Iterator[bytes]:
    with closing(items):
        yield opening
        try:
            yield from map(encode, items)
        except (RefusedError, CorruptTableError, *OUTAGES) as error:
            # It is too late for a status. The client reconnects, and is told then.
            logs.info("A stream was ended early", error=str(error))


def _encode_rows(rows: list[OwnTable]) -> bytes:
    return b"".join(b"event: table\ndata: %s\n\n" % to_json(row) for row in rows) or HEARTBEAT


def _encode(batch: Batch) -> bytes:
    parts = [
        b"id: %d\nevent: %s\ndata: %s\n\n" % (event.seq, event.type.encode(), to_json(event))
        for event in batch.events
    ]
    parts += [b"event: %s\ndata: %s\n\n" % (n.type.encode(), to_json(n)) for n in batch.notes]
    if batch.is_rematch:
        parts.append(b"id: %d\n" % batch.reaches)
    if batch.view:
        parts.append(b"event: view\ndata: %s\n\n" % to_json(batch.view))
    return b"".join(parts) or HEARTBEAT
