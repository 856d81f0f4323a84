"""The follower's work on the database, for which no live table waits."""

from collections.abc import Sequence
from dataclasses import dataclass

from service import logs
from service.clock import SteadyClock
from service.errors import OUTAGES, CorruptTableError, RefusedError
from service.projections.archiving import BATCH, RETRY_MS, Archiver
from service.projections.webhook_pause import WebhookPause
from service.queries import results
from service.settings import Settings
from service.store.pairing import Pairing
from service.store.redis.archiving import Archiving
from service.store.redis.indexes import Indexes
from service.store.redis.queues import Queues
from service.store.redis.wakeups import Wakeups
from worker import jobs

# A table's id, and whether it is in Redis.
DueTable = tuple[str, bool]


@dataclass
class ArchiveWorker:
    settings: Settings
    clock: SteadyClock
    database: Pairing
    indexes: Indexes
    archiving: Archiving
    queues: Queues
    wakeups: Wakeups
    archiver: Archiver
    webhook_pause: WebhookPause

    def tables_due(self) -> list[DueTable]:
        archive, now = self.database.required().archive, self.clock.now()
        in_redis = self.indexes.claim_due(now, now + RETRY_MS, name="to-archive")
        in_redis.sort(key=self.archiver.last_moment)
        return [(id, True) for id in in_redis] + [(id, False) for id in archive.due(now, BATCH)]

    def archive(self, due: Sequence[DueTable]) -> None:
        """A fault in one table is reported and holds up no other. An outage is raised."""
        for table_id, is_in_redis in due:
            try:
                if is_in_redis:
                    self.archiver.archive_table(table_id)
                elif (notes := self.archiver.refile(table_id)).awaiting_finding:
                    jobs.queue_findings(self.queues, table_id, notes.count)
            except CorruptTableError as corruption:
                self.indexes.set_aside(corruption)
                self.archiving.unschedule(table_id)
                self.database.required().archive.put_off(table_id, None)
            except RefusedError:
                pass  # It has been deleted in the meantime.
            except OUTAGES:
                raise
            except Exception as error:
                logs.fault("A table could not be archived", error, table=table_id)
        self.wakeups.announce(results.TOPIC, self.database.required().results.last_position())

    def webhooks_due(self) -> Sequence[int]:
        """The database says what is due, so the queue is kept short and may be lost."""
        if not self.settings.webhook_url or self.queues.by_name["webhooks"].count:
            return ()
        self.webhook_pause.note_start()
        if self.webhook_pause.is_paused():
            return ()
        return self.database.required().results.due_for_delivery(self.clock.now(), BATCH)

    def queue_webhooks(self, positions: Sequence[int]) -> None:
        for each in positions:
            self.queues.enqueue("webhooks", f"webhook-{each}", "worker.jobs.webhook_job", each)
