"""Each release's export, imported into a real Redis and SQLite."""

import pytest

from tests.support.collecting import quick_tests

globals().update(quick_tests("compatibility/conftest.py", "compatibility/test_stores.py"))


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/tapete.db"
