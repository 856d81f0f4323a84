"""A file for `tapete audit`: one record, however it is laid out, or any number, one a line."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any, cast

import click

from cli.files.evidence import Unread, os_errors_refused
from domain.language import Refusal
from service.audit.inputs import Evidence, read_evidence
from service.audit.records import FORMAT
from service.errors import RefusedError
from service.json_input import numbered_lines
from service.settings import MOST_RECORD_BYTES

Lines = Iterator[tuple[int, Evidence | Refusal]]

_TRAILER = re.compile(r'{"end":true,"records":(\d{1,18})(,"left_out":.*)?}')
_GZIP = b"\x1f"
_BROKEN = (EOFError, OSError, zlib.error)


@contextmanager
def opened_records(file: str) -> Iterator[Evidence | Lines]:
    with os_errors_refused(Unread.NEITHER_ID_NOR_FILE):
        opened = click.open_file(file, "rb")
    with opened:
        stream = io.BufferedReader(cast(io.RawIOBase, opened))
        with os_errors_refused(Unread.NEITHER_ID_NOR_FILE):
            is_gzip = stream.peek(1).startswith(_GZIP)
        source = _ReadAhead(gzip.GzipFile(fileobj=stream) if is_gzip else stream)
        try:
            yield _one_record(source) or _records(source)
        finally:
            stream.detach()


class _ReadAhead(io.RawIOBase):
    """A stream whose start, as long as the longest record, can be looked at before it is read."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream, self._start = stream, io.BytesIO()
        self.error: Exception | None = None
        try:
            while self._start.tell() <= MOST_RECORD_BYTES and self._start.write(stream.read1()):
                pass
        except _BROKEN as error:
            self.error = error
        self.start = self._start.getvalue()
        self._start.seek(0)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._start.readinto(buffer)
        if not size and self.error:
            raise self.error
        return size or self._stream.readinto1(buffer)


def _one_record(source: _ReadAhead) -> Evidence | None:
    """The file's only record, or None for JSON Lines. A bundle's record may fill one line."""
    found = 0
    if len(list(islice(_lines(io.BytesIO(source.start)), 2))) > 1:
        likely = (line for _, line in _lines(io.BytesIO(source.start)) if _is_like_a_record(line))
        found = len(list(islice(likely, 2)))
    if found > 1:
        return None
    try:
        return _whole(source)
    except RefusedError:
        if found:
            return None
        raise


def _is_like_a_record(line: str) -> bool:
    return line.startswith("{") and line.endswith("}") and FORMAT in line


def _whole(source: _ReadAhead) -> Evidence:
    if source.error:
        raise RefusedError(Unread.BROKEN(why=str(source.error)))
    if len(source.start) > MOST_RECORD_BYTES:
        raise RefusedError(Unread.TOO_LARGE(most=MOST_RECORD_BYTES))
    if not source.start.strip():
        raise RefusedError(Unread.EMPTY())
    return read_evidence(source.start)


def _records(source: _ReadAhead) -> Lines:
    """A download's trailer is no record, but it says whether any is missing."""
    number = count = 0
    try:
        for number, line in _lines(source):
            if not (trailer := _TRAILER.fullmatch(line)):
                count += 1
                yield number, _read(line)
                continue
            if trailer[2] or int(trailer[1]) != count:
                yield number, Unread.INCOMPLETE()
            count = 0
    except _BROKEN as error:
        yield number + 1, Unread.BROKEN(why=str(error))


def _lines(stream: io.RawIOBase | IO[bytes]) -> Iterator[tuple[int, str]]:
    return numbered_lines(io.BufferedReader(cast(io.RawIOBase, stream)), MOST_RECORD_BYTES)


def _read(line: str) -> Evidence | Refusal:
    if len(line) > MOST_RECORD_BYTES:
        return Unread.TOO_LARGE(most=MOST_RECORD_BYTES)
    try:
        return read_evidence(line.encode())
    except RefusedError as error:
        return error.refusal
