"""What a new process imports, and Ctrl-C while it does."""

import signal
import subprocess
import sys

import pytest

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


@pytest.mark.parametrize(
    ("statement", "loaded"),
    [
        ("import api.app, cli.commands.api", []),
        ("import worker.follower", []),
        ("from worker.bots.levels import prepare; prepare(['expert'])", ["numpy"]),
    ],
)
def test_only_the_experts_load_numpy_and_nothing_loads_a_compiler(statement, loaded):
    report = "import sys; print(*sorted({'jax', 'numba', 'numpy'} & set(sys.modules)))"
    said = subprocess.check_output([sys.executable, "-c", f"{statement}; {report}"], text=True)
    assert said.split() == loaded
