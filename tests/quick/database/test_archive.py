"""An archived table answers as it did, and takes notes as it did."""

import json
import zlib

import pytest

from service.store.entries import EVENTS
from service.store.redis import keys
from tests.quick.database.club import DISPUTE
from tests.support.client import Viewer, ok, refusal

KEY = {"Idempotency-Key": "the key that opened this table"}
TERMS = {"game": "brisca", "seats": 2, "reference": "match 7"}


def answers(table):
    last = table.view()["seq"]
    paths = ["", "/events", "/moves", "/rounds", "/record", "/audit", "/disputes"]
    paths += ["/rounds/2/script", "/rounds/1/sheet"] * (table.view()["round"] > 1)
    paths += [f"/replay/{seq}" for seq in {1, 4, 127, 128, 129, 200, last} if seq <= last]
    found = [ok(who.get(path)) for who in (table, *table.players.values()) for path in paths]
    with table.players[0].stream(after=last - 3) as messages:
        return [*found, list(messages), table.client.listing(), table.events(after=5, limit=100)]


def test_every_route_answers_as_before_and_redis_keeps_nothing(club):
    table_id, players = club.start(options={"target": 3, "bonuses": False}, reference="r")
    club.play(players)
    table = club.table(table_id)
    table.players = {each.seat: Viewer(club.client, table_id, each.token) for each in players}
    ok(table.players[0].post("/disputes", DISPUTE))
    before = answers(table)
    assert before[0]["seq"] > 200
    club.later()
    assert [key for key in club.redis.scan_iter() if table_id.encode() in key] == []
    assert not any(
        club.redis.keys(keys.DERIVED + "{??}:" + each)
        for each in ("progress", "summaries", "listing", "timetable", "disputed", "to-archive")
    )
    assert club.service.database.archive().checkpoint(table_id, None)
    assert answers(table) == before
    assert list(club.another_process().rebuilder.rebuild()) == [table_id]
    assert answers(table) == before


def test_a_table_stays_in_redis_for_its_time_and_has_its_result_at_once(club):
    table = club.resigned()
    club.later(599)
    assert club.service.streams.exists(EVENTS, table.id)
    assert [each["table"] for each in club.results()] == [table.id]
    club.later(1)
    assert not club.service.streams.exists(EVENTS, table.id)
    assert len(club.results()) == 1


def test_keys_repeat_their_answers_and_never_make_the_table_anew(club):
    opened = ok(club.client.post("/v1/tables", json=TERMS, headers=KEY))
    table = club.table(opened["id"])
    player = table.join("Ana", key="the key of this join")
    table.join("Beto")
    resigned = ok(player.post("/resignation", key="once"))
    club.later()
    assert ok(club.client.post("/v1/tables", json=TERMS, headers=KEY)) == opened
    assert table.join("Ana", key="the key of this join").token == player.token
    assert ok(player.post("/resignation", key="once")) == resigned
    assert refusal(player.post("/resignation", key="twice")) == (409, "game_over")
    other = TERMS | {"reference": "match 8"}
    assert refusal(club.client.post("/v1/tables", json=other, headers=KEY)) == (422, "key_reused")
    assert club.redis.keys(keys.EVERY_STREAM) == []


def test_a_creation_that_stalls_through_a_whole_game_does_not_make_it_anew(club, monkeypatch):
    append = club.service.tables.append

    def stall(*arguments):
        monkeypatch.setattr(club.service.tables, "append", append)
        table = club.table(ok(club.client.post("/v1/tables", json=TERMS, headers=KEY))["id"])
        player, _ = table.join(), table.join()
        ok(player.post("/resignation"))
        club.later()
        return append(*arguments)

    monkeypatch.setattr(club.service.tables, "append", stall)
    table = club.table(ok(club.client.post("/v1/tables", json=TERMS, headers=KEY))["id"])
    assert table.view()["status"] == "finished"
    assert club.redis.keys(keys.EVERY_STREAM) == []


