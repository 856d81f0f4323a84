import pytest

from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    settings = {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN, "TAPETE_RATE_LIMIT": "off"}
    with Server(tmp_path_factory.mktemp("clients") / "data", settings) as server:
        yield server
