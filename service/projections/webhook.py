"""Posting each result to the operator's URL, as Standard Webhooks specifies."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus

import httpx
from standardwebhooks import Webhook

from service import logs
from service.clock import SteadyClock
from service.players.profiles import Profiles
from service.projections.webhook_pause import UNTIL_RESTART, WebhookPause
from service.queries.results import read_result
from service.settings import Settings
from service.store.pairing import Pairing

TIMEOUT_SECONDS = 15
LONGEST_PAUSE_SECONDS = 600
LONGEST_RETRY_AFTER_SECONDS = 3600


@dataclass
class ResultsWebhook:
    settings: Settings
    clock: SteadyClock
    database: Pairing
    profiles: Profiles
    webhook_pause: WebhookPause

    def deliver(self, position: int) -> None:
        """Make one attempt, if one is due. It is repeated if this process dies during it."""
        log, now = self.database.required().results, self.clock.now()
        if self.webhook_pause.is_paused():
            return
        if not (claimed := log.claim_delivery(position, now, now + 2000 * TIMEOUT_SECONDS)):
            return
        logged, attempt = claimed
        result = read_result(logged)
        message_id = f"{logged.table_id}-{logged.revision}"
        body = self.profiles.with_names([result])[0].model_dump_json() if result else None
        if body and (problem := self._post(message_id, body)):
            pause = min(2 ** min(attempt - 1, 20), LONGEST_PAUSE_SECONDS)
            logs.warning("The webhook failed", id=message_id, problem=problem, retry_in=pause)
            log.set_delivery(position, self.clock.now() + 1000 * pause)
        else:
            log.set_delivery(position, None)

    def _post(self, message_id: str, body: str) -> str | None:
        """Post a result. Return any problem, in words that leave out the secret URL."""
        url, secret = self.settings.webhook_url, self.settings.webhook_secret
        if not (url and secret):
            return "this process has no TAPETE_WEBHOOK_URL"
        at, signer = datetime.now(UTC), Webhook(secret.get_secret_value().strip())
        headers = {
            "Content-Type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(at.timestamp())),
            "webhook-signature": signer.sign(message_id, at, body),
        }
        try:
            # The answer is streamed, so that its body is never read.
            with _client().stream(
                "POST", url.get_secret_value(), content=body, headers=headers
            ) as got:
                if got.is_success:
                    return None
                self._pause_if_asked(got)
                return f"status {got.status_code}"
        except httpx.HTTPError as error:
            return type(error).__name__

    def _pause_if_asked(self, answer: httpx.Response) -> None:
        now = self.clock.now()
        if answer.status_code == HTTPStatus.GONE:
            logs.warning(
                "The webhook's URL is gone. Change it or restart the workers to post again"
            )
            self.webhook_pause.pause(UNTIL_RESTART)
        elif (seconds := _seconds_to_wait(answer.headers.get("Retry-After", ""), now)) > 0:
            self.webhook_pause.pause(now + round(1000 * min(seconds, LONGEST_RETRY_AFTER_SECONDS)))


def _seconds_to_wait(retry_after: str, now: int) -> float:
    """Read a number of seconds or an HTTP date. Anything else asks for no wait."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdigit():
            return float(retry_after)
        date = parsedate_to_datetime(retry_after)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now / 1000
    return 0


@cache
def _client() -> httpx.Client:
    return httpx.Client(timeout=TIMEOUT_SECONDS)
