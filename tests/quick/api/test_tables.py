"""Opening a table, sitting at it, playing, and getting up again."""

import hashlib
from functools import partial

import pytest

from tests.quick.compatibility.expecting import assert_holds
from tests.support.client import Table, Viewer, at_once, ok, refusal


def test_the_games_come_with_their_seats_presets_options_and_bots(client):
    games = {game["name"]: game for game in ok(client.get("/v1/games"))["games"]}
    assert {name: game["seats"] for name, game in games.items()} == {
        "dedo_cagado": [2, 3, 4, 5, 6, 7, 8],
        "truco": [2, 4, 6],
        "brisca": [2, 3, 4, 5, 6],
        "escoba": [2, 3, 4, 5, 6],
    }
    for name, game in games.items():
        assert {"random", "basic"} <= set(game["bots"])
        for rules in ("house", "traditional"):
            options = client.open(name, rules=rules, options={}).view()["options"]
            assert options == game["presets"][rules]
            assert options.keys() == game["options"]["properties"].keys()


def test_a_new_table_waits_under_house_rules_and_is_listed(client):
    answer = client.post("/v1/tables", json={"game": "truco", "seats": 2, "bots": {"1": "random"}})
    expected = {
        "game": "truco",
        "rules": "house",
        "status": "waiting",
        "seq": 1,
        "round": 0,
        "seats": [
            {"seat": 0, "side": 0, "name": None, "bot": None},
            {"seat": 1, "side": 1, "name": "Bot", "bot": "random"},
        ],
        "seat": None,
        "to_act": [],
        "deadline": None,
        "scores": [0, 0],
        "winners": [],
        "legal": [],
        "listed": True,
        "bot_delay": 0.0,
    }
    assert answer.status_code == 201
    assert_holds(expected, answer.json())


def test_bots_give_a_person_two_seconds_in_dedo_cagado(client):
    assert client.open("dedo_cagado", bots=[1], bot_delay=None).view()["bot_delay"] == 2
    assert client.open("dedo_cagado", bots=[0, 1], bot_delay=None).view()["bot_delay"] == 0


def test_the_game_starts_when_the_last_seat_is_taken(client):
    table = client.open()
    answer = table.post("/seats", {"name": " Ñandú ", "seat": 1})
    assert (answer.status_code, answer.json().keys()) == (201, {"seat", "token", "receipt"})
    assert table.view()["status"] == "waiting"
    view = table.join().view()
    assert (view["status"], view["seat"], view["round"]) == ("playing", 0, 1)
    assert [seat["name"] for seat in view["seats"]] == ["guest", "Ñandú"]
    assert view["to_act"] == [1 - view["dealer"]]


def test_a_seat_is_given_to_one_person(client):
    table = client.open(seats=3, bots=[2])
    table.join(seat=0)
    for seat, code in [(0, "seat_taken"), (2, "seat_taken"), (3, "no_such_seat")]:
        assert refusal(table.post("/seats", {"name": "late", "seat": seat})) == (409, code)
    table.join()
    assert refusal(table.post("/seats", {"name": "late"})) == (409, "table_full")


def test_a_join_is_refused_unless_its_commitment_is_the_tables(client):
    table = client.open()
    answer = table.post("/seats", {"name": "guest", "commitment": "0" * 64})
    assert refusal(answer) == (409, "wrong_commitment")
    assert table.join(commitment=table.view()["commitment"]).receipts[0]["seq"] == 2


def test_the_last_event_reveals_the_secret_that_was_committed_to(finished):
    secret = bytes.fromhex(finished.events()[-1]["data"]["secret"])
    assert hashlib.sha256(secret).hexdigest() == finished.replay(1)["commitment"]


def test_a_move_is_answered_with_the_new_view(table):
    player = table.on_turn()
    before = player.view()
    action = before["legal"][0]
    after = ok(player.act(action, turn=before["turn"]))
    assert after.pop("receipt")["sent"] == action
    assert after == player.view()
    assert (after["turn"], after["legal"]) == (before["turn"] + 1, [])
    assert after["state"]["trick"] == [{"seat": player.seat, "card": action["card"]}]
    assert action["card"] not in after["state"]["hand"]


def test_a_move_for_a_turn_that_has_passed_is_refused(table):
    turn = table.view()["turn"]
    table.on_turn().move()
    player = table.on_turn()
    assert refusal(player.act(player.view()["legal"][0], turn=turn)) == (409, "turn_passed")


