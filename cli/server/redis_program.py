"""Finds a Redis server to run, and installs one for this user if the machine has none."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click

OLDEST_VERSION = 7


def find_redis() -> Path:
    for folder in os.get_exec_path():
        for name in ("redis-server", "valkey-server"):
            program = Path(folder, name).absolute()
            if _is_usable(program):
                return program
    home = _cache_folder() / "redis"
    program = home / "bin" / "redis-server"
    if not _is_usable(program):
        try:
            _install(home, program)
        except OSError as error:
            raise click.ClickException(
                f"Could not install Redis from conda-forge: {str(error).strip()}\n"
                "Check the network connection, or put redis-server or valkey-server "
                f"{OLDEST_VERSION} or newer on PATH, or set REDIS_URL."
            ) from error
    return program


def _is_usable(program: Path) -> bool:
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return False
    version = re.search(rb"v=(\d+)\.", answer.stdout)
    return version is not None and int(version[1]) >= OLDEST_VERSION


def _cache_folder() -> Path:
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    return Path(os.environ.get("XDG_CACHE_HOME") or usual, "tapete").expanduser().absolute()


def _install(home: Path, program: Path) -> None:
    """One process installs at a time, and `home` appears whole or not at all."""
    home.parent.mkdir(parents=True, exist_ok=True)
    with home.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if _is_usable(program):
            return
        click.echo(
            f"No Redis {OLDEST_VERSION} or newer on PATH. Installing conda-forge's into {home}",
            err=True,
        )
        scratch = home.with_suffix(".partial")
        for leftover in (scratch, home):
            shutil.rmtree(leftover, ignore_errors=True)
        _download(scratch, home, lock.fileno()).rename(home)
        shutil.rmtree(scratch, ignore_errors=True)
        if not _is_usable(program):
            raise OSError(f"{program} does not run on this machine")


def _download(scratch: Path, home: Path, lock: int) -> Path:
    """Download in a child process, which holds the lock too in case it outlives this one."""
    program = [sys.executable, "-P", "-m", "cli.server.conda_download"]
    command = [*program, f"redis-server >={OLDEST_VERSION}", str(scratch), str(home)]
    result = subprocess.run(command, stderr=subprocess.PIPE, pass_fds=[lock])
    if result.returncode:
        raise OSError(result.stderr.decode(errors="replace") or "the download was cut short")
    return scratch / "installed"
