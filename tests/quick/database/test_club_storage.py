"""Clubs and tournaments through exports, rebuilds, restores, damage and erasure."""

import pytest

from service.errors import CorruptStreamError
from tests.quick.database.clubhouse import Clubhouse
from tests.support.cli import run
from tests.support.client import ok, refusal


@pytest.fixture
def transfer(redis_url, database_url, tmp_path):
    def transfer(command, *options, url=database_url, status=0):
        stores = {"REDIS_URL": redis_url, "TAPETE_DATABASE_URL": url}
        return run(command, *options, tmp_path / "backup", status=status, **stores).output

    return transfer


def own_ids(player):
    return [each["id"] for each in ok(player.send("GET", "/clubs"))["clubs"]]


def test_an_import_extends_a_club_and_never_shortens_or_forks_it(club, transfer):
    house = Clubhouse(club)
    ana = house.member("Ana", "arbiter")
    before = house.view()
    transfer("export")
    assert "tournaments added: 0. Extended: 0. Unchanged: 1" in transfer("import")
    club.sql("DELETE FROM club_events WHERE version > 1")
    club.sql("DELETE FROM stream_facets")
    assert refusal(house.send(ana, "GET")) == (404, "no_such_club")  # No cache outlives a restore.
    assert "tournaments added: 0. Extended: 1" in transfer("import")
    assert (house.view(), own_ids(ana)) == (before, [house.id])
    ok(house.set_role(ana, "banned"))
    assert "Further on here: 1" in transfer("import")
    club.sql("DELETE FROM club_events WHERE version > 2")
    ok(house.set_role(ana, "organiser"))
    assert "a different history here, from entry 3" in transfer("import", status=1)
    assert house.roles()["Ana"] == "organiser"


def test_a_rebuild_refiles_clubs_and_a_damaged_one_holds_up_no_other(club, transfer):
    house = Clubhouse(club)
    damaged, ana = Clubhouse(club, house.founder), house.member("Ana")
    club.sql("UPDATE club_events SET entry = :junk WHERE id = :id", junk=b"{}", id=damaged.id)
    assert refusal(damaged.send(house.founder, "GET")) == (503, "history_unreadable")
    club.sql("UPDATE stream_facets SET id = 'gone' WHERE facet = :id", id=ana.id)
    (fault,) = club.service.rebuilder.rebuild()
    assert (type(fault), fault.id) == (CorruptStreamError, damaged.id)
    assert own_ids(house.founder) == own_ids(ana) == club.service.clubs.of_member(ana.id)
    assert f"Club {damaged.id} cannot be read" in transfer("export", status=1)
    assert f"Club {damaged.id} is not in this export" in transfer("import")
    house.founder.send("DELETE").raise_for_status()
    club.archive()
    assert house.roles(ana) == {"Ana": "organiser"}
