"""A Redis that keeps its files in one folder, syncs every write, and has no network port."""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import click
import redis

from cli.server.append_only_file import refuse_false_tear, trim_zero_tail
from cli.server.redis_program import find_redis

LONGEST_SOCKET_PATH = 103  # bytes, on macOS; Linux allows 107


class PrivateRedis:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.log = self.folder / "redis.log"
        self.socket = _socket_for(self.folder)
        self.url = f"unix://{quote(bytes(self.socket))}"

    @contextmanager
    def prepared(self) -> Iterator[None]:
        """Mend the server's log, and provide the folders that it needs for as long as it runs."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            trim_zero_tail(self.folder)
        except OSError as error:
            raise click.ClickException(f"Cannot check or mend Redis's files: {error}") from None
        if self.socket.parent == self.folder:
            yield
            return
        _make_own_folder(self.socket.parent)
        try:
            yield
        finally:
            with suppress(OSError):
                self.socket.unlink(missing_ok=True)
                self.socket.parent.rmdir()

    def check_log(self) -> None:
        refuse_false_tear(self.folder)

    def command(self) -> list[str]:
        config = {
            "dir": str(self.folder),
            "logfile": str(self.log),
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "600",
            "appendonly": "yes",
            "appendfsync": "always",
            # A write cut short by a crash was never acknowledged, so it is safe to drop.
            "aof-load-truncated": "yes",
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        options = [word for name, value in config.items() for word in (f"--{name}", value)]
        return [str(find_redis()), *options]

    def answers(self) -> bool:
        with redis.Redis.from_url(self.url, socket_timeout=0.5) as client:
            try:
                return bool(client.ping())
            except redis.RedisError:
                return False

    def log_tail(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines() if self.log.exists() else []
        return "\n".join(lines[-5:])


def _socket_for(folder: Path) -> Path:
    socket = folder / "redis.sock"
    if len(bytes(socket)) <= LONGEST_SOCKET_PATH:
        return socket
    # Not TMPDIR, which may be deep too, and may differ between two commands on one folder.
    digest = hashlib.sha256(bytes(folder)).hexdigest()[:16]
    return Path("/tmp", f"tapete-{os.getuid()}-{digest}", "redis.sock")


def _make_own_folder(folder: Path) -> None:
    """Anyone can write to /tmp, so a folder that is already there may be somebody else's."""
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise click.ClickException(
            f"{folder} is needed for Redis's socket, but is not private to you. "
            "Remove it, or choose a data folder with a shorter path."
        )
