"""HTTP's tests of commands and streams, with those taken over the socket.

The long tier takes the tests of signatures, notices, disputes and players over it too.
"""

import pytest

from tests.quick.api.conftest import table  # noqa: F401
from tests.quick.socket.conftest import no_lingering  # noqa: F401
from tests.support.client import Client, ok
from tests.support.collecting import collected
from tests.support.in_process import FakeRig
from tests.support.sockets import SocketTransport

FILES = ("quick/api/test_tables.py", "quick/api/test_retries.py", "quick/api/test_waiting.py")
globals().update(collected(*FILES))


@pytest.fixture(scope="module")
def client():
    with Client("http://localhost", transport=SocketTransport(FakeRig())) as client:
        yield client


@pytest.fixture(scope="module")
def finished(client):
    ended = client.start("brisca")
    ended.play_out(moves=3)
    ok(ended.players[0].post("/resignation"))
    return ended
