import signal

import pytest
from redis import Redis

from service.store.redis.keys import NAMING_KEY
from tests.support.postgres import Postgres
from tests.support.rig import Rig
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import RedisServer, Server

pytest_plugins = ["tests.support.grids", "tests.support.seeds"]


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    """A real Redis that the tests of one process share."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture
def redis_url(shared_redis):
    """The shared Redis, emptied."""
    with Redis.from_url(shared_redis.url) as redis:
        redis.flushall()
    return shared_redis.url


@pytest.fixture
def rig(redis_url):
    """The service in this process, on an empty Redis."""
    rig = Rig(redis_url)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    yield rig
    rig.service.close()
    for number, handler in handlers.items():  # RQ's worker leaves its own behind.
        signal.signal(number, handler)


@pytest.fixture(scope="session")
def postgres():
    with Postgres("-F") as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/tapete.db"
    return request.getfixturevalue("postgres").emptied()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `tapete serve` that the tests of one process share, so none may stop it."""
    env = {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN, "TAPETE_RATE_LIMIT": "off"}
    with Server(tmp_path_factory.mktemp("server") / "data", env) as server:
        # This key turns a client's idempotency key into a table's id, which goes into the deal.
        with Redis.from_url(server.redis_url) as redis:
            redis.set(NAMING_KEY, "00" * 32)
        yield server


def pytest_collection_modifyitems(items):
    """Files that use the shared server run last, since it takes CPU from the time it starts."""
    sharing = {item.path for item in items if "server" in item.fixturenames}
    items.sort(key=lambda item: item.path in sharing)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        for name, value in getattr(item, "funcargs", {}).items():
            if isinstance(value, Server):
                report.sections.append((f"Log of {name}", value.log()[-8000:]))
    return report
