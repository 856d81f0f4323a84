import pytest

from tests.quick.database.club import Club
from tests.support.sockets import SocketTransport
from tests.support.sqlite import with_schema


@pytest.fixture
def club(rig, redis_url, database_url):
    club = Club(redis_url, SocketTransport, database_url=with_schema(database_url), shards=2)
    yield club
    club.service.close()


@pytest.fixture
def strict_club(club):
    return club


@pytest.fixture(autouse=True)
def no_lingering(monkeypatch):
    monkeypatch.setattr("api.websocket.session.LINGER_SECONDS", 0.2)
