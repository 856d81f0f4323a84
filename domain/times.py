"""Times, held as whole milliseconds since 1970 and written as RFC 3339 in UTC."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated

from pydantic import WithJsonSchema

Stamp = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
# A generated client rewrites a field that is typed as a date-time, which breaks a signature.
SignedStamp = Annotated[
    str, WithJsonSchema({"type": "string", "examples": ["2027-01-15T08:00:00.000Z"]})
]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


@lru_cache(maxsize=1024)
def stamp(at: int) -> str:
    return (_EPOCH + at * _MILLISECOND).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def moment(text: str) -> int:
    """Reads any ISO 8601 time or date, taking one without a zone as UTC."""
    when = datetime.fromisoformat(text)
    return (when.replace(tzinfo=when.tzinfo or UTC) - _EPOCH) // _MILLISECOND
