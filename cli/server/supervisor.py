"""Keeps a few programs running until a signal says stop."""

import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

import click

from cli.server.processes import Process, Program

TICK_SECONDS = 0.05
FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 3.0
STEADY_SECONDS = 30.0
FAILED_STARTS_ALLOWED = 3

# With one probe in flight, these still add up to less than the five seconds that a stop may take.
GRACE_SECONDS = 2.8
LAST_GRACE_SECONDS = 1.2


class CannotStart(click.ClickException):
    pass


class Child:
    """A program that is started again when it ends, more slowly if it keeps failing."""

    def __init__(self, program: Program, pid_folder: Path | None) -> None:
        self.program = program
        self.process: Process | None = None
        self.failures = 0
        self._pid_folder = pid_folder
        self._starts_at = time.monotonic()

    def keep_running(self) -> None:
        if self.process is None:
            if time.monotonic() >= self._starts_at:
                self._start()
        elif not self.process.is_running():
            status = self.process.kill()
            self.process = None
            ending = f"died of signal {-status}" if status < 0 else f"exited with status {status}"
            # A kill from outside is no sign that the next start will fail.
            self._plan_restart(ending, failed=status != -signal.SIGKILL)

    def _start(self) -> None:
        try:
            self.program.check()
            self.process = Process(self.program, self._pid_folder)
        except OSError as error:
            self._plan_restart(f"could not be started ({error})", failed=True)

    def _plan_restart(self, what_happened: str, *, failed: bool) -> None:
        now = time.monotonic()
        if now - self._starts_at > STEADY_SECONDS:
            self.failures = 0
        self.failures += failed
        pause = min(FIRST_PAUSE_SECONDS * 2 ** min(self.failures, 10), LONGEST_PAUSE_SECONDS)
        self._starts_at = now + pause
        with suppress(OSError):  # A closed or full log is no reason to stop serving.
            click.echo(f"{self.program.name} {what_happened}; restarting in {pause:g} s", err=True)


class Supervisor:
    """A context manager: leaving it stops every child."""

    def __init__(self, pid_folder: Path | None = None) -> None:
        self._pid_folder = pid_folder
        self._children: list[Child] = []
        self._stopping = False

    def __enter__(self) -> Self:
        signal.signal(signal.SIGINT, self._on_signal)
        signal.signal(signal.SIGTERM, self._on_signal)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(signal.SIGHUP, self._on_signal)
        return self

    def __exit__(self, *_: object) -> None:
        self.stop_all_but_last()
        _stop([child.process for child in self._children if child.process], LAST_GRACE_SECONDS)

    def stop_all_but_last(self) -> None:
        first = [child for child in self._children if not child.program.stops_last]
        _stop([child.process for child in first if child.process], GRACE_SECONDS)
        self._children = [child for child in self._children if child.program.stops_last]

    def add(self, *programs: Program) -> None:
        self._children += [Child(program, self._pid_folder) for program in programs]

    def run_until(self, ready: Callable[[], bool]) -> bool:
        """Say whether `ready` came before a signal. Give up on a child that fails to start."""
        while self._tick():
            for child in self._children:
                if child.failures >= FAILED_STARTS_ALLOWED:
                    raise CannotStart(f"{child.program.name} failed {child.failures} times.")
            if ready():
                return True
        return False

    def run(self) -> None:
        while self._tick():
            pass

    def _tick(self) -> bool:
        if not self._stopping:
            for child in self._children:
                child.keep_running()
            time.sleep(TICK_SECONDS)
        return not self._stopping

    def _on_signal(self, *_: object) -> None:
        self._stopping = True


def _stop(processes: list[Process], grace: float) -> None:
    deadline = time.monotonic() + grace
    for process in processes:
        process.ask_to_stop()
    while time.monotonic() < deadline and any(process.is_running() for process in processes):
        time.sleep(TICK_SECONDS)
    for process in processes:
        process.kill()
