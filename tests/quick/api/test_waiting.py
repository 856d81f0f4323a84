"""The long poll and the stream of server-sent events."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise

from tests.support.client import ok, refusal


def batch(messages):
    """The events up to the next view, and that view."""
    events = []
    for message in messages:
        if message.event == "view":
            return events, message.data
        if message.event:
            assert (message.id, message.event) == (message.data["seq"], message.data["type"])
            events.append(message.data)
    raise AssertionError(f"The stream ended without a view, after {events}")


def test_a_long_poll_is_answered_by_the_next_move(table):
    seq = table.view()["seq"]
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(table.players[0].view, after=seq, wait=10**6)
        assert not wait([poll], timeout=0.2).done
        table.on_turn().move()
        # Sooner than the 10 s after which the server would look again without being woken.
        assert poll.result(timeout=8) == table.players[0].view()


def test_a_long_poll_that_runs_out_returns_the_same_view(table):
    view, began = table.view(), time.monotonic()
    assert table.view(after=view["seq"], wait=0.2) == view
    assert time.monotonic() - began >= 0.2


def test_a_long_poll_does_not_wait_for_the_past_or_at_an_ended_table(client, table, finished):
    for viewer, after in [(table, 1), (finished, finished.view()["seq"])]:
        answer = client.get(viewer.path, params={"after": after, "wait": 30}, timeout=8)
        assert ok(answer) == viewer.view()


def test_a_stream_opens_with_the_view_and_starts_from_now(table):
    player = table.on_turn()
    before = player.view()
    with player.stream() as messages:
        assert next(messages) == ("view", before["seq"], before)
        player.move()
        assert batch(messages) == (player.events(after=before["seq"]), player.view())


def test_a_whole_game_can_be_played_from_the_stream_alone(client):
    player = client.start("escoba", bots=[1]).players[0]
    heard = []
    with player.stream() as messages:
        for message in filter(lambda message: message.event, messages):
            heard.append(message)
            if message.event == "view" and message.data["legal"]:
                ok(player.act(message.data["legal"][0], turn=message.data["turn"]))
    assert [each.data for each in heard if each.event != "view"] == player.events(after=heard[0].id)
    assert heard[-1] == ("view", None, player.view())
    for before, message in pairwise(heard):
        if message.event == "view":
            assert message.data["seq"] == before.id


def test_a_stream_resumes_after_the_last_event_id_rather_than_after_its_url(table):
    table.play_out(moves=3)
    with table.stream({"Last-Event-ID": "7"}, after=1) as messages:
        assert next(messages) == ("view", None, table.view())
        assert batch(messages) == (table.events(after=7), table.view())


def test_a_malformed_last_event_id_is_refused(client, table):
    answer = client.get(f"{table.path}/stream", headers={"Last-Event-ID": "x"})
    assert refusal(answer) == (422, "bad_value")
    assert "Last-Event-ID" in answer.json()["detail"]


def test_the_stream_of_an_ended_table_gives_what_was_asked_for_and_ends(finished):
    with finished.stream() as messages:
        assert [message.data for message in messages] == [finished.view()]
    with finished.stream(after=0) as messages:
        view = finished.view()
        assert [message.data for message in messages] == [view, *finished.events(), view]


def test_leaving_ends_the_stream_and_the_long_poll_of_that_token(table):
    leaver, seq = table.players[0], table.view()["seq"]
    with leaver.stream() as messages, ThreadPoolExecutor() as pool:
        next(messages)
        poll = pool.submit(leaver.get, after=seq, wait=30)
        ok(leaver.leave())
        assert list(messages) == []
        assert refusal(poll.result()) == (401, "wrong_token")
