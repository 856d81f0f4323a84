"""A child process that cannot outlive its parent, and takes its own children with it."""

import fcntl
import gc
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import click

# Only the parent can write to this shell's input, so `read` returns when the parent is gone,
# however it went. The shell then kills its process group, which it shares with the child.
LIFELINE = ("/bin/sh", "-c", "read -r _; kill -s KILL 0", "tapete-lifeline")


@dataclass(frozen=True)
class Program:
    name: str
    command: Sequence[str]
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    pass_fds: Sequence[int] = ()
    stops_last: bool = False
    # It runs before each start, and raises if the program must not be started.
    check: Callable[[], None] = lambda: None


def tapete_command(*arguments: str) -> list[str]:
    # Without -P, a folder named api, cli or service in the working directory would be imported.
    return [sys.executable, "-P", "-m", "cli", *arguments]


class Process:
    """One run of a program, in a process group of its own, where Ctrl-C does not reach."""

    def __init__(self, program: Program, pid_folder: Path | None = None) -> None:
        with ExitStack() as stack:
            pid_file = None
            inherited = list(program.pass_fds)
            if pid_folder:
                pid_file = stack.enter_context(_create_locked(pid_folder / f"{program.name}.pid"))
                inherited.append(pid_file.fileno())
            self._lifeline = subprocess.Popen(LIFELINE, stdin=subprocess.PIPE, process_group=0)
            self._group = self._lifeline.pid
            try:
                self._child = subprocess.Popen(
                    program.command,
                    env={**os.environ, **program.env},
                    stdin=subprocess.DEVNULL,
                    pass_fds=inherited,
                    process_group=self._group,
                    umask=0o077,
                )
            except OSError:
                self._lifeline.communicate()
                raise
            if pid_file:
                with suppress(OSError):  # A full disk must not keep a child from starting.
                    os.write(pid_file.fileno(), f"{self._child.pid} {self._group}\n".encode())

    def is_running(self) -> bool:
        return self._child.poll() is None and self._lifeline.poll() is None

    def ask_to_stop(self) -> None:
        self._child.terminate()

    def kill(self) -> int:
        """End whatever is left of the group, and return the child's exit status."""
        _kill_group(self._group)
        self._child.kill()
        self._lifeline.communicate()
        return self._child.wait()


def end_leftovers(pid_folder: Path, patience: float = 10) -> None:
    """End children that outlived both an earlier parent and their lifelines.

    A child inherits the lock on its pid file, so the numbers in a file that is still locked
    cannot have passed to some other program.
    """
    deadline = time.monotonic() + patience
    for path in pid_folder.glob("*.pid"):
        with path.open() as pid_file:
            numbers = pid_file.read().split()
            if len(numbers) == 2 and not _try_lock(pid_file):
                _kill_group(int(numbers[1]))
            while not _try_lock(pid_file):
                if time.monotonic() > deadline:
                    raise click.ClickException(
                        f"A process of an earlier run still holds {path}. End it and try again."
                    )
                time.sleep(0.02)
        path.unlink()


def _create_locked(path: Path) -> IO[str]:
    path.unlink(missing_ok=True)
    file = path.open("w")
    fcntl.flock(file, fcntl.LOCK_EX)
    return file


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _kill_group(group: int) -> None:
    # macOS answers EPERM for a group whose members have all exited.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def tune_garbage_collector() -> None:
    """Collect less often: modules live for ever, and the large table cache has no cycles."""
    gc.freeze()
    gc.set_threshold(20_000)
