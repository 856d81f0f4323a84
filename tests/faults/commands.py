"""The operator's commands, run against a server whole or cut short."""

import sys
from contextlib import closing
from pathlib import Path

from service.store.sql.store import SqlStore
from tests.faults.insisting import PATIENCE_SECONDS, BrokenPromiseError
from tests.faults.interrupted import ANNOUNCEMENT
from tests.support.servers import TAPETE, Background, Server

ROOT = Path(__file__).parents[2]


class Commands:
    """`exports` are the files made so far. A spare data folder takes imports too."""

    def __init__(self, server, folder, chance):
        self._env, self._folder, self._chance = server.env, folder, chance
        self._spare = folder / "spare"
        self.exports = []

    def rebuild(self):
        self._run_whole("rebuild", env=self._env)

    def interrupt_rebuild(self, number):
        self._interrupt(number, self._table_count(), "rebuild", env=self._env)

    def export(self):
        """Return the new file, and how many tables it has at least."""
        file, tables = self._folder / f"export-{len(self.exports)}.jsonl", self._table_count()
        self._run_whole("export", file, env=self._env)
        self.exports.append((file, tables))
        return file, tables

    def interrupt_import(self, number):
        """Of the new export or an earlier one, which may hold a name that has been erased."""
        self.export()
        file, tables = self._chance.choice(self.exports)
        self._interrupt(number, tables, "import", file, env=self._env)

    def interrupt_restore(self, number):
        file, tables = self.export()
        self._interrupt(number, tables, "import", file, "--keep-live", "--data", self._spare)

    def restored(self, env):
        """A server for the spare folder, once a last import into it has been left to finish."""
        self._run_whole("import", self.export()[0], "--data", self._spare)
        return Server(self._spare, env)

    def _table_count(self):
        """A lower bound: the archived tables, and one of those that are being played."""
        sql = SqlStore(self._env["TAPETE_DATABASE_URL"])
        with closing(sql.database):
            return len([*sql.archive.table_ids()]) + 1

    def _run_whole(self, *words, env=None):
        status, output = self._run([TAPETE, *words], env)
        if status:
            raise BrokenPromiseError(f"failed: tapete {words[0]} exited with {status}: {output}")

    def _interrupt(self, number, tables, *words, env=None):
        at = str(self._chance.randint(1, tables))
        command = [sys.executable, "-m", "tests.faults.interrupted", number.name, at, *words]
        status, output = self._run(command, env)
        if ANNOUNCEMENT not in output or "Traceback" in output or not status:
            raise BrokenPromiseError(f"failed: tapete {words[0]} at {number.name}: {output}")

    def _run(self, command, env):
        with Background(command, self._folder / "commands.log", env, ROOT) as running:
            return running.process.wait(PATIENCE_SECONDS), running.log_of_this_run()
