"""All of the quick tier's tests of the database, on a real Redis and each database."""

import pytest

from tests.support.collecting import quick_tests

globals().update(quick_tests("database/conftest.py", "database/test_*.py"))


@pytest.fixture(params=["waiting", "playing", "ended", "archived"])
def stage(request):
    """Of a private table."""
    return request.param
