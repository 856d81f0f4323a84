"""Players, their devices, their own tables, and erasure."""

import pytest
import sqlalchemy as sa

from api.app import create_app
from tests.quick.database.club import DISPUTE, Member
from tests.support.client import Viewer, ok, refusal

NAME = "Zuriñe Quetzal"


def test_a_player_has_one_seat_from_every_device_and_no_token_is_stored(club):
    phone = club.member(NAME)
    laptop, table = phone.other_device(), club.client.open()
    first = phone.join(table)
    table.join("Beto")
    again = laptop.join(table)
    assert again.seat == first.seat
    assert first.view()["state"] == again.view()["state"] == laptop.at(table).view()["state"]
    seats = table.view()["seats"]
    assert [(s["name"], s["player"]) for s in seats] == [(NAME, phone.id), ("Beto", None)]
    assert table.play_out()["status"] == "finished"
    club.later()
    assert phone.join(table).view()["seat"] == first.view()["seat"]
    stored = club.all_that_is_stored()
    assert not [each for each in (phone, laptop, first, again) if each.token[-48:] in stored]


def test_revoking_a_device_ends_the_seat_tokens_that_it_obtained_and_no_others(club):
    phone = club.member()
    laptop, table = phone.other_device(), club.client.open()
    lost, kept = phone.join(table), laptop.join(table)
    ticket = ok(lost.post("/tickets"))["ticket"]
    other = next(t for t in ok(laptop.send("GET", "/tokens"))["tokens"] if not t["current"])
    assert laptop.send("DELETE", f"/tokens/{other['id']}").status_code == 204
    assert refusal(laptop.send("DELETE", f"/tokens/{other['id']}")) == (404, "no_such_token")
    assert refusal(phone.send("GET")) == (401, "not_a_player")
    assert refusal(phone.at(table).post("/seats", {"name": "Ana"})) == (401, "not_a_player")
    assert refusal(lost.get()) == (401, "wrong_token")
    assert refusal(table.get("/stream", ticket=ticket)) == (401, "wrong_ticket")
    club.redis.delete(*club.redis.keys("tapete:derived:*player*"))
    assert refusal(lost.get()) == (401, "wrong_token")
    assert kept.get().is_success


def test_a_seat_s_token_is_not_its_player_s(club):
    ana, table, other = club.member(), club.client.open(), club.client.open()
    seated = ana.join(table)
    ana.join(other)
    assert refusal(Member(club.client, "", "", seated.token).send("GET")) == (401, "not_a_player")
    assert refusal(Viewer(club.client, other.id, seated.token).get()) == (401, "wrong_token")


def test_a_player_s_move_touches_redis_alone(club):
    table, statements = club.client.open(), []
    for name in ("Ana", "Beto"):
        club.member(name).join(table)
    mover, api = table.on_turn(), create_app(club.service).test_client()
    action = mover.view()["legal"][0]

    def count(connection, cursor, statement, *_):
        statements.append(statement)

    sa.event.listen(sa.Engine, "before_cursor_execute", count)
    try:
        answer = api.post(f"{table.path}/actions", json=action, headers=mover.headers())
        assert statements == []
        assert api.get("/v1/results").status_code == 200
        assert statements != []
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", count)
    assert [seat["name"] for seat in answer.json["seats"]] == ["Ana", "Beto"]


def test_a_repeat_with_its_key_gives_the_same_player(club):
    def create(name):
        headers = {"Idempotency-Key": "k" * 40}
        return club.client.post("/v1/players", json={"name": name}, headers=headers)

    assert ok(create("Ana")) == ok(create("Ana"))
    assert refusal(create("Beto")) == (422, "key_reused")


@pytest.mark.parametrize("name", ["", " ", "a\nb", "x" * 41, 7])
def test_a_bad_name_is_refused(club, name):
    assert club.client.post("/v1/players", json={"name": name}).status_code == 422


