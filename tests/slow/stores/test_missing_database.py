import subprocess
from functools import partial

import pytest

from tests.support.roles import environment
from tests.support.servers import TAPETE, clean_env


@pytest.mark.parametrize("command", ["api", "worker", "serve", "export"])
def test_each_command_refuses_to_start_without_the_database(rig, redis_url, tmp_path, command):
    rig.service.archiving.pair_with("some database")
    env = clean_env(PORT=0, **environment(redis_url))
    start = partial(
        subprocess.run, env=env, cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    done = start([TAPETE, command])
    assert (done.returncode, "TAPETE_DATABASE_URL is not set" in done.stderr) == (2, True), done