def test_an_archived_table_is_disputed_ruled_on_and_replayed(club):
    table = club.archived()
    opened = ok(table.players[1].post("/disputes", DISPUTE, "once"))
    assert ok(table.players[1].post("/disputes", DISPUTE, "once"))["id"] == opened["id"] == 1
    (dispute,) = ok(club.operator.get("/v1/admin/disputes"))["disputes"]
    assert dispute["finding"]["valid"]
    ruling = {"outcome": "rejected", "note": "It was fair"}
    ok(club.operator.post(f"/v1/admin/tables/{table.id}/disputes/1/ruling", json=ruling))
    ok(club.operator.post(f"/v1/admin/tables/{table.id}/looks"))
    assert ok(club.operator.get("/v1/admin/disputes"))["disputes"] == []
    assert ok(table.get("/disputes"))["disputes"][0]["status"] == "rejected"

    rematch = club.table(ok(table.players[0].post("/rematch"))["id"])
    for old in table.players.values():
        assert rematch.join(token=old.token).seat == old.seat
    ok(rematch.players[0].post("/resignation"))
    club.later()
    assert table.view()["rematch"] == rematch.id
    assert ok(table.players[1].post("/rematch"))["status"] == "finished"
    assert club.redis.keys(keys.EVERY_STREAM) == []


def test_a_note_that_arrives_during_the_move_is_not_lost(club, monkeypatch):
    table, remove = club.resigned(), club.service.archiving.remove

    def overtaken(*arguments):
        monkeypatch.setattr(club.service.archiving, "remove", remove)
        ok(club.operator.post(f"/v1/admin/tables/{table.id}/looks"))
        return remove(*arguments)

    club.wait(601)
    monkeypatch.setattr(club.service.archiving, "remove", overtaken)
    club.archive()
    club.later()
    assert not club.service.streams.exists(EVENTS, table.id)
    assert len(ok(table.get("/disputes"))["looks"]) == 1


def test_a_read_goes_on_in_the_archive_when_its_table_leaves_redis(club):
    table = club.resigned()
    whole = list(club.service.log.read(EVENTS, table.id))
    reading = club.service.log.read(EVENTS, table.id, page=2)
    begun = [next(reading), next(reading)]
    club.later()
    assert [*begun, *reading] == whole


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE chunks SET entries = :junk WHERE table_id = :id",
        "DELETE FROM chunks WHERE table_id = :id AND entries <> :junk",
    ],
)
def test_a_damaged_row_harms_only_its_table(club, damage):
    damaged, sound = club.resigned(), club.archived()
    club.sql(damage, id=damaged.id, junk=b"junk")
    assert refusal(damaged.get()) == refusal(damaged.get("/record")) == (503, "table_unreadable")
    assert list(ok(club.operator.get("/v1/admin/set-aside"))["tables"]) == [damaged.id]
    assert club.client.get("/v1/records").json()["table"] == sound.id
    assert len(club.client.listing()) == len(club.results()) == 2


def test_an_event_that_is_edited_in_the_archive_gets_no_new_hashes(club):
    table = club.archived()
    ((chunk,),) = club.sql("SELECT entries FROM chunks")
    edited = zlib.compress(zlib.decompress(chunk).replace(b'"Ana"', b'"Eva"'))
    club.sql("UPDATE chunks SET entries = :edited", edited=edited)
    assert refusal(table.get("/record")) == (503, "table_unreadable")


def test_a_copy_that_is_damaged_before_the_move_is_made_again(club):
    table = club.resigned()
    club.sql("UPDATE chunks SET entries = :junk", junk=b"junk")
    club.later()
    assert not club.service.streams.exists(EVENTS, table.id)
    assert ok(table.get("/audit"))["valid"]


def test_a_full_redis_is_relieved_by_archiving(club):
    table = club.resigned()
    club.wait(601)
    club.redis.config_set("maxmemory", 1)
    try:
        club.archive()
    finally:
        club.redis.config_set("maxmemory", 0)
    assert not club.service.streams.exists(EVENTS, table.id)


def test_a_rebuild_ends_a_game_that_a_restore_of_redis_has_revived(club):
    table = club.client.start()
    backup = club.redis.dump(keys.events(table.id))
    ok(table.players[0].post("/resignation"))
    club.redis.restore(keys.events(table.id), 0, backup, replace=True)
    assert table.view()["status"] == "playing"
    list(club.another_process().rebuilder.rebuild())
    assert table.view()["status"] == "finished"


def test_the_trailer_of_bulk_records_names_a_damaged_table(club):
    _, damaged = club.archived(), club.archived()
    club.sql("UPDATE chunks SET entries = :junk WHERE table_id = :id", junk=b"x", id=damaged.id)
    *_, trailer = club.client.get("/v1/records?trailer=true").text.splitlines()
    assert json.loads(trailer) == {"end": True, "records": 1, "left_out": [damaged.id]}
