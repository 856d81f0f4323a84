"""The server itself: its keys, its description and its health."""

from typing import Any

from api import description
from api.routing import Routes
from service.ops import health, metrics
from service.queries import catalogue
from service.wiring import Service

route = Routes("Server")


@route("GET", "/v1/keys")
def list_keys(service: Service) -> catalogue.Keys:
    """The public keys that sign receipts and seal records, retired ones included."""
    return catalogue.public_keys(service)


@route("GET", "/openapi.json")
def get_openapi() -> dict[str, Any]:
    """This API's description."""
    return description.document()


@route("GET", "/docs", media_type="text/html")
def get_docs() -> bytes:
    """This API's description as a page."""
    return description.page().encode()


@route("GET", "/healthz")
def get_health() -> health.Health:
    """200 while this process answers."""
    return health.Health()


@route("GET", "/readyz")
def get_readiness(service: Service) -> health.Health:
    """200 once a game with bots can be played."""
    return health.readiness(service)


@route("GET", "/metrics", media_type="text/plain")
def get_metrics(service: Service) -> bytes:
    """Prometheus figures for all processes together."""
    return metrics.exposition(service)
