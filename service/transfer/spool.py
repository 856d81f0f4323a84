"""A list on disk, so that an import's memory does not grow with its tables' histories."""

import os
import pickle
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from tempfile import TemporaryFile
from typing import IO, Generic, TypeVar

T = TypeVar("T")


class SpoolError(Exception):
    """The temporary file cannot be made or written."""


class Spool(Generic[T]):
    """The file has no name, so nobody else opens it, and it goes however this process ends."""

    @cached_property
    def _file(self) -> IO[bytes]:
        return TemporaryFile()

    def add(self, item: T) -> int:
        """Return the place from which `at` reads the item."""
        try:
            place = self._file.seek(0, os.SEEK_END)
            pickle.dump(zlib.compress(pickle.dumps(item), 1), self._file)
            self._file.flush()
        except OSError as error:
            raise SpoolError(error.strerror) from error
        return place

    def at(self, place: int) -> T:
        self._file.seek(place)
        item: T = pickle.loads(zlib.decompress(pickle.load(self._file)))
        return item

    def __iter__(self) -> Iterator[T]:
        place, end = 0, self._file.seek(0, os.SEEK_END)
        while place < end:
            item = self.at(place)
            place = self._file.tell()
            yield item

    def close(self) -> None:
        with suppress(OSError):  # `add` has reported a write that failed.
            self._file.close()
