"""The metrics of live tables, open disputes and the database, which are read at each scrape."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client.core import GaugeMetricFamily, Metric

from service.errors import CorruptTableError, RefusedError
from service.ops.health import Monitor
from service.ops.probe import Probe
from service.queries.facets import unlisted
from service.settings import Settings
from service.store.log import Log
from service.store.notes import NOTES, Notes
from service.store.pairing import Pairing
from service.store.redis.indexes import Indexes
from service.store.redis.streams import Streams

# Beyond this many in a store, a disputed table is not read, and counts as one dispute.
MOST_DISPUTED_READ = 200
MOST_DISPUTED = 1_000_000


@dataclass
class Gauges:
    settings: Settings
    database: Pairing
    streams: Streams
    notes: Notes
    indexes: Indexes
    monitor: Monitor

    def __post_init__(self) -> None:
        self._archive_probe = Probe(self._archived_disputes)

    def collect(self) -> Iterator[Metric]:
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
