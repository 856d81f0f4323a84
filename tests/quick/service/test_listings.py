import pytest

from domain.times import stamp
from service.players.callers import Caller
from service.queries import listings
from service.queries.listings import ListingQuery
from service.store.notes import TableNotes
from service.store.redis import keys
from tests.support.rig import START


def page(rig, **query):
    return rig.service.listings.page(Caller(), ListingQuery(**query))


def listed(rig, **query):
    ids, cursor = [], None
    while True:
        found = page(rig, cursor=cursor, **query)
        ids += [table.id for table in found.tables]
        if (cursor := found.next) is None:
            return ids


def open_tables(rig, *games):
    """Their ids, newest first, made a second apart."""
    ids = []
    for game in games:
        ids.insert(0, rig.create(game))
        rig.wait(1)
    rig.follow()
    return ids


def test_pages_run_newest_first_across_shards_and_the_last_has_no_next(rig):
    ids = open_tables(rig, *["brisca"] * 20)
    assert len({keys.shard_of(table_id) for table_id in ids}) > 1
    assert listed(rig, limit=3) == ids
    assert page(rig, limit=20).next is None


def test_tables_of_one_millisecond_are_each_listed_once(rig):
    ids = {rig.create() for _ in range(12)}
    rig.follow()
    assert sorted(listed(rig, limit=5)) == sorted(ids)


def test_an_unlisted_table_is_in_no_listing(rig):
    rig.start(listed=False)
    rig.follow()
    assert listed(rig) == listed(rig, player="guest 0") == listed(rig, status="playing") == []


def test_a_table_moves_between_statuses(rig):
    table_id, players = rig.start()
    rig.follow()
    assert (listed(rig, status="playing"), listed(rig, status="waiting")) == ([table_id], [])
    rig.service.seats.resign(players[0].caller, table_id)
    rig.follow()
    assert (listed(rig, status="finished"), listed(rig, status="playing")) == ([table_id], [])


def test_a_player_is_found_by_whole_name_in_any_case_until_leaving(rig):
    table_id = rig.create()
    player = rig.join(table_id, "Ñandú  Azul")
    rig.follow()
    assert listed(rig, player=" n\u0303andú AZUL ") == [table_id]
    assert listed(rig, player="Ñandú") == []
    rig.service.seats.leave(player.caller, table_id, player.seat)
    rig.follow()
    assert listed(rig, player="Ñandú Azul") == []


@pytest.mark.parametrize(
    "written", [stamp, lambda at: str(at / 1000), lambda at: stamp(at).replace("Z", " 00:00")]
)
def test_since_and_until_include_their_ends(rig, written):
    ids = open_tables(rig, *["truco"] * 5)
    assert listed(rig, since=written(START + 1000), until=written(START + 3000)) == ids[1:4]


def test_a_page_scans_a_bounded_number_of_tables(rig, monkeypatch):
    monkeypatch.setattr(listings, "MOST_SCANNED", 4)
    monkeypatch.setattr(listings, "SCAN_STEP", 2)
    ids = open_tables(rig, "escoba", *["truco"] * 9)
    first = page(rig, status="waiting", game="La Escoba")
    assert (first.tables, bool(first.next)) == ([], True)
    assert listed(rig, status="waiting", game="La Escoba") == ids[-1:]


def test_a_projection_that_arrives_late_changes_nothing(rig):
    table_id, _ = rig.start()
    rig.follow()
    rig.service.derived.write(rig.service.tables.at(table_id, 1).state.table, TableNotes(), due=1)
    assert [table.status for table in page(rig).tables] == ["playing"]
    assert rig.service.indexes.claim_due(rig.time, rig.time) == []


def test_the_listing_keeps_up_with_every_move_that_changes_it(rig):
    table_id, players = rig.start("truco")
    while rig.play(players, moves=1):
        rig.follow()
        (summary,) = page(rig).tables
        assert summary.model_dump() == rig.view(table_id).model_dump(
            include=summary.model_fields_set
        )
