"""The quick tier's tests of what the database keeps, on a real Redis and PostgreSQL."""

import pytest

from tests.quick.database.conftest import club, open_club  # noqa: F401
from tests.quick.database.test_statistics import (  # noqa: F401
    season,
    test_a_rebuild_mends_the_figures_and_keeps_a_deleted_table_s,
    test_the_upgrade_counts_the_tables_that_were_archived_before_it,
)
from tests.support.collecting import collected

# The long tier has the other topics.
TOPICS = ("archive", "log", "pairing")
globals().update(collected(*(f"quick/database/test_{topic}.py" for topic in TOPICS)))


@pytest.fixture
def database_url(postgres):
    return postgres.emptied()
