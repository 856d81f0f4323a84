"""A rated game has one outcome, in its view, listing, result and ratings."""

import pytest
from alembic import command, config

from service.settings import DAY
from tests.quick.database.test_ratings import members, seated
from tests.support.client import ok

WEEK = 7 * DAY + 1


def outcome(club, table, players, game="brisca"):
    """Return the ending, winners and forfeits, once all that shows them is seen to agree."""
    view, result = table.view(), club.results()[-1]
    shown = view, ok(table.get(f"/replay/{view['seq']}")), *club.client.listing(), result
    ((ending, winners, forfeited),) = {
        (each["ending"], tuple(each["winners"]), tuple(each.get("forfeited", ()))) for each in shown
    }
    for seat, player in zip(view["seats"], players, strict=True):
        if winners:
            rating, has_won = player.rating(game), seat["side"] in winners
            assert (rating["wins"], rating["mu"] > 25) == (has_won, has_won)
        else:
            assert player.rating(game) is None
    return ending, winners, forfeited


@pytest.mark.parametrize(("game", "seats"), [("brisca", 2), ("truco", 4), ("escoba", 3)])
def test_an_idle_table_is_lost_by_the_side_that_was_to_act(club, game, seats):
    table = seated(club, players := members(club, seats), game)
    view = table.view()
    side, sides = view["seats"][view["to_act"][0]]["side"], range(len(view["scores"]))
    club.later(WEEK)
    others = tuple(each for each in sides if each != side)
    assert outcome(club, table, players, game) == ("abandoned", others, (side,))


def test_a_table_that_the_operator_closes_is_lost_by_nobody(club):
    table = seated(club, players := members(club, 2))
    ok(club.operator.post(f"/v1/admin/tables/{table.id}/closing"))
    assert outcome(club, table, players) == ("abandoned", (), ())


def test_an_unrated_table_has_no_forfeits(club):
    idle, left = club.client.start(), club.client.start()
    ok(left.players[0].leave())
    ok(left.players[1].post("/resignation"))
    club.later(WEEK)
    assert [each.view()["winners"] for each in (idle, left)] == [[], [0]]


@pytest.mark.parametrize("ending", ["resignation", "abandoned"])
def test_whoever_leaves_loses_whatever_the_last_player_then_does(club, ending):
    table = seated(club, players := members(club, 2))
    ok(table.players[0].leave())
    ok(table.players[1].post("/resignation")) if ending == "resignation" else club.later(WEEK)
    assert outcome(club, table, players) == (ending, (1,), (0,))


def test_nobody_wins_a_game_that_all_have_left(club):
    table = seated(club, players := members(club, 2), "truco", options={"target": 1})
    for each in table.players.values():
        ok(each.leave())
    assert outcome(club, table, players, "truco") == ("played_out", (), (0, 1))


def test_a_side_can_win_while_one_partner_stays(club):
    table = seated(club, players := members(club, 4), "truco")
    ok(table.players[0].leave())
    ok(table.players[1].post("/resignation"))
    assert outcome(club, table, players, "truco") == ("resignation", (0,), ())


def test_a_seat_that_a_bot_holds_wins_when_its_rival_resigns(club):
    table = seated(club, players := members(club, 2), turn_seconds=10)
    while not (view := table.view())["away"]:
        if view["to_act"] == [0]:
            club.later(11)
        else:
            ok(table.players[1].post("/actions", table.players[1].view()["legal"][0]))
    ok(table.players[1].post("/resignation"))
    assert outcome(club, table, players) == ("resignation", (0,), ())


def test_the_upgrade_corrects_a_leavers_win_and_rates_the_log_again(club, monkeypatch):
    table = seated(club, players := members(club, 2))
    with monkeypatch.context() as as_in_1_1_0:
        as_in_1_1_0.setattr("domain.table.view.outcome", lambda table: (table.match.winners, ()))
        ok(table.players[0].leave())
        ok(table.players[1].post("/resignation"))
        club.later()
    assert [each["winners"] for each in club.results()] == [[0]]
    club.sql("UPDATE meta SET name = 'ratings' WHERE name = 'rated-games'")
    club.sql("DROP TABLE rating_history")
    club.sql("DROP TABLE meetings")
    options = config.Config()
    options.set_main_option("script_location", "service.store.sql:migrations")
    with club.service.database.required().database.write() as options.attributes["connection"]:
        command.stamp(options, "3")
        command.upgrade(options, "4")
    club.work()
    assert outcome(club, table, players) == ("resignation", (1,), (0,))
