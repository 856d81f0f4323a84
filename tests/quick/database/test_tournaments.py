from pathlib import Path

import pytest

from domain.times import stamp
from service.errors import DatabaseError
from service.store.redis.heartbeats import Heartbeat
from tests.quick.database.clubhouse import Clubhouse, send
from tests.quick.database.cup import TRUCO, Cup, create
from tests.support.client import ok, refusal

PAIRS = TRUCO | {"seats": 4}


def test_bad_terms_are_refused_before_anyone_enters(club):
    house = Clubhouse(club)
    for terms, words in [
        ({"table": {"game": "brisca", "seats": 4}}, "would have 4"),
        ({"table": TRUCO | {"bots": {"1": "basic"}}}, "a bot's or reserved"),
        ({"table": TRUCO | {"options": {"target": 0}}}, "target"),
        ({"best_of": 2}, "odd number"),
        ({"groups": 2}, "only a tournament of groups"),
        ({"format": "groups", "groups": 1, "advance": 1}, "at least two"),
        ({"format": "groups", "groups": 100, "advance": 3}, "more than the 256"),
        ({"starts_at": "2001-01-01"}, "has passed"),
        ({"starts_at": "soon"}, "a time such as"),
    ]:
        answer = create(house, **terms)
        assert (answer.status_code, words in answer.json()["detail"]) == (422, True), answer.text
    assert refusal(create(house, by=house.member("Ana"))) == (403, "not_an_organiser")
    first, again = (ok(create(house, key="one")) for _ in range(2))
    assert [each["id"] for each in house.view()["tournaments"]] == [first["id"]] == [again["id"]]
    assert (first["table"]["turn_seconds"], first["table"]["private"]) == (60, True)
    hidden = send(club, club.member("Eva"), "GET", f"/v1/tournaments/{first['id']}")
    assert refusal(hidden) == (404, "no_such_tournament")


def test_partners_confirm_sit_opposite_and_can_check_the_draw(club):
    cup = Cup(club, 2, table=PAIRS, format="round_robin")
    ana, beto, cris = map(cup.member, ("Ana", "Beto", "Cris"))
    assert refusal(cup.enter([ana, beto], by=cris)) == (403, "not_your_entry")
    assert refusal(cup.enter([ana, ana])) == (422, "wrong_entry_size")
    assert refusal(cup.enter([ana, club.member("Eva")])) == (422, "entrant_not_a_member")
    hopeful = ok(cup.enter([cris, beto], by=cris))["id"]
    entry, again = (ok(cup.enter([ana, beto], by=ana, key="k", entropy="c0ffee")) for _ in range(2))
    assert entry == again
    assert cup.view(by=beto)["invitations"] == [hopeful, entry["id"]]
    confirmed = ok(cup.send("POST", f"/entries/{entry['id']}/confirm", by=beto))
    assert confirmed["status"] == "confirmed"
    twice = cup.send("POST", f"/entries/{hopeful}/confirm", by=beto)
    assert refusal(twice) == (409, "already_entered")
    before = cup.send("GET").text + cup.send("GET", "/events").text

    view, draw = cup.start().start().view(by=ana), cup.history("draw_made")[0]["data"]
    assert draw["secret"] not in before
    check_draw_as_documented(cup.view("/events")["events"])
    assert [each["status"] for each in view["entries"]][2:] == ["left_out", "confirmed"]
    assert entry["id"] == view["own_entry"] in view["next_match"]["entries"]
    (game,) = (game for match in view["matches"] for game in match["games"])
    seats = [seat["reserved"] for seat in cup.table(game["table"])["seats"]]
    players = {each["id"]: each["players"] for each in view["entries"]}
    assert [seats[::2], seats[1::2]] == [players[each] for each in game["sides"]]


def check_draw_as_documented(events):
    page = Path(__file__).parents[3] / "docs/client/tournaments.md"
    exec(page.read_text().split("```python")[1].split("```")[0], names := {})
    names["check_draw"](events)


def test_the_absent_lose_when_check_in_ends_and_an_outage_does_not_count(club):
    cup = Cup(club, 4, best_of=3).start()
    present = cup.sit("1-1", seats=[1])["sides"][1]
    club.wait(1)
    club.time += 100_000
    club.api_since = club.time
    club.service.heartbeats.beat("api", Heartbeat(club.time, club.time))
    club.later(550)
    assert [cup.match(id)["state"] for id in ("1-1", "1-2")] == ["check_in"] * 2
    club.later(50)
    club.work()
    view = cup.view()
    assert [(m["decision"], m["winner"]) for m in view["matches"]] == [
        ("walkover", present),
        ("walkover", None),
        ("bye", present),
    ]
    assert (view["status"], view["winner"]) == ("finished", present)
    first = view["standings"][0]
    assert (first["entry"], first["wins"], first["points_for"]) == (present, 1, 18)


def test_a_knockout_waits_for_a_dispute_and_then_for_its_corrected_result(club, monkeypatch):
    cup = Cup(club, 3).start()
    one, other = cup.match("1-1")["entries"]
    cup.dispute(game := cup.sit("1-1"))
    cup.end(game, one)
    assert (cup.match("1-1")["state"], cup.match("2-1")["tables"]) == ("held", [])
    with monkeypatch.context() as patch:
        patch.setattr(club, "archive", lambda: None)
        cup.rule(game, other)
        club.service.tournament_runner.advance(cup.id)
        assert cup.match("2-1")["tables"] == []
    club.work()
    assert (cup.match("1-1")["winner"], cup.match("2-1")["state"]) == (other, "check_in")
    assert other in cup.match("2-1")["entries"]


