"""The follower's work on the database, in threads of its own, for which no live table waits."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from service import logs
from service.errors import OUTAGES, CorruptTableError, RefusedError
from service.ops.health import set_aside
from service.projections.archiving import RETRY_MS, archive_table, refile
from service.projections.ratings import update_ratings
from service.projections.rebuild import last_moment
from service.projections.retention import delete_expired
from service.queries import results
from service.store.notes import FindingAttached, unanswered
from service.wiring import Service
from worker import jobs

BATCH = 100


def archive_due(service: Service) -> None:
    sql, now = service.sql(), service.now()
    in_redis = service.indexes.claim_due(now, now + RETRY_MS, name="to-archive")
    archived = sql.archive.due(now, BATCH)
    for table_id in sorted(in_redis, key=partial(last_moment, service)):
        with _harming_no_other(service, table_id):
            archive_table(service, table_id)
    for table_id in archived:
        with _harming_no_other(service, table_id):
            if unanswered(notes := refile(service, table_id), FindingAttached):
                jobs.queue_findings(service, table_id, len(notes))
    if in_redis or archived:
        service.wakeups.announce(results.TOPIC, sql.results.last_position())


def queue_webhooks(service: Service) -> None:
    """The database says what is due, so the queue is kept short and may be lost."""
    if service.settings.webhook_url and not service.queues.by_name["webhooks"].count:
        for position in service.sql().results.due_for_delivery(service.now(), BATCH):
            jobs.queue_webhook(service, position)


def tidy_up(service: Service) -> None:
    delete_expired(service)
    for profile in service.sql().players.unpublished():
        service.profiles.publish(service.sql(), profile)
    # Redis forgets its database if it is emptied, or fails over just after the pairing.
    if (ours := service.pairing.database_id) and not service.archiving.paired_database():
        service.archiving.pair_with(ours)


@contextmanager
def _harming_no_other(service: Service, table_id: str) -> Iterator[None]:
    try:
        yield
    except CorruptTableError as corruption:
        set_aside(service, corruption)
        service.archiving.unschedule(table_id)
        service.sql().archive.put_off(table_id, None)
    except RefusedError:
        pass  # It has been deleted in the meantime.
    except OUTAGES:
        raise
    except Exception as error:
        logs.fault("A table could not be archived", error, table=table_id)


# Each with the seconds between its runs.
CHORES = [(archive_due, 0.2), (queue_webhooks, 0.5), (update_ratings, 0.5), (tidy_up, 1.0)]
