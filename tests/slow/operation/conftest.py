from ipaddress import IPv4Address
from itertools import count

import pytest

from tests.support.roles import Api
from tests.support.servers import RedisServer

TIGHT = {
    "api_processes": 1,
    "max_body_bytes": 1024,
    "max_script_bytes": 2048,
    "max_record_bytes": 400_000,
    "max_nesting": 8,
    "max_name_length": 10,
    "max_target": 50,
    "max_events": 30,
    "tables_per_minute": 3,
    "actions_per_minute": 40,
    "audits_per_minute": 4,
    "max_streams": 2,
    "heartbeat_seconds": 0.1,
}

_addresses = (str(IPv4Address("198.51.100.0") + number) for number in count(1))


@pytest.fixture(scope="package")
def tight(tmp_path_factory):
    """Starts an API process with low limits. All share one Redis, and there is no worker."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield lambda **more: Api(tmp_path_factory.mktemp("api") / "log", redis.url, **TIGHT | more)


@pytest.fixture(scope="package")
def api(tight):
    with tight(trusted_proxies=1, cors_origins="https://Cards.example/, https://b.example") as api:
        yield api


@pytest.fixture
def address():
    """One that no other test has used. It is only ever named in a header."""
    return next(_addresses)


@pytest.fixture
def client(api, address):
    with api.client(address) as client:
        yield client
