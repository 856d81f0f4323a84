"""Where an export goes. It holds secrets, and may be replacing the only other backup."""

import gzip
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

import click

Write = Callable[[bytes], object]


class ExportFile:
    def __init__(self, name: str) -> None:
        self._name = name
        self._backs_up = False
        self.earlier: Path | None = None

    def keep_earlier(self) -> None:
        """Rename an existing file instead of overwriting it. `earlier` is then its new path."""
        self._backs_up = True

    @contextmanager
    def opened(self) -> Iterator[Write]:
        """A file appears whole when the block ends, and not at all if the block raises."""
        with ExitStack() as stack:
            path = Path(self._name)
            if self._name == "-":
                stream = stack.enter_context(_direct_output(sys.stdout.buffer))
            elif path.exists() and not path.is_file():
                stream = stack.enter_context(_direct_output(stack.enter_context(path.open("wb"))))
            else:
                stream = stack.enter_context(self._replacing(path.resolve()))
            if path.suffix.lower() == ".gz":
                yield stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0)).write
            else:
                yield stream.write

    @contextmanager
    def _replacing(self, path: Path) -> Iterator[IO[bytes]]:
        partial = _private_file_beside(path, "partial")
        try:
            with partial.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if self._backs_up and path.exists():
                self.earlier = path.replace(_private_file_beside(path, "earlier"))
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _private_file_beside(path: Path, label: str) -> Path:
    with NamedTemporaryFile(dir=path.parent, prefix=f"{path.name}.{label}-", delete=False) as file:
        return Path(file.name)


@contextmanager
def _direct_output(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    if stream.isatty():
        raise click.UsageError(
            "An export holds secrets, and is not written to a terminal. Name a FILE, or pipe it."
        )
    # A file that the shell opened may be readable by others.
    with suppress(OSError):
        if stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
            os.fchmod(stream.fileno(), 0o600)
    yield stream
    stream.flush()
