"""The server itself: its keys, its description and its health."""

from typing import Any

from flask import Blueprint, current_app

from api.context import get_service
from api.endpoint import Endpoint
from api.openapi import document, page
from service.ops import health
from service.queries import catalogue

blueprint = Blueprint("Server", __name__)


@blueprint.get("/v1/keys")
@Endpoint(refuses=(503,))
def list_keys() -> catalogue.Keys:
    """The public keys that sign receipts and seal records, retired ones included."""
    return catalogue.public_keys(get_service().keyring)


@blueprint.get("/openapi.json")
@Endpoint()
def get_openapi() -> dict[str, Any]:
    """This API's description."""
    return document.describe(current_app)


@blueprint.get("/docs")
@Endpoint(media_type="text/html")
def get_docs() -> str:
    """This API's description as a page."""
    return page.render(document.describe(current_app))


@blueprint.get("/healthz")
@Endpoint()
def get_health() -> health.Health:
    """200 while this process answers."""
    return health.Health()


@blueprint.get("/readyz")
@Endpoint(refuses=(503,))
def get_readiness() -> health.Readiness:
    """200 once a game with bots can be played."""
    return get_service().monitor.readiness()


@blueprint.get("/metrics")
@Endpoint(media_type="text/plain", refuses=(503,))
def get_metrics() -> bytes:
    """Prometheus figures for all processes together."""
    return get_service().metrics.exposition()