def test_creating_players_is_limited(open_club):
    client = open_club(players_per_minute=3).client
    answers = [client.post("/v1/players", json={"name": "Ana"}) for _ in range(7)]
    assert answers[0].status_code == 201
    assert refusal(answers[-1])[0] == 429


def test_devices_are_limited_and_the_operator_can_let_a_player_back_in(club, monkeypatch):
    monkeypatch.setattr("service.commands.players.MOST_DEVICES", 2)
    ana = club.member()
    ana.other_device()
    assert refusal(ana.send("POST", "/tokens")) == (409, "too_many_tokens")
    path = f"/v1/admin/players/{ana.id}/tokens"
    assert club.client.post(path).status_code == 401
    ana.token = ok(club.operator.post(path))["token"]
    assert ok(ana.send("GET"))["id"] == ana.id


def test_a_player_s_tables_come_live_first_with_whose_turn_it_is(club):
    ana = club.member()
    old, live = club.hosted(listed=False), club.hosted(private=True, reserved={"0": ana.id})
    for table in (old, live):
        ana.join(table)
        table.join("Beto", table.invited.token)
    ok(old.players[0].post("/resignation"))
    club.later()
    kept = club.hosted(reserved={"1": ana.id})
    club.client.start()
    found, cursor = [], "live"
    while cursor:
        page = ok(ana.send("GET", "/tables", limit=1, cursor=cursor))
        found, cursor = found + page["tables"], page["next"]
    assert [(t["id"], t["seat"]) for t in found] == [(live.id, 0), (kept.id, 1), (old.id, 0)]
    assert found[0]["to_act"] == live.host.view()["to_act"]
    assert [t["your_turn"] for t in found] == [found[0]["to_act"] == [0], False, False]


def answers_about(club, *tables):
    paths = ["", "/events", "/moves?names=true", "/rounds?names=true", "/replay/3", "/disputes"]
    paths += ["/record", "/audit"]
    paths = [table.path + path for table in tables for path in paths]
    paths += ["/v1/tables", "/v1/results", "/v1/records", "/v1/leaderboard?game=brisca"]
    return {path: club.operator.get(path).text for path in [*paths, "/v1/admin/disputes"]}


def test_renaming_and_erasing_reach_every_answer_and_both_stores(club):
    gone, stays = club.member("Quetzal"), club.member("Beto")
    archived, ended, live = (club.client.open(rated=True) for _ in range(3))
    for table in (archived, ended, live):
        gone.join(table)
        stays.join(table)
        ok(table.players[0].post("/disputes", DISPUTE))
        table.play_out(moves=2)
        if table is not live:
            ok(table.players[0].post("/resignation"))
        if table is archived:
            club.later()
    before = answers_about(club, archived, ended, live)
    named = {path for path, text in before.items() if "Quetzal" in text}
    assert {archived.path + "/moves?names=true", live.path, "/v1/tables", "/v1/results"} <= named
    assert not [path for path in named if "record" in path]
    assert "Quetzal" in club.all_that_is_stored()

    ok(gone.send("PATCH", body={"name": "Xochitl"}))
    renamed = answers_about(club, archived, ended, live)
    assert {path for path, text in renamed.items() if "Xochitl" in text} == named
    assert [t["id"] for t in club.client.listing(player="xochitl")] != []

    assert gone.send("DELETE").status_code == 204
    after = answers_about(club, archived, ended, live)
    for text in (*after.values(), club.all_that_is_stored()):
        assert "quetzal" not in text.lower()
        assert "xochitl" not in text.lower()
    assert club.client.listing(player="xochitl") == []
    assert refusal(gone.send("GET")) == (401, "not_a_player")
    assert refusal(live.players[0].get()) == (401, "wrong_token")
    assert refusal(club.client.get(f"/v1/players/{gone.id}")) == (404, "no_such_player")
    assert gone.id not in after["/v1/leaderboard?game=brisca"]
    for table in (archived, ended):
        assert after[table.path + "/record"] == before[table.path + "/record"]
        assert ok(table.get("/audit"))["valid"]
        assert table.players[1].replay(5, seat="all")["state"]["hands"]
