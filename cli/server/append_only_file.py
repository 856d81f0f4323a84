"""Damage to Redis's log: mending the kind that loses nothing, and refusing one that Redis hides."""

# `redis-check-aof --fix` cuts the log at its first fault, wherever that is, and reports a harmless
# tail as it does damage in the middle. Run unattended, it would drop acknowledged moves.

import mmap
import os
import re
import shutil
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

import click
import hiredis

BLOCK_BYTES = 1024 * 1024

# No value holds this, since whatever people type is stored as JSON, which escapes line ends.
_NEXT_COMMAND = re.compile(rb"\r\n\*\d+\r\n\$\d+\r\n[A-Za-z]+(?=\r\n)")


def trim_zero_tail(folder: Path) -> None:
    """Cut off the zeros that a power cut leaves where a file grew and its data was not yet synced.

    Redis answers only after the sync, and every command ends in a newline, so no part of an
    acknowledged one is cut. Redis itself then drops a command that is left incomplete.
    """
    path = _newest_log(folder / "appendonlydir")
    if path is None:
        return
    with path.open("r+b") as log:
        size = log.seek(0, os.SEEK_END)
        if (end := _end_of_data(log, size)) == size:
            return
        log.seek(0)
        copy = _copy(log, folder, f"{path.name}.damaged-")
        log.truncate(end)
        os.fsync(log.fileno())
    click.echo(
        f"{path} ended in {size - end} zero bytes, as after a power cut. They held no move and"
        f" were cut off. The file as it was is {copy}",
        err=True,
    )


def stale_files(folder: Path) -> list[Path]:
    """List the copies of damaged logs, and what a rewrite that was killed has left."""
    return [*folder.glob("*.damaged-*"), *folder.glob("temp-rewriteaof-*")]


def refuse_false_tear(folder: Path) -> None:
    """Redis takes a length that reaches past the end for a torn write, and cuts the log there."""
    path = _newest_log(folder / "appendonlydir")
    if path is None or not path.stat().st_size:
        return
    with path.open("rb") as log, mmap.mmap(log.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if (whole := _commands_before_tear(log)) is None:
            return
        later = sum(1 for _ in _NEXT_COMMAND.finditer(data)) - whole
    if later > 0:
        raise click.ClickException(
            f"{path} is damaged: command {whole + 1} has a wrong length, and Redis would drop it"
            f" and the {later} after it. Before you mend it, read"
            ' "Damaged files" in docs/operator/backup.md.'
        )


def _commands_before_tear(log: IO[bytes]) -> int | None:
    """Return None if the log ends well, or has damage of a kind that Redis itself refuses."""
    reader, count = hiredis.Reader(), 0
    try:
        while block := log.read(BLOCK_BYTES):
            reader.feed(block)
            while reader.gets() is not False:
                count += 1
        # This is read as a reply of its own only if no command is left open.
        reader.feed(b"+END\r\n")
        return None if reader.gets() == b"END" else count
    except hiredis.ProtocolError:
        return None


def _newest_log(folder: Path) -> Path | None:
    """The manifest's lines are `file NAME seq N type T`. Only the last of type `i` is written."""
    manifest = folder / "appendonly.aof.manifest"
    lines = manifest.read_text(errors="replace").splitlines() if manifest.exists() else []
    logs = [folder / words[1] for words in map(str.split, lines) if words[4:6] == ["type", "i"]]
    return logs[-1] if logs and logs[-1].is_file() else None


def _end_of_data(log: IO[bytes], end: int) -> int:
    while end:
        start = log.seek(max(0, end - BLOCK_BYTES))
        if data := log.read(end - start).rstrip(b"\0"):
            return start + len(data)
        end = start
    return 0


def _copy(source: IO[bytes], folder: Path, prefix: str) -> str:
    with NamedTemporaryFile(dir=folder, prefix=prefix, delete=False) as copy:
        try:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())
        except OSError:
            Path(copy.name).unlink()
            raise
    return copy.name
