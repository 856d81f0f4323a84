from pydantic import SecretStr

from service.commands.requests import NewSeat, NewTable
from service.players.callers import Caller
from service.queries import catalogue
from service.store.redis import keys
from tests.support.refusals import refused

KEY = "a key of sixteen characters"


def test_a_repeat_is_answered_though_every_derived_key_is_gone(rig):
    table_id, players = rig.start()
    mover = rig.to_move(players)
    action = mover.view().legal[0].model_dump()
    first = mover.act(action, key="1")
    rig.play(players, moves=5)
    rig.redis.delete(*rig.redis.keys(keys.DERIVED + "*"))
    seq = rig.view(table_id).seq
    assert mover.act(action, key="1", service=rig.another_process()) == first
    assert rig.view(table_id).seq == seq


def test_a_repeat_that_would_be_legal_again_is_not_applied_again(rig):
    table_id, players = rig.start("dedo_cagado")
    first = players[0].act({"type": "shuffle"}, key="1")
    rig.redis.delete(keys.of_table(table_id, "keys"))
    assert players[0].act({"type": "shuffle"}, key="1") == first
    assert rig.view(table_id).seq == first.seq


def test_a_key_belongs_to_one_occupant(rig):
    _, players = rig.start("dedo_cagado")
    first, second = (player.act({"type": "shuffle"}, key="1") for player in players)
    assert second.seq == first.seq + 1


def test_a_key_is_not_for_another_kind_of_command(rig):
    table_id, players = rig.start("dedo_cagado")
    players[0].act({"type": "shuffle"}, key="1")
    with refused("key_reused"):
        rig.service.seats.resign(Caller(players[0].token, "1"), table_id)


def test_creating_and_joining_repeat_across_more_shards_and_a_new_signing_key(rig):
    later = rig.another_process(shards=61, signing_key=SecretStr("77" * 32))
    caller, table, seat = Caller(None, KEY), NewTable(game="truco", seats=2), NewSeat(name="guest")
    created = rig.service.new_tables.create(caller, table)
    joined = rig.service.seats.join(caller, created.id, seat)
    assert later.new_tables.create(caller, table) == created
    assert later.seats.join(caller, created.id, seat).token == joined.token
    published = catalogue.public_keys(later.keyring)
    assert [key.id for key in published.keys] == [published.current, joined.receipt.key_id]


def test_neither_tokens_nor_keys_are_stored(rig):
    table_id, players = rig.start("dedo_cagado")
    players[0].act({"type": "shuffle"}, key=KEY)
    stored = repr(rig.redis.xrange(keys.events(table_id)))
    assert "hand_shuffled" in stored
    assert KEY not in stored
    assert all(player.token not in stored for player in players)
