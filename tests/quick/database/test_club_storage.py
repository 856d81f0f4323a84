"""Clubs and tournaments through exports, rebuilds, restores, damage and erasure."""

from contextlib import closing

import pytest

from service.clock import SteadyClock
from service.errors import CorruptStreamError
from service.projections.scrubber import Scrubber
from service.store.redis import keys
from tests.quick.database.club import Club
from tests.quick.database.clubhouse import Clubhouse
from tests.quick.database.cup import Cup
from tests.support.cli import run
from tests.support.client import ok, refusal
from tests.support.rig import SIGNING_KEY
from tests.support.sqlite import with_schema


@pytest.fixture
def transfer(redis_url, database_url, tmp_path):
    def transfer(command, *options, url=database_url, status=0):
        stores = {"REDIS_URL": redis_url, "TAPETE_DATABASE_URL": url}
        stores["TAPETE_SIGNING_KEY"] = SIGNING_KEY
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


@pytest.fixture
def live_option():
    """The long tier has the others."""
    return ["--keep-live"]


def test_a_running_tournament_goes_on_to_its_winner_on_a_new_server(
    club, transfer, live_option, redis_url, tmp_path
):
    cup = Cup(club, entries=3).start()
    (semifinal,) = (each for each in cup.view()["matches"] if each["tables"])
    cup.play(semifinal["id"], winner := semifinal["entries"][0])
    final = cup.view()["matches"][-1]["id"]
    game, before = cup.sit(final), cup.view()
    transfer("export")
    club.redis.flushall()
    url, keeps = with_schema(f"sqlite:///{tmp_path}/new.db"), "--keep-live" in live_option
    report = transfer("import", *live_option, url=url, status=0 if live_option else 1)
    assert "tournaments added: 2" in report
    cup.server = new = Club(redis_url, database_url=url)
    with closing(new.service):
        new.time = club.time
        assert cup.view() == before
        new.work()
        cup.end(game if keeps else cup.sit(final), winner)
        assert (cup.view()["winner"], len(cup.match(final)["tables"])) == (winner, 2 - keeps)


def test_an_erased_name_leaves_a_tournament_and_no_older_export_brings_it_back(
    club, transfer, tmp_path
):
    def is_stored():
        club.service.make(Scrubber, stale_files=list).scrub_if_due()
        on_disk = b"".join(each.read_bytes() for each in tmp_path.glob("tapete.db*"))
        return "Quetzal" in club.all_that_is_stored() or b"Quetzal" in on_disk

    cup = Cup(club, entries=1)
    entry = ok(cup.enter([gone := cup.member("Quetzal")], name="Los de Quetzal"))["id"]
    ok(cup.send("POST", f"/entries/{entry}/disqualify", {"reason": "Quetzal cheated"}))
    transfer("export")
    gone.send("DELETE").raise_for_status()
    assert not is_stored()
    assert "Further on here: 2" in transfer("import")
    for kind in ("club", "tournament"):
        club.sql(f"DELETE FROM {kind}_events")
    assert "tournaments added: 2" in transfer("import")
    assert not is_stored()
    assert cup.view()["entries"][0]["name"] == "Los Primos"
    assert "Quetzal" not in repr([cup.view(), cup.view("/events")])
    assert cup.house.view()["member_count"] == 2


def test_a_later_export_brings_its_erasures_to_a_server_that_has_the_earlier(club, transfer):
    cup = Cup(club)
    ok(cup.enter([gone := cup.member("Quetzal")], name="Los de Quetzal"))
    earlier = club.sql("SELECT * FROM tournament_events")
    gone.send("DELETE").raise_for_status()
    club.archive()
    transfer("export")
    club.sql("DELETE FROM tournament_events")
    for row in earlier:
        club.sql("INSERT INTO tournament_events VALUES (:id, :version, :entry)", **row._mapping)
    assert "tournaments added: 0. Extended: 1" in transfer("import")
    assert "Quetzal" not in club.all_that_is_stored()


@pytest.mark.parametrize(("option", "tables"), [("--keep-live", 1), ("--abandon-live", 2)])
def test_the_time_between_an_export_and_its_import_gives_no_walkover(
    club, transfer, monkeypatch, option, tables
):
    monkeypatch.setattr(SteadyClock, "now", lambda _: club.time)
    cup = Cup(club, 2).start()
    transfer("export")
    club.redis.delete(keys.events(cup.match("1-1")["tables"][0]))
    club.wait(3600)
    transfer("import", option)
    club.later(550)
    match = cup.match("1-1")
    assert (match["state"], len(match["tables"])) == ("check_in", tables)
    club.later(651)
    club.work()
    assert cup.match("1-1")["walkover"]
