"""The event store's contract, on a real Redis and on fakeredis."""

import fakeredis
import pytest
from redis.crc import key_slot

from domain.table.chain import GENESIS, forge
from domain.table.events import DeadlineExtended
from domain.table.state import Commit
from service.store import keys
from service.store.connection import Database
from service.store.entries import Entry
from service.store.streams import Streams

TABLE = "03" + "a" * 22
SECRET = bytes(32)


@pytest.fixture(params=["redis", "fakeredis"])
def database(request, rig):
    if request.param == "redis":
        return rig.service.database
    database = Database("unused", shards=8)
    database.redis = fakeredis.FakeRedis(protocol=2)
    return database


def entry(first_seq, previous, events=1, at=0, **private):
    commit = Commit(at, "table", [DeadlineExtended()] * events)
    return Entry(forge(commit, first_seq, previous, SECRET), private)


def append(database, entry, after, keys_so_far=0, feeds=True):
    return Streams(database).append(TABLE, entry, after=after, keys_so_far=keys_so_far, feeds=feeds)


def seqs(database, start=1, page=200):
    return [each.link.seq for each in Streams(database).read(TABLE, start, page)]


def test_an_entry_reads_back_as_it_was_written(database):
    written = entry(1, GENESIS, events=3, key="k", token="t")
    assert append(database, written, GENESIS) == "appended"
    (read,) = Streams(database).read(TABLE)
    assert list(read.link.envelopes()) == list(written.link.envelopes())
    assert (read.link.hashes, read.private) == (written.link.hashes, written.private)


def test_only_one_of_two_commands_on_the_same_head_lands(database):
    assert append(database, entry(1, GENESIS), GENESIS) == "appended"
    assert append(database, entry(1, GENESIS, events=2), GENESIS) == "moved"
    assert seqs(database) == [1]
    assert database.redis.xlen(keys.feed("03")) == 1


def test_the_same_number_in_another_history_is_not_the_head(database):
    append(database, entry(1, GENESIS), GENESIS)
    other = entry(1, GENESIS, at=5).link.hash
    assert append(database, entry(2, other), other) == "moved"


def test_a_gap_is_refused(database):
    first = entry(1, GENESIS)
    assert append(database, entry(2, first.link.hash), first.link.hash) == "moved"
    append(database, first, GENESIS)
    assert append(database, entry(3, first.link.hash), first.link.hash) == "moved"


def test_a_used_key_appends_nothing(database):
    first = entry(1, GENESIS, events=2, key="k")
    append(database, first, GENESIS)
    again = entry(3, first.link.hash, key="k")
    assert append(database, again, first.link.hash, keys_so_far=1) == "repeated"
    assert Streams(database).find_key(TABLE, "k", 1) == 2
    assert seqs(database) == [2]


def test_a_lost_key_index_is_noticed_and_remade(database):
    first = entry(1, GENESIS, key="k")
    append(database, first, GENESIS)
    database.redis.delete(keys.of_table(TABLE, "keys"))
    again = entry(2, first.link.hash, key="k")
    assert append(database, again, first.link.hash, keys_so_far=1) == "unindexed"
    assert Streams(database).find_key(TABLE, "k", 1) == 1
    assert append(database, again, first.link.hash, keys_so_far=1) == "repeated"


def test_reading_starts_with_the_command_that_holds_the_event(database):
    head = GENESIS
    for first_seq in (1, 4, 7, 10, 13):
        written = entry(first_seq, head, events=3)
        append(database, written, head)
        head = written.link.hash
    assert seqs(database, start=5, page=2) == [6, 9, 12, 15]


def test_a_flushed_script_cache_goes_unnoticed(database):
    first = entry(1, GENESIS)
    append(database, first, GENESIS)
    database.redis.script_flush()
    assert append(database, entry(2, first.link.hash), first.link.hash) == "appended"


def test_a_tables_keys_share_a_cluster_slot_with_its_shards():
    names = [keys.events(TABLE), keys.notes(TABLE), keys.of_table(TABLE, "keys"), keys.feed("03")]
    assert len({key_slot(name.encode()) for name in names}) == 1
    assert key_slot(keys.feed("03").encode()) != key_slot(keys.feed("04").encode())
