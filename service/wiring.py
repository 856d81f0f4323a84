"""Putting a process's parts together. Each is given just the others that it uses."""

from copy import copy
from typing import Self

from service.advice.hints import Hints
from service.advice.reviews import Reviews
from service.audit.admin import Admin
from service.audit.bulk_records import BulkRecords
from service.audit.cases import Cases
from service.audit.disputes import DisputeDesk
from service.audit.findings import Findings
from service.audit.looks import Looks
from service.audit.stored_tables import Records
from service.clock import SteadyClock
from service.commands.disputes import Arbitration
from service.commands.hosting import Hosting
from service.commands.new_table import NewTables
from service.commands.players import Accounts
from service.commands.seats import Seats
from service.commands.write import TableWriter
from service.ops.health import Monitor
from service.ops.limits import Limits
from service.ops.long_work import LongWork
from service.ops.metrics import Metrics
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.projections.archiving import Archiver
from service.projections.ratings import Ratings
from service.projections.rebuild import Rebuilder
from service.projections.tables import TableProjection
from service.queries.history import History
from service.queries.listings import Listings
from service.queries.players import Players
from service.queries.results import ResultsFeed
from service.queries.views import Views
from service.queries.waiting import Waiting
from service.settings import Settings
from service.store.notes import Notes
from service.store.pairing import Pairing
from service.store.redis.advice import HintStore, ReviewStore
from service.store.redis.archiving import Archiving
from service.store.redis.bot_tables import BotTables
from service.store.redis.changes import Changes
from service.store.redis.checkpoints import Checkpoints
from service.store.redis.connection import RedisClient, clients_for
from service.store.redis.heartbeats import Counts, Heartbeats
from service.store.redis.indexes import Indexes
from service.store.redis.keyring import Keyring
from service.store.redis.meters import Meters
from service.store.redis.players import PlayerCopies
from service.store.redis.queues import Queues
from service.store.redis.streams import Streams
from service.store.redis.wakeups import Wakeups
from service.store.tables import TableCheckpoints, Tables
from service.store.tiered_log import TieredLog
from service.transfer.exporting import Exporter
from service.transfer.importing import Importer


class Service:
    """Only a process's entry points hold this: the routes, the jobs and the command line."""

    def __init__(self, settings: Settings, redis: RedisClient, queue: RedisClient) -> None:
        self.settings, self.redis_client = settings, redis
        self.clock = clock = SteadyClock()
        self.streams, self.checkpoints = Streams(redis), Checkpoints(redis)
        self.indexes, self.archiving = Indexes(redis), Archiving(redis)
        self.wakeups, self.queues, self.changes = (
            Wakeups(redis),
            Queues(queue),
            Changes(redis, redis.shards),
        )
        self.heartbeats, self.counts, self.bot_tables = (
            Heartbeats(redis),
            Counts(),
            BotTables(redis),
        )
        self.keyring = Keyring(redis, settings.signing_key)
        self.database = Pairing(settings, self.archiving)
        self.profiles = Profiles(PlayerCopies(redis), self.streams, self.database)
        self.limits = Limits(settings, clock, Meters(redis), self.bot_tables)
        self.long_work = LongWork(settings, self.limits)
        self.monitor = Monitor(settings, clock, redis, self.queues, self.heartbeats, self.counts)
        self.metrics = Metrics(
            redis, self.changes, self.queues, self.indexes, self.heartbeats, self.counts
        )
        self.ratings = Ratings(self.database)
        self._wire(TieredLog(self.streams, self.database.archive))

    @classmethod
    def connect(cls, settings: Settings) -> Self:
        return cls(settings, *clients_for(settings))

    def without_archive(self) -> Self:
        """For the workers of live tables, which must never wait for the database."""
        live = copy(self)
        live._wire(TieredLog(self.streams, None))
        return live

    def close(self) -> None:
        for part in (self.wakeups, self.database, self.redis_client, self.queues.client):
            part.close()

    def _wire(self, log: TieredLog) -> None:
        """Make every part that reads a table."""
        settings, clock, redis, database = (
            self.settings,
            self.clock,
            self.redis_client,
            self.database,
        )
        profiles, limits, long_work = self.profiles, self.limits, self.long_work
        keyring, wakeups, indexes, archiving = (
            self.keyring,
            self.wakeups,
            self.indexes,
            self.archiving,
        )
        self.log, checkpoints = log, TableCheckpoints(self.checkpoints, log)
        self.tables = tables = Tables(log, redis, settings.cached_tables, checkpoints)
        self.notes = notes = Notes(log, redis, settings.cached_tables)
        self.policy = policy = Policy(settings, tables, profiles, database)

        self.views = views = Views(notes, profiles)
        self.history = History(tables, profiles, policy, views, long_work)
        self.listings = listings = Listings(indexes, database, profiles, policy)
        self.players = Players(database, tables, profiles, policy, listings)
        self.results = ResultsFeed(settings, database, profiles, policy, limits, wakeups)
        self.waiting = Waiting(
            settings, clock, tables, notes, profiles, policy, views, limits, wakeups
        )

        self.writer = writer = TableWriter(clock, log, tables, keyring, wakeups, self.counts)
        self.arbitration = arbitration = Arbitration(settings, clock, notes, writer)
        self.accounts = Accounts(settings, clock, database, keyring, profiles, policy)
        self.seats = Seats(settings, tables, keyring, policy, views, writer)
        self.hosting = Hosting(profiles, policy, views, limits, writer, self.seats)
        self.new_tables = NewTables(
            settings,
            clock,
            log,
            tables,
            notes,
            archiving,
            keyring,
            wakeups,
            profiles,
            policy,
            views,
            limits,
            writer,
        )

        self.derived = TableProjection(
            settings,
            self.streams,
            tables,
            notes,
            self.checkpoints,
            indexes,
            self.bot_tables,
            archiving,
        )
        self.archiver = Archiver(
            settings,
            clock,
            redis,
            database,
            log,
            tables,
            notes,
            self.checkpoints,
            indexes,
            self.bot_tables,
            archiving,
        )
        self.rebuilder = Rebuilder(
            database, log, tables, indexes, profiles, self.derived, self.archiver, self.ratings
        )

        self.records = records = Records(log, tables, policy, long_work)
        self.bulk_records = BulkRecords(indexes, listings, records)
        self.disputes = disputes = DisputeDesk(
            tables, notes, keyring, policy, views, limits, long_work, arbitration
        )
        self.findings = Findings(tables, notes, keyring, records, arbitration)
        self.cases = Cases(clock, tables, notes, keyring, views, long_work, records, disputes)
        self.looks = Looks(tables, policy, views, long_work, arbitration)
        self.admin = Admin(
            database,
            tables,
            notes,
            indexes,
            wakeups,
            policy,
            views,
            writer,
            arbitration,
            disputes,
            self.archiver,
        )
        self.hints = Hints(HintStore(redis), self.queues, wakeups, policy, limits)
        self.reviews = Reviews(ReviewStore(redis), database, self.queues, policy, limits)
        self.exporter = Exporter(clock, database, log, notes, keyring)
        self.importer = Importer(
            redis,
            database,
            log,
            tables,
            keyring,
            writer,
            self.accounts,
            self.derived,
            self.archiver,
        )
