"""How much memory each node of Redis uses, and may use."""

from typing import NamedTuple

from redis.exceptions import ResponseError

from service.store.redis.connection import RedisClient


class Memory(NamedTuple):
    used: int
    limit: int


def memory_by_node(client: RedisClient) -> dict[str, Memory]:
    """A single Redis has an empty name. The answer is empty if this user may not ask."""
    redis = client.redis
    nodes = {"": redis}
    if client.is_cluster:
        nodes = {each.name: redis.get_redis_connection(each) for each in redis.get_primaries()}
    try:
        found = {name: node.info("memory") for name, node in nodes.items()}
    except ResponseError:
        return {}
    return {
        name: Memory(each["used_memory"], each.get("maxmemory", 0)) for name, each in found.items()
    }
