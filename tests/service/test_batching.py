from concurrent.futures import ThreadPoolExecutor

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ResponseError


def test_each_caller_gets_its_own_reply_or_its_own_error(rig):
    batched = rig.service.database.batched

    def ask(number):
        batched.set(f"key {number}", f"ñ {number}")
        with pytest.raises(ResponseError, match="WRONGTYPE"):
            batched.xrange(f"key {number}")
        return batched.get(f"key {number}").decode()

    with ThreadPoolExecutor(40) as callers:
        assert list(callers.map(ask, range(400))) == [f"ñ {number}" for number in range(400)]


def test_a_reply_that_was_left_unread_does_not_answer_the_next_command(rig, monkeypatch):
    def fail(connection):
        raise RedisConnectionError("cut short")

    batched = rig.service.database.batched
    with monkeypatch.context() as patch:
        patch.setattr("service.store.batching._reply_from", fail)
        with pytest.raises(RedisConnectionError, match="cut short"):
            batched.blpop("nothing", 0.2)
    assert batched.echo("mine") == b"mine"


def test_a_connection_that_redis_closed_is_replaced_unnoticed(rig):
    batched = rig.service.database.batched
    first = batched.execute_command("CLIENT", "ID")
    rig.another_process().database.redis.client_kill_filter(_id=first)
    assert batched.execute_command("CLIENT", "ID") != first
