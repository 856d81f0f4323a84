"""The event store's contract, on a real Redis and on fakeredis."""

import fakeredis
import pytest
from redis.crc import key_slot

from domain.table.chain import GENESIS, hash_commit
from domain.table.events import DeadlineExtended
from domain.table.state import Commit
from service.store.entries import Entry
from service.store.redis import keys
from service.store.redis.connection import RedisClient
from service.store.redis.streams import Streams

TABLE = "03" + "a" * 22
SECRET = bytes(32)


@pytest.fixture(params=["redis", "fakeredis"])
def redis_client(request, rig):
    if request.param == "redis":
        return rig.service.redis_client
    redis_client = RedisClient("unused", shards=8)
    redis_client.redis = fakeredis.FakeRedis(protocol=2)
    return redis_client


def entry(first_seq, previous, events=1, at=0, **private):
    commit = Commit(at, "table", [DeadlineExtended()] * events)
    return Entry(hash_commit(commit, first_seq, previous, SECRET), private)


def append(redis_client, entry, after, keys_so_far=0, feeds=True):
    return Streams(redis_client).append(
        TABLE, entry, after=after, keys_so_far=keys_so_far, feeds=feeds
    )


def seqs(redis_client, start=1, page=200):
    return [each.hashed.seq for each in Streams(redis_client).read(TABLE, start, page)]


def test_an_entry_reads_back_as_it_was_written(redis_client):
    written = entry(1, GENESIS, events=3, key="k", token="t")
    assert append(redis_client, written, GENESIS) == "appended"
    (read,) = Streams(redis_client).read(TABLE)
    assert list(read.hashed.envelopes()) == list(written.hashed.envelopes())
    assert (read.hashed.hashes, read.private) == (written.hashed.hashes, written.private)


def test_only_one_of_two_commands_on_the_same_head_lands(redis_client):
    assert append(redis_client, entry(1, GENESIS), GENESIS) == "appended"
    assert append(redis_client, entry(1, GENESIS, events=2), GENESIS) == "moved"
    assert seqs(redis_client) == [1]
    assert redis_client.redis.xlen(keys.feed("03")) == 1


def test_the_same_number_in_another_history_is_not_the_head(redis_client):
    append(redis_client, entry(1, GENESIS), GENESIS)
    other = entry(1, GENESIS, at=5).hashed.hash
    assert append(redis_client, entry(2, other), other) == "moved"


def test_a_gap_is_refused(redis_client):
    first = entry(1, GENESIS)
    assert append(redis_client, entry(2, first.hashed.hash), first.hashed.hash) == "moved"
    append(redis_client, first, GENESIS)
    assert append(redis_client, entry(3, first.hashed.hash), first.hashed.hash) == "moved"


def test_a_used_key_appends_nothing(redis_client):
    first = entry(1, GENESIS, events=2, key="k")
    append(redis_client, first, GENESIS)
    again = entry(3, first.hashed.hash, key="k")
    assert append(redis_client, again, first.hashed.hash, keys_so_far=1) == "repeated"
    assert Streams(redis_client).find_key(TABLE, "k", 1) == 2
    assert seqs(redis_client) == [2]


def test_a_lost_key_index_is_noticed_and_remade(redis_client):
    first = entry(1, GENESIS, key="k")
    append(redis_client, first, GENESIS)
    redis_client.redis.delete(keys.of_table(TABLE, "keys"))
    again = entry(2, first.hashed.hash, key="k")
    assert append(redis_client, again, first.hashed.hash, keys_so_far=1) == "unindexed"
    assert Streams(redis_client).find_key(TABLE, "k", 1) == 1
    assert append(redis_client, again, first.hashed.hash, keys_so_far=1) == "repeated"


def test_reading_starts_with_the_command_that_holds_the_event(redis_client):
    head = GENESIS
    for first_seq in (1, 4, 7, 10, 13):
        written = entry(first_seq, head, events=3)
        append(redis_client, written, head)
        head = written.hashed.hash
    assert seqs(redis_client, start=5, page=2) == [6, 9, 12, 15]


def test_a_flushed_script_cache_goes_unnoticed(redis_client):
    first = entry(1, GENESIS)
    append(redis_client, first, GENESIS)
    redis_client.redis.script_flush()
    assert append(redis_client, entry(2, first.hashed.hash), first.hashed.hash) == "appended"


def test_a_tables_keys_share_a_cluster_slot_with_its_shards():
    names = [keys.events(TABLE), keys.notes(TABLE), keys.of_table(TABLE, "keys"), keys.feed("03")]
    assert len({key_slot(name.encode()) for name in names}) == 1
    assert key_slot(keys.feed("03").encode()) != key_slot(keys.feed("04").encode())
