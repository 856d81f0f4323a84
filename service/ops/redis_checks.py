"""Checking that each Redis is of the kind that the settings say, and grants the rights we need."""

from contextlib import closing, suppress

from pydantic import SecretStr

from service.errors import REDIS_ERRORS
from service.settings import Settings, SettingsError, is_sentinel_url, url_of_each_host
from service.store.redis import rights
from service.store.redis.connection import RedisClient, clients_for, connect


def check_cluster(settings: Settings) -> None:
    """Leave rights unchecked, for commands such as export, whose user may only be able to read."""
    if problem := cluster_config_error(settings):
        raise SettingsError(problem)


def check_redis(settings: Settings) -> None:
    if problem := redis_config_error(settings):
        raise SettingsError(problem)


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
