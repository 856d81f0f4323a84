"""All the tests of the database, on a real Redis and each database."""

import pytest

from tests.support.collecting import collected

globals().update(collected("quick/database/conftest.py", "[qs]*/database/test_*.py"))
# It counts on fakeredis having no append-only file. `slow/e2e/test_erasure.py` has a real one.
del globals()["test_a_scrub_finishes_an_erasure_that_died_and_clears_sqlite_s_files"]


@pytest.fixture(params=["waiting", "playing", "ended", "archived"])
def stage(request):
    """Of a private table."""
    return request.param


@pytest.fixture(params=[["--keep-live"], ["--abandon-live"], []], ids=str)
def live_option(request):
    return request.param
