"""Events, moves, rounds, replay and the list of tables."""

import secrets
from itertools import pairwise

import pytest

from tests.support.client import ok, refusal
from tests.support.servers import wait_until


def test_events_are_numbered_from_one_each_with_its_own_hash(finished):
    events = finished.events()
    assert [event["seq"] for event in events] == list(range(1, finished.view()["seq"] + 1))
    assert (events[0]["type"], events[-1]["type"]) == ("table_created", "table_closed")
    assert len({event["hash"] for event in events}) == len(events)
    assert [event["at"] for event in events] == sorted(event["at"] for event in events)


@pytest.mark.parametrize("name", ["events", "moves"])
def test_small_pages_add_up_to_the_whole(finished, name):
    whole = ok(finished.get(f"/{name}", limit=10**6))
    assert whole["next"] is None
    assert getattr(finished, name)(limit=7) == whole[name]


@pytest.mark.parametrize("name", ["events", "moves"])
def test_next_is_null_on_a_last_page_that_is_exactly_full(finished, name):
    *_, before, second_last, last = getattr(finished, name)()
    page = ok(finished.get(f"/{name}", after=before["seq"], limit=2))
    assert page == {name: [second_last, last], "next": None}
    assert ok(finished.get(f"/{name}", after=before["seq"], limit=1))["next"] == second_last["seq"]
    assert ok(finished.get(f"/{name}", after=10**9)) == {name: [], "next": None}


def test_the_moves_are_those_that_the_seats_sent(finished):
    sent = [receipt for player in finished.players.values() for receipt in player.receipts[1:]]
    assert [(move["seq"], move["seat"], move["action"]) for move in finished.moves()] == sorted(
        (receipt["seq"], receipt["seat"], receipt["sent"]) for receipt in sent
    )


def test_moves_can_be_asked_for_by_round(finished):
    second = finished.moves(round=2, limit=9)
    assert len(second) == 40
    assert second == [move for move in finished.moves() if move["round"] == 2]
    assert finished.moves(round=99) == []


def test_the_rounds_account_for_every_point(finished):
    rounds = ok(finished.get("/rounds"))["rounds"]
    scores = [0, 0]
    for point in (point for each in rounds for point in each["points"]):
        scores[point["side"]] += point["points"]
    assert scores == finished.view()["scores"]
    assert len(rounds) == finished.view()["round"] >= 2
    for earlier, later in pairwise(rounds):
        assert later["first_seq"] == earlier["last_seq"] + 1
        assert later["dealer"] == 1 - earlier["dealer"]


def test_a_round_in_play_is_listed_as_not_over(table):
    (only,) = ok(table.get("/rounds"))["rounds"]
    assert (only["over"], only["last_seq"], only["points"]) == (False, table.view()["seq"], [])


def test_every_event_of_a_command_replays_as_the_end_of_that_command(finished):
    move = next(move for move in finished.moves() if move["seq"] > move["first_seq"])
    assert finished.replay(move["first_seq"]) == finished.replay(move["seq"])
    assert finished.replay(move["first_seq"])["seq"] == move["seq"]


def test_there_is_no_replay_outside_the_history(finished):
    for seq in (0, finished.view()["seq"] + 1, 10**30):
        assert refusal(finished.get(f"/replay/{seq}")) == (404, "no_such_event")


@pytest.mark.parametrize("path", ["/replay/5", "/events"])
def test_until_the_end_one_may_look_only_from_ones_own_seat(table, path):
    player = table.players[0]
    assert ok(player.get(path, seat=0)) == ok(player.get(path)) != ok(table.get(path))
    for viewer, seat in [(player, 1), (player, "all"), (table, 0), (table, "all")]:
        assert refusal(viewer.get(path, seat=seat)) == (403, "still_hidden")


def test_after_the_end_anyone_may_look_from_any_seat_or_all(finished):
    views = [player.replay(5) for player in finished.players.values()]
    assert [finished.replay(5, seat=seat) for seat in (0, 1)] == views
    hands = [view["state"]["hand"] for view in views]
    assert finished.replay(5, seat="all")["state"]["hands"] == hands
    assert finished.events(seat="all")[4]["data"]["hands"] == hands
    assert finished.replay(1, seat="all")["state"]["hands"] == [[], []]
    assert "hands" not in finished.replay(5)["state"]
    assert refusal(finished.get("/replay/5", seat=2)) == (409, "no_such_seat")


def test_sentences_can_call_the_players_by_name(finished):
    plain, named = finished.moves()[0], finished.moves(names=True)[0]
    assert plain["sentence"].startswith(f"Seat {plain['seat']} plays")
    assert named["sentence"].startswith(f"guest {plain['seat']} plays")


def test_a_page_that_starts_in_mid_round_still_adds_up_a_raised_envido(client):
    table = client.start("truco", rules="traditional")
    for call in ("envido", "real_envido"):
        ok(table.on_turn().act({"type": "call", "call": call}))
    seq = table.view()["seq"]
    ok(table.on_turn().act({"type": "accept"}))
    events = ok(table.get("/events", after=seq, names=True))["events"]
    (reason,) = [each["sentence"] for each in events if each["type"] == "points_scored"]
    assert reason.endswith("5 points (envido + real envido = 2 + 3)")


def test_listed_tables_come_newest_first_and_can_be_filtered(client):
    name = f"Ñandú {secrets.token_hex(4)}"
    hidden, old, middle, new = tables = [
        client.open(listed=False),
        client.open("truco"),
        client.open("brisca"),
        client.open("brisca"),
    ]
    for table in tables:
        table.join(name)
    new.join()

    def found(**filters):
        return [each["id"] for each in client.listing(**{"player": name} | filters)]

    wait_until(lambda: len(found()) == 3 and found(status="playing"))
    assert found() == found(limit=1) == found(player=name.upper()) == [new.id, middle.id, old.id]
    assert found(player=name[:-1]) == []
    assert found(game="Truco") == [old.id]
    assert found(game="brisca", status="waiting") == [middle.id]
    assert found(since=middle.view()["created_at"]) == [new.id, middle.id]
    assert found(until=middle.view()["created_at"]) == [middle.id, old.id]
    assert hidden.id not in found(player="", since=hidden.view()["created_at"])
