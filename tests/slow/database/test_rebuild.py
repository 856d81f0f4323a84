"""A rebuild mends what is derived in place, and the follower finishes one that dies."""

from contextlib import closing

import pytest

from service.store.redis import keys
from tests.support.client import ok

STRANGER = "00" + "f" * 22


def derived(club):
    """All that Redis derives from tables and players, but for what depends on a worker's timing."""
    redis, found = club.redis, {}
    for key in [*redis.scan_iter(keys.DERIVED + "{??}:*"), keys.PLAYERS.encode()]:
        if redis.type(key) == b"hash":
            found[key] = redis.hgetall(key) | {b"position": None}
        elif redis.type(key) == b"zset":
            found[key] = set(redis.zrange(key, 0, -1))
        elif not key.endswith(b":feed"):
            found[key] = redis.type(key)
    return found


def rebuild(club):
    with closing((other := club.another_process()).database):
        return list(other.rebuilder.rebuild())


@pytest.fixture
def table(club):
    """A live table with a registered player, beside an archived one and an ended one."""
    club.archived()
    club.resigned()
    table = club.client.open()
    table.member = club.member()
    table.member.join(table)
    table.join("Beto")
    club.work()
    return table


def test_nothing_is_missing_at_any_step_and_live_tables_come_first(club, table):
    before, order = derived(club), []
    for table_id in club.service.rebuilder.rebuild():
        order.append(table_id)
        assert derived(club) == before
    assert (order[0], len(order)) == (table.id, 3)
    assert derived(club) == before


def test_the_follower_finishes_a_rebuild_that_died_and_no_other(club, table):
    before, follower = derived(club), club.another_process().rebuilder
    steps = club.service.rebuilder.rebuild()
    next(steps)
    steps.close()
    club.redis.zadd(keys.of_shard("00", "timetable"), {STRANGER: 2**50})
    follower.finish_interrupted()
    assert derived(club) != before
    club.wait(6)
    follower.finish_interrupted()
    assert derived(club) == before
    assert not club.redis.exists(keys.REBUILD_LEASE)


def test_a_key_of_the_wrong_type_is_mended(club, table):
    before, shard = derived(club), keys.shard_of(table.id)
    names = [keys.of_shard(shard, name) for name in (*keys.SHARD_KEY_TYPES, "unknown")]
    names += [keys.of_table(table.id, name) for name in ("keys", "checkpoints-3", "checkpoints-1")]
    for name in (*names, keys.PLAYERS, keys.REBUILD_LEASE):
        club.redis.delete(name)
        club.redis.rpush(name, "junk")
    rebuild(club)
    ok(table.member.send("GET"))
    assert derived(club) == before


@pytest.mark.parametrize("progress", ["9999 all status=waiting", "junk"])
def test_wrong_and_stray_members_are_mended(club, table, progress):
    before, redis, shard = derived(club), club.redis, keys.shard_of(table.id)
    listing, stranger = keys.of_shard(shard, "listing"), shard + STRANGER[2:]
    position = next(m for m in redis.zrange(listing, 0, -1) if table.id.encode() in m).split()[1]
    redis.zrem(listing, b"all " + position)
    strays = [b"\xff", b"open " + position, f"all {0:014d}-{table.id}", f"all {0:014d}-{stranger}"]
    redis.zadd(listing, dict.fromkeys(strays, 0))
    for name in ("progress", "summaries", "set-aside"):
        wrong = dict.fromkeys((table.id, stranger, b"\xff"), progress)
        redis.hset(keys.of_shard(shard, name), mapping=wrong)
    for name in ("timetable", "disputed", "to-archive"):
        redis.zadd(keys.of_shard(shard, name), {stranger: 0, "junk": 0})
    redis.zadd(keys.of_shard(shard, "disputed"), {table.id: 0})
    redis.hset(keys.of_table(stranger, "keys"), "a", 1)
    redis.hset(keys.PLAYERS, mapping={table.member.id: progress, "0" * 20: "1 {}", b"\xff": ""})
    rebuild(club)
    assert derived(club) == before


def test_a_move_made_during_a_rebuild_is_not_listed_as_undone(club, table, monkeypatch):
    other = club.another_process()
    record = other.indexes.record

    def after_a_resignation(*arguments, **fields):
        monkeypatch.undo()
        ok(table.players[0].post("/resignation"))
        club.follow()
        return record(*arguments, **fields)

    monkeypatch.setattr(other.indexes, "record", after_a_resignation)
    list(other.rebuilder.rebuild())
    assert ok(club.client.get("/v1/tables?status=playing"))["tables"] == []


def test_damaged_tables_in_either_store_stay_set_aside_until_they_read_well(club, table):
    club.redis.xadd(keys.events(table.id), {"junk": 1}, id="99-0")
    ((archived,),) = club.sql("SELECT id FROM tables ORDER BY ended_at LIMIT 1")
    club.sql("UPDATE chunks SET entries = :junk WHERE table_id = :id", junk=b"junk", id=archived)
    rebuild(club)
    assert set(club.service.indexes.tables_set_aside()) == {table.id, archived}
    club.redis.xdel(keys.events(table.id), "99-0")
    rebuild(club)
    assert set(club.service.indexes.tables_set_aside()) == {archived}
