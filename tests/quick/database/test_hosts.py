"""Kept seats, what a host may do, rematches, and stream tickets."""

import pytest

from tests.quick.database.club import hosted
from tests.support.client import Viewer, ok, refusal


def types(viewer):
    return [event["type"] for event in viewer.events()]


def test_a_kept_seat_is_for_its_player_until_the_host_releases_it(club):
    ana, beto = club.member(), club.member("Beto")
    table = club.hosted("truco", 4, reserved={"0": ana.id})
    for stranger in (table, beto.at(table), table.host, table.invited):
        assert refusal(stranger.post("/seats", {"name": "X", "seat": 0})) == (409, "seat_kept")
    assert table.join("guest").seat == 1
    assert refusal(table.host.put("/seats/2", {"reserved": ana.id})) == (409, "has_a_seat")
    assert table.host.put("/seats/2", {"reserved": "0" * 20}).status_code == 422
    assert ok(table.host.put("/seats/3", {"reserved": beto.id}))["seats"][3]["reserved"] == beto.id
    assert beto.join(table).seat == 3
    ok(table.host.put("/seats/0", {"reserved": None}))
    assert table.join("guest").seat == 0


def test_a_bot_stands_in_for_a_missing_friend_and_only_then_does_the_clock_start(club):
    table = club.hosted(reserved={"1": club.member().id}, turn_seconds=5)
    table.join("Beto")
    club.later(60)
    assert (table.view()["status"], table.view()["deadline"]) == ("waiting", None)
    assert ok(table.host.put("/seats/1", {"bot": "basic"}))["status"] == "playing"
    assert refusal(table.host.delete()) == (409, "already_started")
    assert refusal(table.host.delete("/seats/0")) == (409, "already_started")
    assert table.play_out()["status"] == "finished"
    assert "bot_seated" in types(table)
    assert ok(table.get("/audit"))["valid"]


def test_the_host_frees_a_seat_and_cancels_and_a_stream_hears_of_both(club):
    table = club.hosted()
    squatter = table.join("squatter")
    ok(table.host.delete("/seats/0"))
    assert refusal(squatter.get()) == (401, "wrong_token")
    assert refusal(table.host.delete("/seats/0")) == (409, "seat_not_taken")
    assert ok(table.host.delete())["status"] == "abandoned"
    with table.stream(after=2) as messages:
        heard = [each.event for each in messages if each.id and each.event != "view"]
    assert heard == ["seat_freed", "table_closed"]
    assert [result["ending"] for result in club.results()] == ["cancelled"]
    assert ok(table.get("/audit"))["valid"]


def test_only_the_host_and_the_operator_arrange_a_table(club):
    table, other = club.hosted("truco", 4), club.hosted()
    seated = table.join("Beto")
    table.join("Cata")
    stray = Viewer(club.client, table.id, other.host.token)
    callers = {
        table: 401,
        stray: 401,
        seated: 403,
        table.invited: 403,
        club.member().at(table): 403,
    }
    for caller, status in callers.items():
        assert refusal(caller.put("/seats/2", {"bot": "basic"}))[0] == status
        assert refusal(caller.delete())[0] == status
        assert refusal(caller.delete("/seats/1"))[0] in (401, 403)
    assert table.view()["seq"] == 3
    ok(club.as_operator(table).delete())


@pytest.mark.parametrize("body", [{}, {"bot": None}, {"bot": "basic", "reserved": None}])
def test_a_seat_is_changed_in_one_way_at_a_time(club, body):
    assert club.hosted().host.put("/seats/0", body).status_code == 422


def test_only_the_answer_that_opens_a_table_has_its_two_tokens(club):
    table = club.hosted()
    shown = [table.host.get().text, table.host.put("/seats/0", {"bot": "basic"}).text]
    ok(table.host.delete())
    shown += [table.get(path).text for path in ("/events", "/record")]
    for token in (table.host.token, table.invited.token):
        assert token not in repr([shown, club.client.listing(), club.all_that_is_stored()])


def test_open_tables_are_those_where_somebody_waits_and_a_stranger_could_sit(club):
    nobody, left, kept, waits = (club.hosted() for _ in range(4))
    ok(left.join().leave())
    ok(kept.host.put("/seats/1", {"reserved": club.member().id}))
    kept.join()
    waits.join()
    club.client.start()
    assert [each["id"] for each in club.client.listing(open="true")] == [waits.id]
    assert nobody.id in [each["id"] for each in club.client.listing(status="waiting")]


def test_a_rematch_for_four_starts_though_one_declines_and_one_stays_away(club):
    ana, old = club.member(), club.hosted("truco", 4, private=True)
    first = ana.join(old, invitation=old.invited.token)
    second, declines, _ = (old.join(name, old.invited.token) for name in "BCD")
    ok(first.post("/resignation"))
    new = hosted(club.client, ok(second.post("/rematch")))
    assert "host_token" not in ok(first.post("/rematch"))
    assert ok(second.post("/rematch"))["host_token"] == new.host.token
    assert refusal(new.get()) == (404, "no_such_table")
    with first.stream(after=first.view()["seq"], rematch="true") as messages:
        assert [*messages][-1].data["rematch"] == new.id
    assert (ana.join(new).seat, new.join("B", second.token).seat) == (0, 1)
    holder = Viewer(club.client, new.id, declines.token)
    assert refusal(holder.delete("/seats/3"))[0] in (401, 403)
    ok(holder.delete("/seats/2"))
    assert new.join("E", new.invited.token).seat == 2
    assert ok(new.host.put("/seats/3", {"bot": "basic"}))["status"] == "playing"
    assert "seat_declined" in types(new.host)


def test_a_ticket_reads_its_seat_s_stream_and_nothing_else(club):
    table = club.hosted(private=True)
    ana, _ = (table.join(name, table.invited.token) for name in "AB")
    ticket = ok(ana.post("/tickets"))["ticket"]
    with table.stream(ticket=ticket) as messages:
        assert next(each for each in messages if each.event == "view").data == ana.view()
    bearer = Viewer(club.client, table.id, ticket)
    for tried in (table.get(ticket=ticket), bearer.get(), bearer.post("/tickets")):
        assert refusal(tried)[0] in (404, 422)
    assert refusal(club.client.start().get("/stream", ticket=ticket)) == (401, "wrong_ticket")
    other_seat = ticket.replace("-2-", "-3-", 1)
    assert refusal(table.get("/stream", ticket=other_seat)) == (404, "no_such_table")
    last = ok(ana.post("/resignation"))["seq"]
    assert table.get("/stream", ticket=ticket, after=last - 1).status_code == 200
    resumed = {"Last-Event-ID": str(last)}
    assert (
        club.client.get(f"{table.path}/stream?ticket={ticket}", headers=resumed).status_code == 204
    )
    club.later(3601)
    assert refusal(table.get("/stream", ticket=ticket)) == (401, "wrong_ticket")
