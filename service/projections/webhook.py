"""Posting each result to the operator's URL, as Standard Webhooks specifies."""

from datetime import UTC, datetime
from functools import cache

import httpx
from standardwebhooks import Webhook

from service import logs
from service.players.naming import with_names
from service.queries.results import read_result
from service.wiring import Service

TIMEOUT_SECONDS = 15
LONGEST_PAUSE_SECONDS = 600


def deliver(service: Service, position: int) -> None:
    """One attempt, if one is due. It is tried again if this process dies before recording it."""
    log, now = service.sql().results, service.now()
    if not (claimed := log.claim_delivery(position, now, now + 2000 * TIMEOUT_SECONDS)):
        return
    logged, attempt = claimed
    result = read_result(logged)
    message_id = f"{logged.table_id}-{logged.revision}"
    if result and (
        problem := _post(service, message_id, with_names(service, [result])[0].model_dump_json())
    ):
        pause = min(2 ** min(attempt - 1, 20), LONGEST_PAUSE_SECONDS)
        logs.warning("The webhook failed", id=message_id, problem=problem, retry_in=pause)
        log.set_delivery(position, service.now() + 1000 * pause)
    else:
        log.set_delivery(position, None)


def _post(service: Service, message_id: str, body: str) -> str | None:
    """What went wrong, in words that do not hold the URL, which may be a secret."""
    url, secret = service.settings.webhook_url, service.settings.webhook_secret
    if not (url and secret):
        return "this process has no TAPETE_WEBHOOK_URL"
    at = datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(at.timestamp())),
        "webhook-signature": Webhook(secret.get_secret_value().strip()).sign(message_id, at, body),
    }
    try:
        # As a stream, so that the answer's body is never read.
        with _client().stream("POST", url.get_secret_value(), content=body, headers=headers) as got:
            return None if got.is_success else f"status {got.status_code}"
    except httpx.HTTPError as error:
        return type(error).__name__


@cache
def _client() -> httpx.Client:
    return httpx.Client(timeout=TIMEOUT_SECONDS)
