"""The quick tier's tests of what the database keeps, on a real Redis and PostgreSQL."""

import pytest

from tests.support.collecting import quick_tests

# The long tier has the other topics.
TOPICS = ("archive", "log", "round_trips", "pairing", "players", "results")
globals().update(quick_tests(*(f"database/test_{topic}.py" for topic in TOPICS)))


@pytest.fixture
def database_url(postgres):
    return postgres.emptied()
