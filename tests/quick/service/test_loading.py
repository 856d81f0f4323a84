"""The cache and the checkpoints are shortcuts: they must never change an answer."""

import pytest

from service.errors import CorruptTableError
from service.store.redis import keys
from service.store.redis.checkpoints import SNAPSHOT_VERSION
from service.store.repository import EVENTS_A_CHECKPOINT
from tests.support.grids import grid
from tests.support.refusals import refused
from tests.support.rig import Rig


def checkpoints(table_id):
    return keys.of_table(table_id, f"checkpoints-{SNAPSHOT_VERSION}")


def every_step(service, table_id, last):
    return [service.tables.at(table_id, seq) for seq in range(1, last + 1, 3)]


@grid("game", ["brisca", "truco", "escoba", "dedo_cagado"], lambda game: game == "brisca")
def test_replay_is_the_same_from_checkpoints_as_from_the_start(rig, game):
    options = {"brisca": {"target": 9}, "escoba": {"rounds": 9}}.get(game, {})
    table_id, players = rig.start(game, 4, options=options)
    rig.play(players, moves=130)
    last = rig.view(table_id).seq
    from_the_start = every_step(rig.another_process(), table_id, last)
    rig.follow()
    assert rig.redis.zcard(checkpoints(table_id)) == last // EVENTS_A_CHECKPOINT - 1 > 0
    assert every_step(rig.another_process(), table_id, last) == from_the_start


def test_a_late_step_reads_no_more_than_the_stretch_since_a_checkpoint(rig, monkeypatch):
    table_id, players = rig.start()
    rig.play(players, moves=300)
    rig.follow()
    cold, seen = rig.another_process(), []
    read = cold.streams.read
    monkeypatch.setattr(cold.streams, "read", lambda *a: (seen.append(e) or e for e in read(*a)))
    assert cold.tables.at(table_id, 500).head.version >= 500
    assert min(each.hashed.seq for each in seen) >= 500 - EVENTS_A_CHECKPOINT


def test_a_stale_cache_neither_refuses_a_good_move_nor_repeats_one(rig):
    table_id, players = rig.start()
    stale = rig.another_process()
    rig.view(table_id, service=stale)
    mover = rig.to_move(players)
    action = mover.view().legal[0].model_dump()
    mover.act(action)
    with refused("not_your_turn"):
        mover.act(action, service=stale)
    rig.play(players, moves=2)
    before = rig.view(table_id).turn
    assert rig.to_move(players).act(service=stale).turn == before + 1


def test_a_restore_to_another_history_drops_the_cache_and_checkpoints(rig):
    table_id, players = rig.start(rules="traditional")
    backup = rig.redis.dump(keys.events(table_id))
    rig.play(players, moves=70)
    rig.follow()
    remembering = rig.another_process()
    rig.view(table_id, service=remembering)
    rig.redis.restore(keys.events(table_id), 0, backup, replace=True)
    assert rig.view(table_id).turn == 1
    rig.wait(1)
    rig.play(players, moves=75)
    truth = rig.view(table_id)
    assert truth.turn == 76
    assert rig.view(table_id, service=remembering) == truth
    assert rig.view(table_id, service=rig.another_process()) == truth


def test_a_damaged_checkpoint_is_discarded(rig):
    table_id, players = rig.start()
    rig.play(players, moves=50)
    rig.redis.zadd(checkpoints(table_id), {b"not a snapshot": 64})
    assert rig.view(table_id, service=rig.another_process()) == rig.view(table_id)
    assert not rig.redis.exists(checkpoints(table_id))


def test_the_cache_is_bounded(rig, redis_url):
    small = Rig(redis_url, cached_tables=2)
    first, second, third = (small.create() for _ in range(3))
    assert [bool(small.service.tables.cached(t)) for t in (first, second, third)] == [0, 1, 1]
    assert small.view(first).id == first


def rewrite(rig, table_id, change):
    name = keys.events(table_id)
    entries = rig.redis.xrange(name)
    rig.redis.delete(name)
    for entry_id, fields in change(entries):
        rig.redis.xadd(name, fields, id=entry_id)


def with_field(name, value):
    return lambda entries: [*entries[:-1], (entries[-1][0], entries[-1][1] | {name: value})]


@pytest.mark.parametrize(
    "change",
    [
        with_field(b"events", b"{"),
        with_field(b"events", b"7"),
        with_field(b"events", b'[["card_played",1,{"card":"1o","seat":9}]]'),
        with_field(b"at", b"1"),
        with_field(b"at", b"9" * 30),
        with_field(b"private", b"7"),
        with_field(b"hashes", b"zz"),
        lambda entries: entries[:1] + entries[2:],
        lambda entries: entries[1:],
        lambda entries: [*entries, (b"999-0", {b"junk": b"1"})],
    ],
)
def test_a_damaged_stream_is_reported_and_never_served(rig, change):
    table_id, players = rig.start()
    rig.play(players, moves=1)
    rewrite(rig, table_id, change)
    with pytest.raises(CorruptTableError):
        rig.view(table_id, service=rig.another_process())


def test_secrets_stay_out_of_the_text_of_a_loaded_table(rig):
    stored = rig.service.tables.load(rig.create())
    assert stored.secrets.secret not in repr(stored)
    assert stored.secrets.pepper not in repr(stored)
