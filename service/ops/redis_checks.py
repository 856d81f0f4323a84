"""Checking that each Redis is of the kind that the settings say, and grants the rights we need."""

from contextlib import closing, suppress
from typing import Any

from pydantic import SecretStr
from redis.exceptions import ResponseError

from service.errors import REDIS_ERRORS
from service.settings import Settings, SettingsError, is_sentinel_url, url_of_each_host
from service.store.redis import rights
from service.store.redis.connection import RedisClient, clients_for, connect

_SAFE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}


def check_cluster(settings: Settings) -> None:
    """Leave rights unchecked, for commands such as export, whose user may only be able to read."""
    if problem := cluster_config_error(settings):
        raise SettingsError(problem)


def check_redis(settings: Settings) -> None:
    if problem := redis_config_error(settings):
        raise SettingsError(problem)
    check_durability(settings)


def check_durability(settings: Settings) -> None:
    """A Redis that is down is passed over here, and checked by the first heartbeat to reach it."""
    if settings.redis_url:
        with closing(clients_for(settings)[0]) as store, suppress(*REDIS_ERRORS):
            require_durable(settings, store)


def require_durable(settings: Settings, store: RedisClient) -> bool:
    """Raise if Redis is known to lose data. Return whether it showed all of its settings."""
    found = [_durability_settings(node) for node in store.primaries()]
    wrong = [
        name for name, safe in _SAFE.items() if any(each.get(name, safe) != safe for each in found)
    ]
    if wrong and not settings.allow_unsafe_redis:
        changes = ", ".join(f"`{name} {_SAFE[name]}`" for name in wrong)
        raise SettingsError(
            f"This Redis can lose acknowledged moves. Give it {changes}, or accept the loss with"
            " TAPETE_ALLOW_UNSAFE_REDIS=on."
        )
    return all("appendfsync" in each for each in found)


def _durability_settings(node: Any) -> dict[str, str]:
    with suppress(ResponseError):
        return dict(node.config_get(*_SAFE))
    with suppress(ResponseError):  # Hosted ones often forbid CONFIG.
        info = node.info()
        appendonly = "no" if info.get("aof_enabled") == 0 else "yes"
        return {
            "appendonly": appendonly,
            "maxmemory-policy": info.get("maxmemory_policy", "noeviction"),
        }
    return {}


def redis_config_error(settings: Settings) -> str | None:
    if (problem := cluster_config_error(settings)) or not settings.redis_url:
        return problem
    store, queue = clients_for(settings)
    with closing(store), closing(queue):
        missing = missing_rights(store, queue)
    if missing:
        return f"Redis's user lacks these rights: {' '.join(missing)}. See docs/operator/stores.md."
    return None


def missing_rights(store: RedisClient, queue: RedisClient) -> list[str]:
    """A Redis that is down is passed over: a process must be able to start meanwhile."""
    missing, waits = [], bool(store.wait_replicas)
    with suppress(*REDIS_ERRORS):
        for node in store.primaries():
            missing += rights.missing_from_store(node, waits=waits)
        missing += rights.missing_from_queue(queue.redis)
    return list(dict.fromkeys(missing))


def cluster_config_error(settings: Settings) -> str | None:
    is_node = _is_node(settings.redis_url)
    if is_node and not settings.redis_cluster:
        return (
            "REDIS_URL names a node of a Redis Cluster. Set TAPETE_REDIS_CLUSTER=true, and "
            "TAPETE_QUEUE_URL to a Redis outside the Cluster."
        )
    if is_node is False and settings.redis_cluster:
        return "TAPETE_REDIS_CLUSTER is set, but REDIS_URL names a Redis that is in no Cluster."
    if _is_node(settings.queue_url):
        return "TAPETE_QUEUE_URL names a node of a Cluster. The queue needs a Redis outside it."
    return None


def _is_node(url: SecretStr | None) -> bool | None:
    """Return None if Redis does not say, since a process must start while it is down."""
    if url is None or is_sentinel_url(url.get_secret_value()):
        return None
    for seed in url_of_each_host(url.get_secret_value()):
        with suppress(*REDIS_ERRORS), connect(seed) as redis:
            enabled = redis.info("cluster").get("cluster_enabled")
            return None if enabled is None else bool(enabled)
    return None
