"""The parts that every command and query works with, put together once a process."""

from collections import Counter
from collections.abc import Callable
from typing import Self

from service import clock
from service.settings import Settings
from service.signing import Signer
from service.store.archive import Archive
from service.store.checkpoints import Checkpoints
from service.store.connection import Database
from service.store.feed import Feed
from service.store.indexes import Indexes
from service.store.keyring import Keyring
from service.store.meters import Meters
from service.store.notes import NoteStreams
from service.store.queues import Queues
from service.store.streams import Streams
from service.store.vitals import Counts, Vitals
from service.store.wakeups import Wakeups
from service.tables import Tables


class Service:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        queue_database: Database,
        now: Callable[[], int] = clock.now,
    ) -> None:
        self.settings = settings
        self.now = now
        # When this process took up its role.
        self.up_since = 0
        self.database = database
        self.streams = Streams(database)
        self.tables = Tables(self.streams, Checkpoints(database), settings.cached_tables)
        self.notes = NoteStreams(database)
        self.archive = Archive(database, self.streams, self.notes)
        self.feed = Feed(database)
        self.indexes = Indexes(database)
        self.keyring = Keyring(database)
        self.wakeups = Wakeups(database)
        self.vitals = Vitals(database)
        self.meters = Meters(database)
        self.queues = Queues(queue_database)
        self.counts = Counts()
        # By client, the streams and long polls that this process is holding.
        self.held_open: Counter[str] = Counter()
        key = settings.signing_key
        self._signer = Signer(key.get_secret_value()) if key else None

    @classmethod
    def connect(cls, settings: Settings) -> Self:
        if settings.redis_url is None:
            raise ValueError("REDIS_URL is not set")
        url = settings.redis_url.get_secret_value()
        queue_url = (settings.queue_url or settings.redis_url).get_secret_value()
        database = Database(url, settings.shards, is_cluster=settings.redis_cluster)
        # RQ has no Cluster support and lengthens its connection's timeouts, so it gets its own.
        return cls(settings, database, Database(queue_url))

    @property
    def signer(self) -> Signer:
        if self._signer is None:
            raise ValueError("TAPETE_SIGNING_KEY is not set")
        return self._signer
