import os
import signal

import pytest

from tests.slow.cli.server.processes import living_groups
from tests.slow.cli.server.test_serve import assert_everything_stops, groups_of, store_of
from tests.support.servers import Server


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "my games") as server:
        yield server


def test_children_left_running_by_a_killed_server_give_way_to_the_next(own_server):
    store_of(own_server).set("trump", "7o")
    groups = groups_of(own_server)
    own_server.process.send_signal(signal.SIGSTOP)
    for lifeline in groups:
        os.kill(lifeline, signal.SIGKILL)
    own_server.kill()
    assert store_of(own_server).ping()
    own_server.start()
    assert not groups & living_groups()
    assert store_of(own_server).get("trump") == "7o"


def test_everything_stops_at_sigterm_despite_an_open_connection(own_server):
    assert_everything_stops(own_server, signal.SIGTERM)
