"""A real database of each kind, and what can go wrong with it for the length of a block."""

import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress

import psutil

from tests.support.postgres import AS_USER, Postgres


def _family(pid):
    """The parent comes first."""
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def _limit_files(processes, size, as_user=()):
    """No write to a file gets past `size`, as on a full disk. A process may have gone already."""
    for each in processes:
        command = [*as_user, "prlimit", f"--pid={each.pid}", f"--fsize={size}:"]
        subprocess.run(command, capture_output=True)


class Sqlite:
    def __init__(self, folder):
        self._file = folder / "tapete.db"
        self.url = f"sqlite:///{self._file}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    @contextmanager
    def stopped(self, server):
        with closing(sqlite3.connect(self._file, timeout=30)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            yield

    @contextmanager
    def full(self, server):
        writers = [
            each for role in ("api", "feed", "findings") for each in _family(server.pid(role))
        ]
        _limit_files(writers, 0)
        try:
            yield
        finally:
            _limit_files(writers, "unlimited")


class Postgresql(Postgres):
    def __init__(self, folder):
        super().__init__()

    @contextmanager
    def stopped(self, server):
        self.stop(signal.SIGQUIT)  # With no checkpoint, as in a crash.
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self, server):
        self.process.send_signal(signal.SIGSTOP)
        processes = _family(self.process.pid)
        try:
            self._signal(processes, signal.SIGSTOP)
            yield
        finally:
            self._signal(processes, signal.SIGCONT)

    @contextmanager
    def full(self, server):
        """It shuts down when it cannot write its log."""
        _limit_files(_family(self.process.pid), 0, AS_USER)
        try:
            yield
        finally:
            self.stop(signal.SIGQUIT)
            self.start()

    def _signal(self, processes, number):
        for each in processes:
            with suppress(psutil.NoSuchProcess):
                each.send_signal(number)
