"""Who is at a table, and which tables are offered to strangers."""

from tests.support.client import ok


def present(viewer):
    return ok(viewer.get("/presence"))["seats"]


def next_of(messages, event):
    return next(
        each.data for each, _ in zip(messages, range(500), strict=False) if each[0] == event
    )


def test_a_person_is_present_for_a_minute_after_a_request(club):
    table = club.client.open("truco", 4, bots=[3])
    ana, _ = table.join("Ana"), table.join("Beto")
    assert present(table) == [True, True, False, False]
    club.wait(59)
    ana.view()
    club.wait(2)
    assert present(table) == [True, False, False, False]
    club.wait(58)
    assert present(table) == [False] * 4


def test_other_processes_learn_of_a_sighting_by_the_heartbeat(club):
    table, other = club.client.start(), club.another_process()
    club.wait(61)
    table.players[1].view()
    stored = other.tables.load(table.id).table
    assert other.presence.at(stored) == (False, False)
    club.service.presence.send()
    assert other.presence.at(stored) == (False, True)


def test_a_newcomer_is_present_and_the_last_occupant_is_not(club):
    table = club.client.open("truco", 4)
    club.wait(61)
    ana = table.join("Ana")
    assert present(table)[0]
    ok(ana.leave())
    assert not present(table)[0]


def test_a_stream_keeps_its_seat_present_and_tells_who_goes_and_comes(open_club):
    club = open_club(heartbeat_seconds=0.01)
    table = club.client.start()
    with table.players[0].stream() as messages:
        next(messages)
        club.wait(61)
        assert next_of(messages, "presence")["seats"] == [True, False]
        seq = table.players[1].view()["seq"]
        assert next_of(messages, "presence")["seats"] == [True, True]
    assert table.view()["seq"] == seq


def test_a_deserted_table_leaves_the_open_list_until_somebody_is_back(club):
    table = club.client.open("truco", options={"target": 15}, turn_seconds=30)
    ana = table.join("Ana")
    (row,) = club.client.listing(open=True)
    assert (row["options"]["target"], row["turn_seconds"], row["rated"]) == (15, 30, False)
    club.wait(61)
    table.view()  # A spectator is nobody to play with.
    assert club.client.listing(open=True) == []
    ana.view()
    assert [each["id"] for each in club.client.listing(open=True)] == [table.id]


def test_deserted_tables_do_not_hide_an_older_one_that_is_attended(club):
    ana = club.client.open().join("Ana")
    for _ in range(3):
        club.wait(1)
        club.client.open().join("Beto")
    club.wait(61)
    ana.view()
    page = ok(club.client.get("/v1/tables", params={"open": True, "limit": 1}))
    assert [each["id"] for each in page["tables"]] == [ana.id]


def test_a_stream_that_stays_goes_on_after_the_end_and_the_rematch(open_club):
    club = open_club(heartbeat_seconds=0.01)
    table = club.resigned()
    with table.players[0].stream(stay=True) as messages:
        assert next(messages).data["rematch"] is None
        rematch = ok(table.players[1].post("/rematch"))["id"]
        assert next_of(messages, "view")["rematch"] == rematch
        club.wait(61)
        assert next_of(messages, "presence")["seats"] == [True, False]
