"""Prometheus figures. Each process adds its own counts to Redis at every heartbeat."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from service import clock
from service.errors import REDIS_ERRORS, CorruptTableError, RefusedError
from service.ops import request_times
from service.ops.health import Monitor
from service.ops.probe import Probe
from service.queries.facets import unlisted
from service.settings import Settings
from service.store.log import Log
from service.store.notes import NOTES, Notes
from service.store.pairing import Pairing
from service.store.redis.changes import Changes
from service.store.redis.connection import RedisClient
from service.store.redis.heartbeats import Counts, Heartbeats
from service.store.redis.indexes import Indexes
from service.store.redis.memory import memory_by_node
from service.store.redis.queues import Queues
from service.store.redis.streams import Streams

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
# Beyond this many in a store, a disputed table is not read, and counts as one dispute.
MOST_DISPUTED_READ = 200
MOST_DISPUTED = 1_000_000


@dataclass
class Metrics:
    settings: Settings
    redis_client: RedisClient
    database: Pairing
    streams: Streams
    notes: Notes
    monitor: Monitor
    changes: Changes
    queues: Queues
    indexes: Indexes
    heartbeats: Heartbeats
    counts: Counts

    def __post_init__(self) -> None:
        self._archive_probe = Probe(self._archived_disputes)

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
        yield from self._tables_and_database()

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

    def _tables_and_database(self) -> Iterator[Metric]:
        live = GaugeMetricFamily("tapete_tables_live", "Tables not yet ended.", labels=["status"])
        for status in ("waiting", "playing"):
            facet = f"status={status}"
            live.add_metric([status], self.indexes.count([facet, unlisted(facet)]))
        yield live
        archived: dict[str, int] | None = None
        if self.settings.database_url:
            is_up = not self.monitor.is_database_down()
            yield GaugeMetricFamily("tapete_database_up", "1 if the database answers.", is_up)
            archived = self._archive_probe.answer() if is_up else None
        in_redis = self._open_disputes(self.streams, self.indexes.disputed("", MOST_DISPUTED))
        disputes = sum(((archived or {}) | in_redis).values())
        yield GaugeMetricFamily("tapete_disputes_open", "Disputes that await a ruling.", disputes)

    def _archived_disputes(self) -> dict[str, int]:
        sql = self.database.required()
        return self._open_disputes(sql.archive, sql.listing.disputed("", MOST_DISPUTED))

    def _open_disputes(self, log: Log, table_ids: Iterable[str]) -> dict[str, int]:
        found = dict.fromkeys(table_ids, 1)
        for id in list(found)[:MOST_DISPUTED_READ]:
            with suppress(CorruptTableError, RefusedError):
                notes = self.notes.of(id, [each.json for each in log.read(NOTES, id)])
                found[id] = len(notes.awaiting_ruling)
        return found
