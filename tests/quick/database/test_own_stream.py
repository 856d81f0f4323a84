"""`/v1/me/stream` tells a player of its tables."""

from contextlib import contextmanager
from itertools import islice

import pytest

from tests.support.client import Viewer, ok, refusal

# A test that waited for a heartbeat would prove nothing of the wake-ups.
NO_HEARTBEAT = 600


@contextmanager
def own_stream(member):
    viewer = Viewer(member.client, None, member.token)
    viewer.path = "/v1/me"
    with viewer.stream() as messages:
        assert next(messages).event is None
        yield messages


def next_row(messages):
    message = next(each for each in islice(messages, 100) if each.event)
    assert message.event == "table"
    return message.data


def test_a_seat_a_start_a_turn_and_an_end_are_each_told_once(open_club):
    club = open_club(heartbeat_seconds=NO_HEARTBEAT)
    ana, beto = club.member("Ana"), club.member("Beto")
    with own_stream(ana) as messages:
        table = club.hosted(private=True, reserved={"1": ana.id, "0": beto.id})
        assert next_row(messages) == ok(ana.send("GET", "/tables"))["tables"][0]
        seat = ana.join(table)
        assert not next_row(messages)["seats"][1]["kept"]
        rival = beto.join(table)
        row = next_row(messages)
        assert (row["status"], row["your_turn"]) == ("playing", bool(seat.view()["legal"]))
        for _ in range(4):
            (seat if seat.view()["legal"] else rival).move()
            if seat.view()["legal"]:
                assert next_row(messages)["your_turn"]
        ok(rival.post("/resignation"))
        assert next_row(messages)["status"] == "finished"
        rematch = ok(rival.post("/rematch"))["id"]
        assert next_row(messages)["id"] == rematch


def test_nothing_is_told_of_the_past_or_of_other_peoples_tables(open_club):
    club = open_club(heartbeat_seconds=0.01)
    ana, beto = club.member("Ana"), club.member("Beto")
    ana.join(club.hosted())
    with own_stream(ana) as messages:
        beto.join(club.hosted())
        assert [each.event for each in islice(messages, 3)] == [None] * 3


def test_a_player_is_told_when_a_bot_takes_its_seat(open_club):
    club = open_club(heartbeat_seconds=0.01)
    ana, table = club.member(), club.hosted(turn_seconds=10)
    _, rival = ana.join(table), table.join()
    with own_stream(ana) as messages:
        while not table.view()["away"]:
            rival.move() if rival.view()["legal"] else club.later(11)
        assert next_row(messages)["away"]


def test_a_player_who_follows_its_tables_is_present_at_them(open_club):
    club = open_club(heartbeat_seconds=0.01)
    ana, table = club.member(), club.hosted()
    ana.join(table)
    club.wait(61)
    with own_stream(ana):
        assert ok(table.get("/presence"))["seats"] == [True, False]


def test_it_ends_with_its_token(open_club):
    club = open_club(heartbeat_seconds=0.01)
    ana = club.member()
    lost = ana.other_device()
    with own_stream(lost) as messages:
        _, token = ok(ana.send("GET", "/tokens"))["tokens"]
        ana.send("DELETE", f"/tokens/{token['id']}").raise_for_status()
        club.hosted(reserved={"0": ana.id})
        assert list(islice(messages, 5)) == []


@pytest.mark.parametrize("token", [None, "x" * 40])
def test_it_needs_a_players_token(club, token):
    answer = club.client.get("/v1/me/stream", headers=Viewer(None, "", token).headers())
    assert refusal(answer) == (401, "not_a_player")
