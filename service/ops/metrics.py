"""Prometheus figures. Each process adds its own counts to Redis at every heartbeat."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from service import clock
from service.errors import REDIS_ERRORS
from service.ops import request_times
from service.store.redis.changes import Changes
from service.store.redis.connection import RedisClient
from service.store.redis.heartbeats import Counts, Heartbeats
from service.store.redis.indexes import Indexes
from service.store.redis.memory import memory_by_node
from service.store.redis.queues import Queues

COMMANDS, REFUSALS = "tapete_commands", "tapete_refusals"
BOT_MOVES = "tapete_bot_moves"
BOT_SECONDS = "tapete_bot_seconds"
BOT_FAILURES = "tapete_bot_failures"
# Each counter's label and meaning.
COUNTERS = {
    COMMANDS: ("actor", "Commands appended to tables."),
    REFUSALS: ("code", "Requests that were refused or could not be served."),
    BOT_MOVES: ("level", "Times that a bot was asked to choose."),
    BOT_SECONDS: ("level", "Time that bots took to choose."),
    BOT_FAILURES: ("cause", "Bot moves replaced by a simple legal one."),
}


@dataclass
class Metrics:
    redis_client: RedisClient
    changes: Changes
    queues: Queues
    indexes: Indexes
    heartbeats: Heartbeats
    counts: Counts
    gauges: Collector

    def exposition(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        changes, oldest = self.changes.backlog()
        with suppress(*REDIS_ERRORS):  # A Redis that takes no writes can still be read.
            self.heartbeats.add_counts(self.counts)
        families = {
            name: CounterMetricFamily(name, meaning, labels=[label])
            for name, (label, meaning) in COUNTERS.items()
        }
        totals = self.heartbeats.counts()
        for key, total in sorted(totals.items()):
            name, _, label = key.partition(" ")
            if name in families:
                families[name].add_metric([label], total)
        yield from families.values()
        yield request_times.histogram(totals)
        yield from self.gauges.collect()

        # Redis dated it by the wall clock.
        lag = 0 if oldest is None else max(0, clock.now() - oldest) / 1000
        yield GaugeMetricFamily("tapete_feed_entries", "Changes that await a worker.", changes)
        yield GaugeMetricFamily("tapete_feed_lag_seconds", "The age of the oldest of them.", lag)
        depth = GaugeMetricFamily("tapete_queue_depth", "Jobs that wait.", labels=["queue"])
        for queue, jobs in self.queues.depths().items():
            depth.add_metric([queue], jobs)
        yield depth
        unreadable = len(self.indexes.tables_set_aside())
        yield GaugeMetricFamily("tapete_tables_set_aside", "Unreadable tables.", unreadable)
        name = "tapete_redis_memory"
        used = GaugeMetricFamily(f"{name}_used_bytes", "Memory that Redis uses.", labels=["node"])
        limit = GaugeMetricFamily(f"{name}_limit_bytes", "Its maxmemory, or 0.", labels=["node"])
        for node, memory in memory_by_node(self.redis_client).items():
            used.add_metric([node] if node else [], memory.used)
            limit.add_metric([node] if node else [], memory.limit)
        yield from (used, limit)
