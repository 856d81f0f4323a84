"""Reading an export a line at a time, however it was compressed or saved."""

import gzip
import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any, cast

import orjson

from service.audit import records
from service.json_input import numbered_lines
from service.transfer import lines
from service.transfer.lines import (
    DamagedLineError,
    DatabaseLine,
    ExportedTable,
    Header,
    LineT,
    StreamLine,
    TableLine,
    Trailer,
)

# What a line may hold for each event that a table may have, with room for joins and disputes.
# Parsing costs by the value more than by the character, so both are bounded.
CHARACTERS_AN_EVENT = 1000
VALUES_AN_EVENT = 64
# A server that keeps its own tables shorter still takes any that had the default limit.
FEWEST_EVENTS = 50_000

_GZIP = b"\x1f"  # No text starts with it, and a pipe may offer only one byte at first.


class UnreadableExportError(Exception):
    """Nothing more can be taken from the file."""


@dataclass(frozen=True)
class BadLine:
    """A line that is lost, which harms no other."""

    problem: str
    is_json: bool = True


Line = ExportedTable | DatabaseLine | StreamLine | BadLine


class Export:
    def __init__(self, stream: IO[bytes], max_events: int) -> None:
        self._lines = _numbered_lines(stream, max(max_events, FEWEST_EVENTS))
        self.header = _header_in(next(self._lines, None))
        # The kind and id of whatever could not be read when the export was made.
        self.left_out: list[tuple[str, str]] = []

    def lines(self) -> Iterator[Line]:
        """Yield each line, and raise after the last if the file is not whole."""
        seen: set[str | int] = set()
        for number, line in self._lines:
            if line and "end" in line:
                return self._finish(_header_or_trailer(Trailer, number, line), len(seen))
            read = _read_line(number, line)
            seen.add(read.table_id if isinstance(read, ExportedTable) else number)
            yield read
        raise UnreadableExportError("it is cut short, or the line that ends it is damaged")

    def _finish(self, trailer: Trailer, found: int) -> None:
        self.left_out = [*(("table", id) for id in trailer.left_out), *trailer.streams_left_out]
        if found != (wanted := trailer.tables + trailer.others):
            what = "tables and other records" if trailer.others else "tables"
            raise UnreadableExportError(f"it should hold {wanted} {what}, not {found}")
        if extra := next(self._lines, None):
            raise UnreadableExportError(
                f"line {extra[0]} follows the end of the export. Import each export by itself"
            )


def _read_line(number: int, line: dict[str, Any] | None) -> Line:
    if line is None:
        return BadLine(f"Line {number} is not a JSON object", is_json=False)
    try:
        if "stream" in line:
            return lines.parse_line(StreamLine, line)
        if line.keys() & DatabaseLine.model_fields:
            return lines.parse_line(DatabaseLine, line)
        return lines.parse_line(TableLine, line).data()
    except DamagedLineError as damage:
        named = f", table {line['table']!s:.24}," if "table" in line else ""
        return BadLine(f"Line {number}{named} is damaged: {damage}")


def _header_in(first: tuple[int, dict[str, Any] | None] | None) -> Header:
    if first is None:
        raise UnreadableExportError("it is empty")
    number, line = first
    if line and line.get("format") == records.FORMAT:
        raise UnreadableExportError("it is one table's record, which `tapete audit` reads")
    if not line or line.get("format") != lines.FORMAT:
        raise UnreadableExportError(
            f'it is not an export, which has one JSON object a line, the first with "format":'
            f' "{lines.FORMAT}", in UTF-8 or in UTF-16 with a byte-order mark'
        )
    if (version := line.get("version")) not in lines.VERSIONS:
        raise UnreadableExportError(
            f"it is of version {version!r:.20}, and this release reads versions 1 to 3"
        )
    return _header_or_trailer(Header, number, line)


def _header_or_trailer(kind: type[LineT], number: int, line: dict[str, Any]) -> LineT:
    try:
        return lines.parse_line(kind, line)
    except DamagedLineError as damage:
        raise UnreadableExportError(f"line {number} is damaged: {damage}") from None


def _numbered_lines(
    stream: IO[bytes], max_events: int
) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Yield each line that is not blank, as None if it is not a JSON object."""
    try:
        for number, line in numbered_lines(_unzipped(stream), max_events * CHARACTERS_AN_EVENT):
            if excess := _excess_in(line, max_events):
                raise UnreadableExportError(
                    f"line {number} has over {excess}, too many for a table of {max_events} events."
                    " If the old server allowed more, give this command its TAPETE_MAX_EVENTS"
                )
            yield number, _object_in(line)
    except EOFError:
        raise UnreadableExportError("it is cut short: its gzip data does not end") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise UnreadableExportError(f"its gzip data is damaged ({error})") from None
    except OSError as error:
        raise UnreadableExportError(str(error.strerror)) from None


def _excess_in(line: str, max_events: int) -> str | None:
    if len(line) > (most := max_events * CHARACTERS_AN_EVENT):
        return f"{most} characters"
    if sum(map(line.count, "[{,")) > (most := max_events * VALUES_AN_EVENT):
        return f"{most} values"
    return None


def _object_in(line: str) -> dict[str, Any] | None:
    try:
        value = orjson.loads(line)
    except orjson.JSONDecodeError:
        return None
    return value if isinstance(value, dict) else None


def _unzipped(stream: IO[bytes]) -> IO[bytes]:
    source = io.BufferedReader(cast(io.RawIOBase, stream))
    is_gzip = source.peek(1).startswith(_GZIP)
    return io.BufferedReader(gzip.GzipFile(fileobj=source)) if is_gzip else source
