import subprocess

import pytest

from tests.support.servers import TAPETE


@pytest.mark.parametrize("command", [["redis-server"], ["/bin/initdb"], [TAPETE, "serve"]])
def test_a_quick_test_cannot_start_a_server(command):
    with pytest.raises(pytest.fail.Exception, match="belongs in tests/slow"):
        subprocess.run([*command, "--help"])
