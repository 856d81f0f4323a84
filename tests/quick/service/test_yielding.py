"""Long computations pause for other requests, and a move never does."""

import pytest

from service import clock


@pytest.mark.parametrize("items", [0, 1, 2, 5])
def test_a_pause_comes_only_between_two_items(monkeypatch, items):
    pauses = []
    monkeypatch.setattr(clock, "LONGEST_STRETCH_SECONDS", -1)
    monkeypatch.setattr(clock, "pause", lambda: pauses.append(None))
    assert [len(pauses) for _ in clock.yielding(range(items))] == [*range(items)]
    assert len(pauses) == max(0, items - 1)
