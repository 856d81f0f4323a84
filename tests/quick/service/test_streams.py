"""What Redis does beyond the log's contract: idempotency keys, changes and hash slots."""

import pytest
from redis.crc import key_slot

from domain.table.chain import GENESIS, hash_commit
from domain.table.events import DeadlineExtended
from domain.table.state import Commit
from service.store.entries import EVENTS, Entry
from service.store.log import AppendOptions, Head
from service.store.redis import keys

TABLE = "03" + "a" * 22


@pytest.fixture
def append(rig):
    def append(after, keys_so_far=0, **private):
        commit = Commit(0, "table", [DeadlineExtended()] * 2)
        hashed = hash_commit(commit, after.version + 1, after.tag.decode() or GENESIS, bytes(32))
        entry, options = Entry(hashed, private), AppendOptions(keys_so_far=keys_so_far)
        return rig.service.streams.append(EVENTS, TABLE, after, entry, options) and entry.head

    return append


def test_an_append_that_loses_tells_no_worker(rig, append):
    assert append(Head())
    assert not append(Head())
    assert rig.redis.xlen(keys.changes("03")) == 1


@pytest.mark.parametrize("loses_index", [False, True])
def test_a_used_key_appends_nothing(rig, append, loses_index):
    head = append(Head(), key="k")
    if loses_index:
        rig.redis.delete(keys.of_table(TABLE, "keys"))
    assert not append(head, keys_so_far=1, key="k")
    assert rig.redis.hlen(keys.of_table(TABLE, "keys")) == 1
    assert not append(head, keys_so_far=1, key="k")
    assert append(head, keys_so_far=1, key="another")


def test_a_key_is_found_though_its_index_is_lost(rig, append):
    append(Head(), key="k")
    rig.redis.delete(keys.of_table(TABLE, "keys"))
    assert rig.service.streams.find_key(EVENTS, TABLE, "k", 1) == 2


def test_a_flushed_script_cache_goes_unnoticed(rig, append):
    head = append(Head())
    rig.redis.script_flush()
    assert append(head)


def test_a_tables_keys_share_a_cluster_slot_with_its_shards():
    names = [keys.events(TABLE), keys.notes(TABLE), keys.of_table(TABLE, "keys")]
    names += [keys.changes("03"), keys.removals("03"), keys.players_mark("03")]
    assert len({key_slot(name.encode()) for name in names}) == 1
    assert key_slot(keys.changes("03").encode()) != key_slot(keys.changes("04").encode())
