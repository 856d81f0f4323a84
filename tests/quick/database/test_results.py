"""Listings across both stores, the feed of results, and records in bulk."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest

from domain.times import stamp
from service.queries import listings
from tests.quick.database.club import DISPUTE
from tests.support.client import at_once, ok, refusal


def ids(items, name="id"):
    return [each[name] for each in items]


def test_pages_have_no_gap_or_repeat_while_tables_move(club):
    tables = [club.client.open() if n % 3 == 0 else club.resigned() for n in range(9)]
    seen, query = [], {"limit": 2}
    while query:
        page = ok(club.client.get("/v1/tables", params=query))
        seen += ids(page["tables"])
        query = page["next"] and query | {"cursor": page["next"]}
        club.later(601 if len(seen) > 2 else 1)
    assert seen == ids(club.client.listing())
    assert sorted(seen) == sorted(table.id for table in tables)


def test_a_table_that_moves_in_the_middle_of_a_page_is_on_it(club, monkeypatch):
    table, summaries = club.resigned(), club.service.indexes.summaries

    def moved_first(table_ids):
        club.wait(601)
        club.service.archiver.archive_table(table.id)
        return summaries(table_ids)

    monkeypatch.setattr(club.service.indexes, "summaries", moved_first)
    assert ids(club.client.listing()) == [table.id]


def test_each_filter_finds_its_tables_in_either_store(club):
    first = club.resigned("José Núñez", "Ana", reference="liga/7 ñ", rules="traditional")
    middle = stamp(club.time + 1)
    second = club.resigned("Ana María", "Łukasz", "李明", "D", seats=4, game="truco")
    hidden = club.resigned("José", "Beto", listed=False)
    club.wait(1)
    waiting = club.client.open(reference="liga/8")
    wanted = [
        *(({"name": each}, [first]) for each in ("jose", "nunez", "NÚÑ", "j", "nunez jose")),
        *(({"name": each}, [second]) for each in ("mar", "lukasz", "李")),
        ({"name": "ana"}, [second, first]),
        ({"name": "unez"}, []),
        ({"name": "josefa"}, []),
        ({"player": "ana"}, [first]),
        ({"reference": "liga/7 ñ"}, [first]),
        ({"reference": "liga/8"}, [waiting]),
        ({"reference": "liga"}, []),
        ({"rules": "traditional"}, [first]),
        ({"seats": 4}, [second]),
        ({"game": "brisca", "status": "finished"}, [first]),
        ({"ended_since": middle}, [second]),
        ({"ended_until": middle}, [first]),
        ({"since": middle}, [waiting, second]),
    ]
    for _ in ("in Redis", "archived"):
        for query, tables in wanted:
            assert ids(club.client.listing(**query)) == [each.id for each in tables], query
        assert ids(club.operator.listing(name="jose")) == [hidden.id, first.id]
        club.later()


def test_a_search_for_played_games_finds_every_ending_but_no_table_that_never_began(club):
    resigned = club.resigned()
    annulled, awarded, closed, live = (club.client.start() for _ in range(4))
    unfilled = club.client.open()
    for table, remedy in ((annulled, {"type": "annul"}), (awarded, {"type": "award", "side": 0})):
        ok(table.players[0].post("/disputes", DISPUTE))
        ruling = {"outcome": "upheld", "note": "So", "remedy": remedy}
        ok(club.operator.post(f"/v1/admin/tables/{table.id}/disputes/1/ruling", json=ruling))
    for table in (closed, unfilled):
        ok(club.operator.post(f"/v1/admin/tables/{table.id}/closing"))
    club.work()
    played = {each.id for each in (resigned, annulled, awarded, closed)}
    for _ in ("in Redis", "archived"):
        for query in ({}, {"game": "brisca"}, {"limit": 1}):
            assert set(ids(club.client.listing(played=True, **query))) == played
        assert set(ids(club.client.listing(played=True, name="gue"))) == played - {resigned.id}
        assert set(ids(club.client.listing(played=False))) == {live.id, unfilled.id}
        club.later()


def test_a_search_by_end_stops_where_no_older_table_can_match(club, monkeypatch):
    monkeypatch.setattr(listings, "SCAN_STEP", 2)
    monkeypatch.setattr(listings, "MOST_SCANNED", 6)
    for _ in range(8):
        club.resigned()
    club.wait(1)
    slow = club.client.start()
    club.resigned()
    club.wait(100)
    since = stamp(club.time)
    ok(slow.players[0].post("/resignation"))
    club.later()
    page = ok(club.client.get("/v1/tables", params={"ended_since": since, "limit": 1}))
    assert (ids(page["tables"]), page["next"]) == ([slow.id], None)


def test_a_result_says_how_its_table_ended_and_who_left(club):
    resigned = club.resigned(reference="first")
    deserted = club.client.start(bots=[1])
    ok(deserted.players[0].leave())
    empty = club.client.open()
    club.later(86_401)
    results = club.results()
    assert [(each["table"], each["ending"]) for each in results] == [
        (resigned.id, "resignation"),
        (deserted.id, "played_out"),
        (empty.id, "abandoned"),
    ]
    view = resigned.view()
    shared = (
        "game",
        "rules",
        "seats",
        "scores",
        "winners",
        "ending",
        "created_at",
        "ended_at",
        "reference",
        "rated",
        "club",
        "tournament",
    )
    assert results[0] == {name: view[name] for name in shared} | {
        "table": view["id"],
        "corrects": False,
        "revision": 0,
    }
    assert (view["reference"], view["winners"]) == ("first", [1])
    assert [seat["left"] for seat in results[1]["seats"]] == [True, False]


def test_the_cursor_is_never_null_and_only_the_operator_gets_unlisted_results(club):
    assert ok(club.client.get("/v1/results")) == {"results": [], "cursor": "0"}
    tables = [club.resigned(listed=n != 1).id for n in range(4)]
    for client, wanted in ((club.client, tables[:1] + tables[2:]), (club.operator, tables)):
        seen, cursor = [], "0"
        for _ in range(4):
            page = ok(client.get("/v1/results", params={"after": cursor, "limit": 2}))
            seen, cursor = seen + ids(page["results"], "table"), page["cursor"]
        assert seen == wanted


def test_a_long_poll_is_answered_by_the_next_result(club):
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(club.results, wait=30)
        assert not wait([poll], timeout=0.3).done
        table = club.resigned()
        assert ids(poll.result(timeout=8), "table") == [table.id]


def test_a_reader_skips_nothing_and_racing_archivers_double_nothing(club):
    tables = []
    for _ in range(12):
        table_id, players = club.start("truco", options={"target": 1})
        club.play(players)
        tables.append(table_id)
    club.wait(601)
    seen, archivers = [], [club.another_process() for _ in range(3)]

    def read():
        cursor = "0"
        for _ in range(5000):
            page = ok(club.client.get("/v1/results", params={"after": cursor}))
            seen.extend(ids(page["results"], "table"))
            cursor = page["cursor"]
            if len(seen) >= len(tables):
                return

    def archive(number):
        for table_id in tables[4 * number :] + tables[: 4 * number]:
            archivers[number].archiver.archive_table(table_id)
        archivers[number].close()

    at_once([read, *(partial(archive, number) for number in range(3))])
    assert sorted(seen) == sorted(tables) == sorted(ids(club.results(), "table"))


def test_records_come_in_one_answer_by_the_listings_filters(club):
    old = club.archived(game="truco")
    new, hidden, _ = club.resigned(), club.resigned(listed=False), club.client.start()

    def records(client=club.client, **query):
        answer = client.get("/v1/records", params=query)
        assert answer.headers["Content-Type"] == "application/x-ndjson"
        return [json.loads(line) for line in answer.text.splitlines()]

    assert records() == [ok(new.get("/record")), ok(old.get("/record"))]
    assert ids(records(game="truco"), "table") == [old.id]
    assert ids(records(club.operator, limit=2), "table") == [hidden.id, new.id]
    assert records(status="playing") == []
    assert refusal(club.client.get("/v1/records?game=poker")) == (422, "not_a_choice")


@pytest.mark.parametrize("reference", ["x" * 201, 7])
def test_a_reference_is_text_of_200_characters_at_most(club, reference):
    terms = {"game": "brisca", "seats": 2, "reference": reference}
    assert refusal(club.client.post("/v1/tables", json=terms)) == (422, "bad_value")


def test_any_text_can_be_a_reference_and_the_record_holds_it(club):
    reference = "\0'; -- \x1b[2J 😀".ljust(200)
    table = club.archived(reference=reference)
    assert ids(club.client.listing(reference=reference), "reference") == [reference]
    assert ok(table.get("/record"))["events"][0]["data"]["reference"] == reference
    assert ok(table.get("/audit"))["valid"]
