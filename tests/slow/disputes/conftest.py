import pytest

from tests.quick.conftest import database_url, no_waiting_for_the_disk  # noqa: F401
from tests.quick.database.club import Club
from tests.support.client import ok
from tests.support.conformance import conformance_check
from tests.support.in_process import in_process_client
from tests.support.sqlite import with_schema


@pytest.fixture(scope="session")
def conforms():
    with in_process_client() as client:
        return conformance_check(ok(client.get("/openapi.json")))


@pytest.fixture
def club(rig, redis_url, database_url):  # noqa: F811
    club = Club(redis_url, database_url=with_schema(database_url), shards=2)
    yield club
    club.service.close()


@pytest.fixture
def strict_club(club, conforms):
    """Every answer is held to the OpenAPI document."""
    for client in (club.client, club.operator):
        client.event_hooks = {"response": [conforms]}
    return club
