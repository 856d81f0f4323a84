import pytest

from service.store.redis.wakeups import Waiter
from tests.quick.database.conftest import club, open_club  # noqa: F401


@pytest.fixture
def workers_answer(club, monkeypatch):  # noqa: F811
    """The workers run whenever a request waits."""
    monkeypatch.setattr(Waiter, "wait", lambda *_: club.work())
