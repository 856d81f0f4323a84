import pytest

from service.store.redis.wakeups import Waiter


@pytest.fixture
def workers_answer(club, monkeypatch):
    """The workers run whenever a request waits."""
    monkeypatch.setattr(Waiter, "wait", lambda *_: club.work())