def test_a_reordering_is_accepted_out_of_turn_and_leaves_the_turn_alone(client):
    table = client.start("dedo_cagado")
    player = table.players[1 - table.on_turn().seat]
    before = player.view()
    first, *rest = before["state"]["hand"]
    moved = ok(player.act({"type": "move", "from": 0, "to": 3}))
    assert moved["state"]["hand"] == [*rest[:3], first, *rest[3:]]
    assert ok(player.act({"type": "shuffle"}))["turn"] == before["turn"]
    assert {action["type"] for action in before["legal"]} == {"discard"}


def test_a_table_of_bots_plays_itself_out(client):
    table = client.open("truco", 4, bots={0: "random", 1: "basic", 2: "basic", 3: "random"})
    assert len(table.wait_for(lambda view: view["status"] == "finished")["winners"]) == 1


def test_leaving_before_the_start_frees_the_seat_and_ends_the_token(client):
    table = client.open()
    first = table.join()
    assert ok(first.leave())["seats"][0]["name"] is None
    assert table.join("next").seat == 0
    assert refusal(first.get()) == (401, "wrong_token")


def test_leaving_after_the_start_gives_the_seat_to_a_bot(table):
    leaver = table.players.pop(table.on_turn().seat)
    view = ok(leaver.leave())
    assert (view["seats"][leaver.seat]["bot"], view["state"]["hand"]) == ("basic", [])
    assert refusal(leaver.get()) == (401, "wrong_token")
    table.on_turn()
    assert [(move["seat"], move["actor"]) for move in table.moves()] == [(leaver.seat, "bot")]


def test_nobody_can_give_up_another_seat(client, table):
    path = f"{table.path}/seats/1"
    assert refusal(client.delete(path)) == (401, "token_required")
    answer = client.delete(path, headers=table.players[0].headers())
    assert refusal(answer) == (403, "not_your_seat")


def test_there_is_no_return_to_a_seat_that_no_bot_holds(table):
    assert refusal(table.players[0].post("/seats/0/return")) == (409, "not_away")


def test_a_resignation_loses_the_game_for_the_whole_side(client):
    table = client.start("truco", 4)
    view = ok(table.players[2].post("/resignation"))
    assert (view["status"], view["winners"], view["to_act"]) == ("finished", [1], [])
    assert refusal(table.players[1].post("/resignation")) == (409, "game_over")


def test_only_a_started_game_of_two_sides_can_be_resigned(client):
    assert refusal(client.open().join().post("/resignation")) == (409, "not_started")
    answer = client.start(seats=3).players[0].post("/resignation")
    assert refusal(answer) == (409, "resignation_needs_two_sides")


@pytest.fixture
def resigned(client):
    table = client.start("truco", 4, bots={3: "random"}, rules="traditional", turn_seconds=600)
    ok(table.players[0].post("/resignation"))
    return table


def test_all_who_ask_for_a_rematch_get_one_table_with_the_same_settings(client, resigned):
    askers = [partial(player.post, "/rematch") for player in resigned.players.values()] * 4
    answers = at_once(askers)
    assert {answer.status_code for answer in answers} == {201}
    (new_id,) = {answer.json()["id"] for answer in answers}
    old, new = resigned.view(), Table(client, new_id).view()
    assert (old["rematch"], new["rematch_of"], new["seq"]) == (new_id, resigned.id, 1)
    for setting in ("game", "rules", "options", "turn_seconds", "bot_delay", "listed"):
        assert new[setting] == old[setting]
    assert [seat["bot"] for seat in new["seats"]] == [None, None, None, "random"]
    assert new["commitment"] != old["commitment"]


def test_a_rematch_keeps_each_seat_for_its_old_token(client, resigned):
    rematch = Table(client, ok(resigned.players[0].post("/rematch"))["id"])
    assert rematch.view()["kept"] == [0, 1, 2]
    assert refusal(rematch.post("/seats", {"name": "stranger"})) == (409, "seat_kept")
    neighbour = Viewer(client, rematch.id, resigned.players[0].token)
    assert refusal(neighbour.post("/seats", {"name": "guest", "seat": 1})) == (409, "seat_kept")
    for seat in (2, 0, 1):
        player = rematch.join(token=resigned.players[seat].token, entropy=f"fresh {seat}")
        assert player.view()["seat"] == seat
    assert (rematch.view()["status"], rematch.view()["kept"]) == ("playing", [])
    assert refusal(neighbour.get()) == (401, "wrong_token")


def test_a_rematch_needs_a_seat_at_an_ended_table(table, resigned):
    assert refusal(table.players[0].post("/rematch")) == (409, "not_ended")
    assert refusal(resigned.post("/rematch")) == (401, "token_required")
    assert resigned.view()["rematch"] is None
