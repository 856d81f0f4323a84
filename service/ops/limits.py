"""Limits on how fast one client may ask, and on how many requests it may hold open."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil
from typing import Literal

from service.clock import SteadyClock
from service.digests import digest
from service.errors import Limited, RefusedError
from service.settings import Settings
from service.store.redis.bot_tables import BotTables
from service.store.redis.meters import Meters

Rate = Literal["tables", "actions", "audits", "players", "reviews"]

WINDOW_MS = 60_000
# A large body costs more to read, so each stretch of this length counts as another request.
BYTES_A_REQUEST = 100_000
EVENTS_A_REQUEST = 500


@dataclass
class Limits:
    settings: Settings
    clock: SteadyClock
    meters: Meters
    bot_tables: BotTables
    # By client, the streams and long polls that this process is holding.
    _held_open: Counter[str] = field(default_factory=Counter)

    def charge(self, rate: Rate, address: str, body_bytes: int = 0) -> None:
        self._charge(rate, address, 1 + body_bytes // BYTES_A_REQUEST)

    def charge_for_events(self, address: str, events: int) -> None:
        """Charge for reading or auditing so much history in one request."""
        self._charge("audits", address, events // EVENTS_A_REQUEST)

    def charge_for_review(self, address: str, events: int) -> None:
        """However long the table, a client that has asked for nothing else may have its review."""
        cost = min(1 + events // EVENTS_A_REQUEST, self.settings.reviews_per_minute)
        self._charge("reviews", address, cost)

    def count_bot_table(self, address: str, table_id: str) -> None:
        owner, limit, now = (
            client_digest(address),
            self.settings.max_bot_tables,
            self.clock.now(),
        )
        if self.settings.rate_limit and not self.bot_tables.add(owner, table_id, limit, now):
            raise RefusedError(Limited.TOO_MANY_BOT_TABLES(limit=limit, seconds=60))

    def charge_for_guess(self, address: str, *, is_right: bool) -> None:
        """At the limit the right admin token is refused too, or the answer would give it away."""
        self._draw("guesses", address, int(not is_right), self.settings.audits_per_minute, True)

    def _charge(self, rate: Rate, address: str, cost: int) -> None:
        if cost:
            self._draw(rate, address, cost, getattr(self.settings, f"{rate}_per_minute"))

    def _draw(self, rate: str, address: str, cost: int, limit: int, exact: bool = False) -> None:
        if not self.settings.rate_limit:
            return
        meter = f"{rate}:{client_digest(address)}"
        if wait_ms := self.meters.charge(meter, cost, limit, WINDOW_MS, exact=exact):
            seconds = ceil(wait_ms / 1000)
            raise RefusedError(Limited.RATE_LIMITED(rate=rate, limit=limit, seconds=seconds))

    @contextmanager
    def held_open(self, address: str) -> Iterator[None]:
        """Each process counts its own streams and long polls, which take up its connections."""
        client, held, limit = client_of(address), self._held_open, self.settings.max_streams
        if self.settings.rate_limit and held[client] >= limit:
            raise RefusedError(Limited.TOO_MANY_STREAMS(limit=limit, seconds=5))
        held[client] += 1
        try:
            yield
        finally:
            held[client] -= 1
            if not held[client]:
                del held[client]


def client_digest(address: str) -> str:
    """Name a client in Redis, which holds no address."""
    return digest(client_of(address))


def client_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from. Some proxies add the port."""
    if ":" not in address:
        return address
    if address.startswith("["):
        address = address[1:].partition("]")[0]
    elif address.count(":") == 1:
        address = address.partition(":")[0]
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if not isinstance(parsed, IPv6Address):
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
