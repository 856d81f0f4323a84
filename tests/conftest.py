import pytest

from tests.support.servers import RedisServer, Server


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """A real Redis that the tests of one process share. It keeps nothing on disk."""
    with RedisServer(tmp_path_factory.mktemp("redis"), "--appendonly", "no") as redis:
        yield redis.url


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `tapete serve` that the tests of one process share, so none may stop it."""
    with Server(tmp_path_factory.mktemp("server") / "data") as server:
        yield server


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        for name, value in getattr(item, "funcargs", {}).items():
            if isinstance(value, Server):
                report.sections.append((f"Log of {name}", value.log()[-8000:]))
    return report
