"""What a command meets before it begins: Ctrl-C, and its data folder's name."""

import signal
import subprocess
import sys
from contextlib import closing

import pytest

from cli.server.data_folder import DataFolder
from service.store.sql.database import Database
from tests.support.servers import clean_env

INTERRUPTED_AT = """
import runpy, signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == module:
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt as error:  # As an extension module does.
            raise ImportError from error

module = sys.argv.pop(1)
sys.addaudithook(interrupt)
runpy.run_module("cli", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("module", "status"), [("click", -signal.SIGINT), ("redis", -signal.SIGINT), ("sqlalchemy", 1)]
)
def test_ctrl_c_during_an_import_prints_nothing(tmp_path, module, status):
    env = clean_env(
        REDIS_URL=f"unix://{tmp_path}/no", TAPETE_DATABASE_URL=f"sqlite:///{tmp_path}/db"
    )
    command = [sys.executable, "-c", INTERRUPTED_AT, module, "rebuild"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (status, "")


def test_the_database_is_made_in_its_folder_whatever_that_is_called(tmp_path):
    (folder := tmp_path / "my games 100%20?#ñ").mkdir()
    with closing(Database(DataFolder(folder).database_url)) as database, database.write():
        assert (folder / "tapete.db").stat().st_size
    assert list(tmp_path.iterdir()) == [folder]
