"""The quick tier's tests of disputes, on a real Redis and each database."""

import pytest

from domain.games import GAMES
from tests.support.collecting import quick_tests

globals().update(
    quick_tests("disputes/conftest.py", "disputes/test_[!n]*.py", "disputes/test_no*.py")
)


@pytest.fixture(params=GAMES)
def game(request):
    return request.param
