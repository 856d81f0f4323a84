from concurrent.futures import ThreadPoolExecutor

import pytest
from redis.exceptions import ResponseError
from redis.exceptions import TimeoutError as RedisTimeoutError

from service.store.redis.connection import RedisClient
from tests.support.servers import wait_until


def test_each_caller_gets_its_own_reply_or_its_own_error(rig):
    batched = rig.service.redis_client.writer

    def ask(number):
        batched.set(f"key {number}", f"ñ {number}")
        with pytest.raises(ResponseError, match="WRONGTYPE"):
            batched.xrange(f"key {number}")
        return batched.get(f"key {number}").decode()

    with ThreadPoolExecutor(40) as callers:
        assert list(callers.map(ask, range(400))) == [f"ñ {number}" for number in range(400)]


def test_a_reply_that_was_left_unread_does_not_answer_the_next_command(redis_url):
    batched = RedisClient(f"{redis_url}?socket_timeout=0.05").writer
    with pytest.raises(RedisTimeoutError):
        batched.blpop("nothing", 0.2)
    assert batched.echo("mine") == b"mine"


def test_a_connection_that_redis_closed_is_replaced_unnoticed(rig):
    batched = rig.service.redis_client.writer
    first = batched.execute_command("CLIENT", "ID")
    rig.another_process().redis_client.redis.client_kill_filter(_id=first)
    assert batched.execute_command("CLIENT", "ID") != first


def test_a_table_can_be_read_while_redis_holds_writes_back(rig):
    (_, players), (other, _) = rig.start(), rig.start()
    mover = rig.to_move(players)
    with ThreadPoolExecutor(1) as background:
        rig.redis.client_pause(20_000, all=False)
        try:
            move = background.submit(mover.act)
            wait_until(lambda: rig.redis.info("clients")["blocked_clients"])
            assert rig.view(other).status == "playing"
            assert not move.done()
        finally:
            rig.redis.client_unpause()
