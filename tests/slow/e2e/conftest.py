import pytest

from tests.support.client import Client
from tests.support.servers import Server


@pytest.fixture(scope="module")
def store_settings():
    """The variables that name a Redis. Give this fixture a parameter for each kind to be tried."""
    return {}


@pytest.fixture(scope="module")
def site(tmp_path_factory, store_settings):
    """A `tapete serve` that a test may stop, if it starts it again. Idle, it would slow others."""
    with Server(tmp_path_factory.mktemp("site") / "data", store_settings) as server:
        yield server


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client
