import pytest

from tests.quick.database.club import Club
from tests.support.sqlite import with_schema


@pytest.fixture
def open_club(rig, redis_url, database_url):
    clubs = []

    def open_club(**settings):
        clubs.append(Club(redis_url, **{"database_url": with_schema(database_url)} | settings))
        return clubs[-1]

    yield open_club
    for club in clubs:
        club.service.close()


@pytest.fixture
def club(open_club):
    return open_club()
