"""The tests of disputes, in each game and on each database."""

import pytest

from domain.games import GAMES
from tests.slow.disputes.conftest import club, conforms, strict_club  # noqa: F401
from tests.support.collecting import collected

globals().update(collected("slow/disputes/test_[!n]*.py", "slow/disputes/test_no*.py"))


@pytest.fixture(params=GAMES)
def game(request):
    return request.param
