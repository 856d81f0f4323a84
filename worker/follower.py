"""The follower: it attends to each table that the feed names, and each that falls due."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from service import logs
from service.errors import REDIS_ERRORS, DatabaseError, redis_trouble
from service.ops.health import start_heartbeat
from service.projections.rebuild import catch_up
from service.settings import SettingsError
from service.store.redis.feed import FeedEntry
from service.wiring import Service
from worker import archiver
from worker.process_table import RETRY_MS, process_table

FEED_WAIT_MS = 500
SWEEP_SECONDS = 0.1
RECLAIM_SECONDS = 1.0
CATCH_UP_SECONDS = 1.0
OUTAGE_PAUSE_SECONDS = 0.25


def follow(service: Service, stop: threading.Event) -> None:
    start_heartbeat(service, "feed")
    live = service.without_archive()
    # One follower a lane, so that a Cluster's node that is down holds up only its own shards.
    for lane in service.feed.lanes():
        follower = Follower(live, lane)
        steps: list[tuple[Callable[[], None], float]] = [
            (partial(follower.read_feed, lane), 0),
            (follower.sweep, SWEEP_SECONDS),
            (follower.reclaim, RECLAIM_SECONDS),
        ]
        for step in steps:
            threading.Thread(
                target=_repeat, args=(follower.note_outage, *step, stop), daemon=True
            ).start()
    chores: list[tuple[Callable[[Service], None], float]] = [(catch_up, CATCH_UP_SECONDS)]
    if service.settings.database_url:
        chores += archiver.CHORES
    for chore, pause in chores:
        arguments = (lambda: None, partial(chore, service), pause, stop)
        threading.Thread(target=_repeat, args=arguments, daemon=True).start()
    # Whatever is cut short here is reclaimed, like the work of a follower that was killed.
    stop.wait()


class Follower:
    def __init__(self, service: Service, shards: Sequence[str] = ()) -> None:
        self._service = service
        self._shards = shards or service.redis_client.shards
        self._since = service.now()

    def read_feed(self, shards: Sequence[str], wait_ms: int = FEED_WAIT_MS) -> None:
        self._handle(self._service.feed.take(shards, wait_ms))

    def reclaim(self) -> None:
        self._handle(self._service.feed.reclaim(self._shards, RETRY_MS))

    def sweep(self) -> None:
        now = self._service.now()
        for table_id in self._service.indexes.claim_due(now, now + RETRY_MS, self._shards):
            process_table(self._service, table_id, self._since)

    def note_outage(self) -> None:
        self._since = self._service.now()

    def _handle(self, notices: Sequence[FeedEntry]) -> None:
        for table_id in dict.fromkeys(notice.table_id for notice in notices):
            process_table(self._service, table_id, self._since)
        self._service.feed.finish(notices)


def _repeat(
    note_outage: Callable[[], None], step: Callable[[], None], pause: float, stop: threading.Event
) -> None:
    is_out = False
    while not stop.wait(OUTAGE_PAUSE_SECONDS if is_out else pause):
        try:
            step()
            is_out = False
        except REDIS_ERRORS as outage:
            if not is_out:
                logs.warning(redis_trouble(outage), error=str(outage))
            is_out = True
            note_outage()
        except (DatabaseError, SettingsError) as outage:
            if not is_out:
                logs.warning("The database is not available", error=str(outage))
            is_out = True
        except Exception as error:
            logs.fault("The follower failed, and goes on", error)
            is_out = True
