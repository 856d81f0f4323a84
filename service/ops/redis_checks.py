"""Checking that each Redis is of the kind, single or Cluster, that the settings say."""

from pydantic import SecretStr

from service.errors import REDIS_ERRORS
from service.settings import Settings, SettingsError
from service.store.redis.connection import connect


def refuse_cluster_mistake(settings: Settings) -> None:
    if mistake := cluster_mistake(settings):
        raise SettingsError(mistake)


def cluster_mistake(settings: Settings) -> str | None:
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
    """None if it does not say: a process must be able to start while Redis is down."""
    if url is None:
        return None
    redis = connect(url.get_secret_value())
    try:
        enabled = redis.info("cluster").get("cluster_enabled")
    except REDIS_ERRORS:
        return None
    finally:
        redis.connection_pool.disconnect()
    return None if enabled is None else bool(enabled)
