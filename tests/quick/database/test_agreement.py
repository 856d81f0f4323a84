"""The fault test's check of results passes a sound server, and notices each way of differing."""

import pytest

from tests.faults.agreement import disagreements
from tests.quick.database.club import DISPUTE
from tests.support.client import ok

AWARD = {"outcome": "upheld", "note": "So ruled", "remedy": {"type": "award", "side": 0}}


@pytest.fixture
def posted(club):
    """The results of a rated game that is awarded to the side that resigned."""
    table = club.client.open(rated=True)
    loser, _ = (club.member(name).join(table) for name in ("Ana", "Beto"))
    ok(loser.post("/resignation"))
    ok(loser.post("/disputes", DISPUTE))
    ruling = f"/v1/admin/tables/{table.id}/disputes/1/ruling"
    ok(club.operator.post(ruling, json=AWARD))
    club.later()
    return club.results()


def who_differs(club, posted):
    return [each.split()[1] for each in disagreements(club.client, posted)]


def test_the_webhook_may_repeat_and_reorder_but_not_miss_a_correction(club, posted):
    first, second = posted
    assert who_differs(club, [second, first, first]) == []
    assert who_differs(club, [first]) == ["webhook"]


def test_a_wrong_count_of_wins_is_noticed(club, posted):
    club.sql("UPDATE ratings SET wins = 1")
    assert who_differs(club, posted) == ["ratings"]


def test_a_feed_with_its_revisions_swapped_differs_from_everything(club, posted):
    rows = club.sql("SELECT result FROM results ORDER BY revision DESC")
    for revision, (result,) in enumerate(rows):
        club.sql("UPDATE results SET result = :r WHERE revision = :n", r=result, n=revision)
    everything = ["view", "listing", "webhook", "replay", "ratings", "ratings"]
    assert who_differs(club, posted) == everything
