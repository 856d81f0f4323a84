"""A receiver's wish that nothing be posted for a time, which every process obeys."""

import hashlib
from dataclasses import dataclass

from service.clock import SteadyClock
from service.settings import Settings
from service.store.pairing import Pairing

UNTIL_RESTART = 2**62


@dataclass
class WebhookPause:
    settings: Settings
    clock: SteadyClock
    database: Pairing
    _has_started: bool = False

    def is_paused(self) -> bool:
        return self.clock.now() < self._until()

    def pause(self, until: int) -> None:
        self.database.required().results.pause_deliveries(self._receiver(), until)

    def note_start(self) -> None:
        """The first call in a process ends a pause that was to last until a restart."""
        if not self._has_started and self._until() == UNTIL_RESTART:
            self.pause(0)
        self._has_started = True

    def _until(self) -> int:
        return self.database.required().results.deliveries_paused_until(self._receiver())

    def _receiver(self) -> str:
        """The URL may hold a secret, so only its digest is stored."""
        url = self.settings.webhook_url
        return hashlib.sha256(url.get_secret_value().encode() if url else b"").hexdigest()
