"""Prometheus figures. Each process adds its own counts to Redis at every heartbeat."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from service import clock
from service.errors import REDIS_ERRORS
from service.store.redis.memory import memory_by_node
from service.wiring import Service


@dataclass(frozen=True, slots=True)
class Counter:
    name: str
    label: str
    meaning: str


COMMANDS = Counter("tapete_commands", "actor", "Commands appended to tables.")
REFUSALS = Counter("tapete_refusals", "code", "Requests that were refused or could not be served.")
BOT_MOVES = Counter("tapete_bot_moves", "level", "Times that a bot was asked to choose.")
BOT_SECONDS = Counter("tapete_bot_seconds", "level", "Time that bots took to choose.")
BOT_FAILURES = Counter("tapete_bot_failures", "cause", "Bot moves replaced by a simple legal one.")
COUNTERS = (COMMANDS, REFUSALS, BOT_MOVES, BOT_SECONDS, BOT_FAILURES)


def count(service: Service, counter: Counter, label: str, amount: float = 1) -> None:
    service.counts.add(f"{counter.name} {label}", amount)


def exposition(service: Service) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Figures(service))
    return generate_latest(registry)


class _Figures(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        service = self._service
        notices, oldest = service.feed.backlog()
        with suppress(*REDIS_ERRORS):  # A Redis that takes no writes can still be read.
            service.heartbeats.add_counts(service.counts)
        families = {
            each.name: CounterMetricFamily(each.name, each.meaning, labels=[each.label])
            for each in COUNTERS
        }
        for key, total in sorted(service.heartbeats.counts().items()):
            name, _, label = key.partition(" ")
            if name in families:
                families[name].add_metric([label], total)
        yield from families.values()

        # Redis dated it by the wall clock.
        lag = 0 if oldest is None else max(0, clock.now() - oldest) / 1000
        yield GaugeMetricFamily("tapete_feed_entries", "Changes that await a worker.", notices)
        yield GaugeMetricFamily("tapete_feed_lag_seconds", "The age of the oldest of them.", lag)
        depth = GaugeMetricFamily("tapete_queue_depth", "Jobs that wait.", labels=["queue"])
        for name, jobs in service.queues.depths().items():
            depth.add_metric([name], jobs)
        yield depth
        unreadable = len(service.indexes.tables_set_aside())
        yield GaugeMetricFamily("tapete_tables_set_aside", "Unreadable tables.", unreadable)
        yield from _memory(service)


def _memory(service: Service) -> tuple[Metric, Metric]:
    name = "tapete_redis_memory"
    used = GaugeMetricFamily(f"{name}_used_bytes", "Memory that Redis uses.", labels=["node"])
    limit = GaugeMetricFamily(f"{name}_limit_bytes", "Its maxmemory, or 0.", labels=["node"])
    for node, memory in memory_by_node(service.redis_client).items():
        labels = [node] if node else []
        used.add_metric(labels, memory.used)
        limit.add_metric(labels, memory.limit)
    return used, limit
