from tests.support.rig import Rig
from tests.support.servers import wait_until


def test_a_move_in_another_process_is_heard_after_a_quiet_spell(rig, monkeypatch):
    monkeypatch.setattr("service.store.redis.wakeups.QUIET_SECONDS", 0.02)
    table_id, players = rig.start()
    with rig.another_process().wakeups.watching(table_id) as waiter:
        assert waiter.wait(20) is None  # Its subscription has begun.
        wait_until(lambda: any(each["cmd"] == "ping" for each in rig.redis.client_list("pubsub")))
        seq = rig.to_move(players).act().seq
        assert waiter.wait(20) == seq


def test_a_url_that_asks_for_protocol_3_still_hears_moves_and_follows_the_feed(rig, redis_url):
    other = Rig(f"{redis_url}{'&' if '?' in redis_url else '?'}protocol=3")
    table_id, players = rig.start()
    with other.service.wakeups.watching(table_id) as waiter:
        assert waiter.wait(20) is None
        seq = rig.to_move(players).act().seq
        assert waiter.wait(20) == seq
    other.follow()
