"""A player's statistics follow its ended tables and their results."""

import pytest
from alembic import command, config

from service.settings import DAY
from service.store.sql import statistics as store
from tests.quick.database.club import DISPUTE, Club
from tests.quick.database.test_ratings import members
from tests.support.cli import run
from tests.support.client import ok, refusal
from tests.support.roles import ADMIN_TOKEN

NOTHING = {"games": 0, "wins": 0, "think_seconds": 0, "clock_moves": 0}
NOTHING |= {"luck": {"deals": 0, "percentile": None}}


def ask(club, player_id, token=None, **query):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return club.client.get(f"/v1/players/{player_id}/statistics", params=query, headers=headers)


def counts(club, member, token=None, **query):
    found = ok(ask(club, member.id, token, **query))
    return found["games"], found["wins"], found["luck"]["deals"]


def every_answer(club, players):
    queries = [{}, *({"against": each.id} for each in players)]
    asked = ((p.id, token, q) for p in players for token in (None, p.token) for q in queries)
    return [ok(ask(club, id, token, **query)) for id, token, query in asked]


def started(club, players, game="brisca", **terms):
    table = club.hosted(game, len(players), **terms)
    for each in players:
        each.join(table, invitation=table.invited.token)
    return table


def lost_by_first(club, players, game="brisca", **terms):
    table = started(club, players, game, **terms)
    club.wait(2)
    table.players[table.invited.view()["to_act"][0]].move()
    ok(table.players[0].post("/resignation"))
    return table


def rule(club, table, **remedy):
    number = ok(table.players[0].post("/disputes", DISPUTE))["id"]
    ruling = {"outcome": "upheld", "note": "So it was", "remedy": remedy}
    ok(club.operator.post(f"/v1/admin/tables/{table.id}/disputes/{number}/ruling", json=ruling))


@pytest.fixture
def season(club):
    """Ana loses to Beto in public and beats Carla in private."""
    ana, beto, carla = players = members(club, 3)
    tables = lost_by_first(club, [ana, beto]), lost_by_first(club, [carla, ana], private=True)
    club.later()
    assert counts(club, ana, ana.token) == (2, 1, 2)
    return players, tables


def test_a_table_counts_once_it_has_ended_with_its_time_and_the_clock_s_moves(club):
    table = started(club, players := members(club, 2), turn_seconds=30)
    slow = table.on_turn().seat
    club.wait(4.5)
    table.on_turn().move()
    club.later(30)
    assert [ok(ask(club, each.id, each.token)) for each in players] == [NOTHING] * 2
    ok(table.players[slow].post("/resignation"))
    found = [ok(ask(club, players[seat].id)) for seat in (slow, 1 - slow)]
    assert [[*each.values()][:4] for each in found] == [[1, 0, 4.5, 0], [1, 1, 30, 1]]
    assert all(
        each["luck"]["deals"] == 1 and 0 < each["luck"]["percentile"] < 100 for each in found
    )


def test_the_filters_pick_a_game_and_a_rival_who_is_no_partner(club):
    ana, beto, carla, _ = four = members(club, 4)
    lost_by_first(club, four, "truco")
    lost_by_first(club, [carla, ana])
    assert counts(club, ana) == (2, 1, 2)
    assert counts(club, ana, game="truco") == counts(club, ana, against=beto.id) == (1, 0, 1)
    assert counts(club, ana, against=carla.id) == (1, 1, 1)
    assert counts(club, ana, against=carla.id, game="truco") == (0, 0, 0)
    assert counts(club, ana, against=ana.id) == (0, 0, 0)
    assert refusal(ask(club, ana.id, game="poker")) == (422, "not_a_choice")
    for id in ("0" * len(ana.id), "nobody"):
        assert refusal(ask(club, id)) == refusal(ask(club, ana.id, against=id))
        assert refusal(ask(club, id)) == (404, "no_such_player")


@pytest.mark.parametrize("terms", [{"listed": False}, {"private": True, "rated": True}])
def test_an_unlisted_table_shows_only_to_the_operator_and_to_those_who_sat_at_it(club, terms):
    ana, beto, carla = members(club, 3)
    lost_by_first(club, [ana, beto], **terms)
    revoked = ana.other_device()
    revoked.send("DELETE", f"/tokens/{revoked.token.split('_')[2]}").raise_for_status()
    for token in (None, carla.token, revoked.token, ana.token[:-4] + "0000", "junk"):
        for query in ({}, {"against": beto.id}, {"against": carla.id}):
            assert ok(ask(club, ana.id, token, **query)) == NOTHING
    assert ok(ask(club, ana.id, beto.token)) == NOTHING
    assert counts(club, ana, ana.token) == counts(club, ana, ADMIN_TOKEN) == (1, 0, 1)
    assert counts(club, ana, beto.token, against=beto.id) == (1, 0, 1)


