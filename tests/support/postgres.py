"""A real PostgreSQL on loopback, from this machine or else from conda-forge."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import psycopg

from tests.support.conda import downloaded
from tests.support.ports import free_ports
from tests.support.servers import Background

# PostgreSQL refuses to run as root.
AS_USER = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] * (os.geteuid() == 0)


@cache
def programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found else downloaded("postgresql") / "bin"


class Postgres(Background):
    def __init__(self, *options):
        self._folder = Path(tempfile.mkdtemp(prefix="tapete-postgres-"))
        (port,), data = free_ports(1), self._folder / "data"
        self.url = f"postgresql://tapete@127.0.0.1:{port}/postgres"
        if AS_USER:
            os.chown(self._folder, 65534, 65534)
        initdb = [*AS_USER, programs() / "initdb", "-D", data, "-U", "tapete", "-A", "trust", "-N"]
        subprocess.run([*initdb, "-E", "UTF8"], check=True, cwd=self._folder, capture_output=True)
        where = ["-D", data, "-p", str(port), "-h", "127.0.0.1", "-k", ""]
        command = [*AS_USER, programs() / "postgres", *where, *options]
        super().__init__(command, self._folder / "log", cwd=self._folder)

    def __exit__(self, *error):
        super().__exit__(*error)
        shutil.rmtree(self._folder)

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    def stop(self, number=signal.SIGINT):
        return super().stop(number)

    def emptied(self):
        with psycopg.connect(self.url) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self.url
