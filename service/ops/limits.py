"""Limits on how fast one client may ask, and on how many requests it may hold open."""

from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil
from typing import Literal

from service.digests import digest
from service.errors import Limited, RefusedError
from service.wiring import Service

Rate = Literal["tables", "actions", "audits", "players", "reviews"]

WINDOW_MS = 60_000
# A large body costs more to read, so each stretch of this length counts as another request.
BYTES_A_REQUEST = 100_000
EVENTS_A_REQUEST = 500


def charge(service: Service, rate: Rate, address: str, body_bytes: int = 0) -> None:
    _charge(service, rate, address, 1 + body_bytes // BYTES_A_REQUEST)


def charge_for_events(service: Service, address: str, events: int) -> None:
    """For reading or auditing so much history in one request."""
    _charge(service, "audits", address, events // EVENTS_A_REQUEST)


def charge_for_review(service: Service, address: str, events: int) -> None:
    """However long the table, a client that has asked for nothing else may have its review."""
    cost = min(1 + events // EVENTS_A_REQUEST, service.settings.reviews_per_minute)
    _charge(service, "reviews", address, cost)


def count_bot_table(service: Service, address: str, table_id: str) -> None:
    limit = service.settings.max_bot_tables
    owner = digest(_client(address))
    if service.settings.rate_limit and not service.bot_tables.add(
        owner, table_id, limit, service.now()
    ):
        raise RefusedError(Limited.TOO_MANY_BOT_TABLES(limit=limit, seconds=60))


def _charge(service: Service, rate: Rate, address: str, cost: int) -> None:
    if not (cost and service.settings.rate_limit):
        return
    limit: int = getattr(service.settings, f"{rate}_per_minute")
    meter = f"{rate}:{digest(_client(address))}"
    if wait_ms := service.meters.charge(meter, cost, limit, WINDOW_MS):
        raise RefusedError(
            Limited.RATE_LIMITED(rate=rate, limit=limit, seconds=ceil(wait_ms / 1000))
        )


@contextmanager
def held_open(service: Service, address: str) -> Iterator[None]:
    """Streams and long polls take up this process's connections, so each process counts its own."""
    client, held, limit = _client(address), service.held_open, service.settings.max_streams
    if service.settings.rate_limit and held[client] >= limit:
        raise RefusedError(Limited.TOO_MANY_STREAMS(limit=limit, seconds=5))
    held[client] += 1
    try:
        yield
    finally:
        held[client] -= 1
        if not held[client]:
            del held[client]


def _client(address: str) -> str:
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