@pytest.mark.parametrize("state", ["ended", "archived"])
def test_games_and_wins_follow_the_feed_s_corrections(club, state):
    table = lost_by_first(club, players := members(club, 2))
    club.later(601 if state == "archived" else 1)
    luck = ok(ask(club, players[0].id))["luck"]
    for remedy, winners in (({"type": "award", "side": 0}, [0]), ({"type": "annul"}, [])):
        rule(club, table, **remedy)
        assert club.results()[-1]["winners"] == winners
        for side, (one, other) in enumerate((players, players[::-1])):
            expected = len(winners), winners.count(side), 1
            assert counts(club, one) == counts(club, one, against=other.id) == expected
    assert ok(ask(club, players[0].id))["luck"] == luck


def test_a_ruling_counts_though_the_start_of_its_table_can_no_longer_be_read(club, monkeypatch):
    table = lost_by_first(club, players := members(club, 2))
    club.later()
    monkeypatch.setattr("service.projections.archiving.figures_by_seat", lambda *_: [][0])
    rule(club, table, type="award", side=0)
    assert [counts(club, each) for each in players] == [(1, 1, 1), (1, 0, 1)]


def test_a_table_that_is_filed_again_counts_once(club):
    table = lost_by_first(club, players := members(club, 2))
    before = every_answer(club, players)
    club.service.archiver.archive_table(table.id)
    club.service.archiver.refile(table.id)
    club.later()
    club.service.archiver.refile(table.id)
    assert every_answer(club, players) == before


def test_a_rebuild_mends_the_figures_and_keeps_a_deleted_table_s(club, season, monkeypatch):
    players, (kept, deleted) = season
    before = every_answer(club, players)
    club.operator.delete(f"/v1/admin/tables/{deleted.id}").raise_for_status()
    assert every_answer(club, players) == before
    club.sql("UPDATE player_figures SET luck = -1 WHERE table_id = :id", id=kept.id)
    club.sql("UPDATE player_totals SET wins = 9")
    club.sql("INSERT INTO player_totals VALUES ('zz', '', 'truco', TRUE, 1, 1, 1, 1, 1, 1)")
    monkeypatch.setattr(store, "PLAYERS_A_RECOUNT", 2)
    assert len([*club.service.rebuilder.rebuild()]) == 1
    assert every_answer(club, players) == before
    assert club.sql("SELECT * FROM player_totals WHERE player_id = 'zz'") == []


def test_tables_that_expire_still_count_also_after_an_export_and_an_import(
    club, season, redis_url, database_url, tmp_path
):
    players, _ = season
    club.wait(2 * DAY)
    lost_by_first(club, players[1:])
    before = every_answer(club, players)
    expiring = club.another_process(keep_days=1)
    expiring.archiver.delete_expired()
    expiring.close()
    assert len(club.results(club.operator)) == 1
    run("export", tmp_path / "backup", REDIS_URL=redis_url, TAPETE_DATABASE_URL=database_url)
    club.redis.flushall()
    url = f"sqlite:///{tmp_path}/new.db"
    for _ in range(2):
        run("import", tmp_path / "backup", REDIS_URL=redis_url, TAPETE_DATABASE_URL=url)
    assert every_answer(Club(redis_url, database_url=url), players) == before


def test_an_erased_player_has_no_statistics_and_its_rivals_keep_theirs(club, season):
    (ana, beto, _), _ = season
    before = ok(ask(club, beto.id))
    ana.send("DELETE").raise_for_status()
    for answer in (ask(club, ana.id), ask(club, beto.id, against=ana.id)):
        assert refusal(answer) == (404, "no_such_player")
    assert ok(ask(club, beto.id)) == before


def test_the_upgrade_counts_the_tables_that_were_archived_before_it(club, season):
    players, tables = season
    club.archived()
    before = every_answer(club, players)
    club.sql("DROP TABLE player_figures")
    club.sql("DROP TABLE player_totals")
    options = config.Config()
    options.set_main_option("script_location", "service.store.sql:migrations")
    with club.service.database.required().database.write() as options.attributes["connection"]:
        command.stamp(options, "5")
        command.upgrade(options, "6")
    due = club.service.database.required().archive.due(club.time, 10)
    assert sorted(due) == sorted(each.id for each in tables)
    club.work()
    assert every_answer(club, players) == before
