"""The follower: it runs every projection and chore, each in a thread of its own."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from service import logs
from service.errors import REDIS_ERRORS, DatabaseError, redis_trouble
from service.projections.players import PlayerChanges
from service.projections.projection import Projection, Schedule
from service.projections.scrubber import Scrubber
from service.projections.tournaments import TournamentFollower
from service.settings import SettingsError
from service.store.redis.changes import Changes
from service.wiring import Service
from worker.archiver import ArchiveWorker
from worker.clocks import Clocks
from worker.process_table import RETRY_MS, TableWorker
from worker.turns import Turns

OUTAGE_PAUSE_SECONDS = 0.25
CHORE_SECONDS = 1
MATCHING_SECONDS = 0.2


def follow(
    service: Service, stop: threading.Event, stale_files: Callable[[], Sequence[Path]] = list
) -> None:
    def start(*arguments: Any) -> None:
        threading.Thread(target=_repeat, args=(stop, *arguments), daemon=True).start()

    service.monitor.start_heartbeat("feed")
    live, redis = service.without_archive(), service.redis_client
    live.tables.share_cache(service.tables)  # The archiver then folds no ended table again.
    # In a Cluster each shard is read apart, so that a node that is down holds up only its own.
    for shards in [[each] for each in redis.shards] if redis.is_cluster else [redis.shards]:
        worker = table_worker(live)
        for each in table_projections(live, worker, shards):
            start(each.name, each.run, each.pause, worker.note_outage)
    start("seeks", service.matchmaker.run, MATCHING_SECONDS)
    start("catch-up", live.rebuilder.catch_up, CHORE_SECONDS)
    start("rebuild", service.rebuilder.finish_interrupted, CHORE_SECONDS)
    if service.settings.database_url:
        for each in database_projections(service):
            start(each.name, each.run, each.pause)
        start("ratings", service.ratings.catch_up, 0.1)
        start("scrub", service.make(Scrubber, stale_files=stale_files).scrub_if_due, CHORE_SECONDS)
        start("tidy-up", partial(tidy_up, service), CHORE_SECONDS)
    # Whatever is cut short here is reclaimed, like the work of a follower that was killed.
    stop.wait()


def table_worker(live: Service) -> TableWorker:
    return live.make(TableWorker, clocks=live.make(Clocks, turns=live.make(Turns)))


def table_projections(
    live: Service, worker: TableWorker, shards: Sequence[str]
) -> list[Projection[Any, Any]]:
    unfinished = Changes(live.redis_client, shards, reclaims_after_ms=RETRY_MS)
    return [
        Projection("timetable", Schedule(partial(worker.claim_due, shards)), worker.process, 0.1),
        Projection("changes", Changes(live.redis_client, shards), worker.process_changes),
        Projection("unfinished", unfinished, worker.process_changes, 1),
    ]


def database_projections(service: Service) -> list[Projection[Any, Any]]:
    worker, tournaments = service.make(ArchiveWorker), service.make(TournamentFollower)
    return [
        service.make(PlayerChanges).projection(),
        Projection("archive", Schedule(worker.tables_due), worker.archive, 0.2),
        Projection("webhook", Schedule(worker.webhooks_due), worker.queue_webhooks, 0.5),
        tournaments.results(),
        tournaments.schedule(),
    ]


def tidy_up(service: Service) -> None:
    service.archiver.delete_expired()
    service.database.restore_pairing()


def _repeat(
    stop: threading.Event,
    name: str,
    run: Callable[[], object],
    pause: float,
    on_outage: Callable[[], None] = lambda: None,
) -> None:
    is_out = False
    while not stop.wait(OUTAGE_PAUSE_SECONDS if is_out else pause):
        try:
            run()
            is_out = False
        except REDIS_ERRORS as outage:
            if not is_out:
                logs.warning(redis_trouble(outage), error=str(outage))
            is_out = True
            on_outage()
        except (DatabaseError, SettingsError) as outage:
            if not is_out:
                logs.warning("The database is not available", error=str(outage))
            is_out = True
        except Exception as error:
            logs.fault("The follower failed, and goes on", error, task=name)
            is_out = True
