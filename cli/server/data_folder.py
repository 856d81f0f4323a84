"""The folder in which `tapete serve` keeps everything."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import quote

import click
from pydantic import SecretStr

from cli.server.private_redis import PrivateRedis
from service.settings import Settings, is_signing_key

_FOLDER = click.Path(file_okay=False, path_type=Path)
folder_option = partial(
    click.option, "--data", type=_FOLDER, metavar="DIR", default=Path(".tapete"), show_default=True
)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.key_file = self.path / "signing.key"
        self.pid_folder = self.path / "run"
        self.database_url = f"sqlite:///{quote(str(self.path / 'tapete.db'))}"
        self.redis = PrivateRedis(self.path / "redis")

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other servers out. The kernel drops the lock however this process ends."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(self.path / "serve.lock", "a", opener=_private) as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise click.ClickException(
                    f"Another `tapete serve` is using {self.path}. "
                    "Stop it, or choose another folder with --data."
                ) from None
            self.pid_folder.mkdir(mode=0o700, exist_ok=True)
            yield

    def completing(self, settings: Settings) -> Settings:
        """The settings with this folder's Redis, and its database unless another is named."""
        database = settings.database_url or SecretStr(self.database_url)
        urls = {"redis_url": SecretStr(self.redis.url), "database_url": database}
        return settings.model_copy(update=urls | {"wait_replicas": 0})

    def signing_key(self) -> str:
        """The folder's key, made on first use."""
        if not self.key_file.exists():
            _write_durably(self.key_file, secrets.token_hex(32) + "\n")
        key = self.key_file.read_text(errors="replace").strip()
        if not is_signing_key(key):
            raise click.ClickException(
                f"{self.key_file} should hold 64 hex digits. Restore it from a backup, "
                "or delete it to sign with a new key."
            )
        return key


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _write_durably(path: Path, text: str) -> None:
    draft = path.with_suffix(".partial")
    with open(draft, "w", opener=_private) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