def test_a_late_correction_is_left_to_the_organiser_who_can_undo_later_matches(club):
    cup = Cup(club, 3).start()
    one, other = cup.match("1-1")["entries"]
    game, final = cup.play("1-1", one), cup.sit("2-1")
    cup.dispute(game)
    cup.rule(game, other)
    club.work()
    late = cup.match("1-1")
    assert (late["winner"], late["correction"]["winner"]) == (one, other)
    assert ok(cup.set_result("1-1", other))["correction"] is None
    club.work()
    assert cup.table(final["table"])["status"] == "abandoned"
    cup.play("2-1", other)
    assert cup.view()["winner"] == other
    (decided,) = (e for e in cup.history("match_decided") if e["by"])
    assert (decided["by_name"], decided["data"]["reason"]) == ("Olga", "Agreed")


def test_a_player_is_replaced_only_between_games_and_sides_alternate(club):
    cup = Cup(club, 2, best_of=3).start()
    first, substitute = cup.sit("1-1"), cup.member()
    entry = first["sides"][0]
    body = {"player": first["players"][0], "substitute": substitute.id, "reason": "Ill"}
    assert refusal(cup.send("POST", f"/entries/{entry}/replace", body)) == (409, "game_under_way")
    cup.end(first, entry)
    ok(cup.send("POST", f"/entries/{entry}/replace", body))
    club.work()
    _, given_up, second = cup.match("1-1")["games"]
    assert cup.table(given_up["table"])["ending"] == "cancelled"
    assert second["players"] == [first["players"][1], substitute.id]
    assert club.service.tournaments.load(cup.id).tournament.has_played(first["players"][0])
    ok(cup.send("POST", "/cancel", {"reason": "Rain"}))
    assert cup.table(second["table"])["ending"] == "cancelled"
    assert (cup.view()["status"], cup.view()["reason"]) == ("cancelled", "Rain")


def test_a_death_after_opening_a_table_opens_no_second_and_a_lost_one_is_replayed(
    club, monkeypatch
):
    cup, new_tables = Cup(club, 2), club.service.new_tables
    open_for_match = new_tables.open_for_match

    def open_and_die(*arguments):
        open_for_match(*arguments)
        raise DatabaseError

    with monkeypatch.context() as patch:
        patch.setattr(new_tables, "open_for_match", open_and_die)
        patch.setattr(club, "archive", lambda: None)
        cup.start()
    (table,) = club.service.log.table_ids()
    club.another_process().tournament_runner.advance(cup.id)
    assert cup.match("1-1")["tables"] == [table] == club.service.log.table_ids()
    club.service.archiver.remove_from_redis(table, None)
    club.work()
    assert [game["ending"] for game in cup.match("1-1")["games"]] == ["abandoned", None]


@pytest.mark.parametrize(("entries", "status"), [(1, "open"), (2, "playing")])
def test_it_starts_at_its_time_if_it_can(club, entries, status):
    cup = Cup(club, entries, starts_at=stamp(club.time + 60_000))
    club.later(59)
    assert cup.view()["status"] == "open"
    club.later(1)
    view = cup.view()
    assert (view["status"], view["start_missed"]) == (status, status == "open")
    assert len(view["entries"]) == entries


def test_an_erased_player_leaves_no_name(club):
    cup = Cup(club, 1)
    entry = ok(cup.enter([zoila := cup.member("Zoila")], name="Zoila's own"))["id"]
    ok(cup.start().set_result("1-1", entry, "Zoila came"))
    club.service.tournament_runner.forget_player(zoila.id)
    assert cup.view()["entries"][1]["name"] == "Entry 2"
    stored = repr(club.sql("SELECT entry FROM tournament_events"))
    assert "Los Primos" in stored
    assert "Zoila" not in stored + cup.send("GET", "/events").text + str(cup.match("1-1"))
    assert club.another_process().tournaments.load(cup.id).tournament.status == "finished"


def test_groups_wait_for_a_dispute_and_one_who_withdraws_gives_way(club):
    cup = Cup(club, 3, format="groups", table={"game": "dedo_cagado", "seats": 2}).start()
    gone, second = cup.match("1-1")["entries"]
    cup.dispute(game := cup.play("1-1", gone))
    player = cup.players[game["players"][0]]
    ok(cup.send("POST", f"/entries/{gone}/withdraw", by=player))
    club.work()
    (last,) = (each for each in cup.view()["matches"] if each["state"] == "check_in")
    (first,) = set(last["entries"]) - {second}
    cup.play(last["id"], first)
    assert [each["state"] for each in cup.view("?round=1")["matches"]] == ["held"]
    assert cup.view()["matches"][0]["state"] == "held"
    ok(cup.set_result("1-1", gone))
    view = cup.view()
    assert view["matches"][0]["state"] == "decided"
    assert [each["entry"] for each in view["group_standings"][0]["standings"]] == [
        first,
        gone,
        second,
    ]
    assert [each["entries"] for each in cup.view("?group=0")["matches"]] == [[first, second]]
