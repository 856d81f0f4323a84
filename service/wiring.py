"""The parts that every command and query works with, put together once a process."""

from collections import Counter
from collections.abc import Callable
from copy import copy
from typing import TYPE_CHECKING, Self

from service.clock import SteadyClock
from service.errors import NotOffered, or_raise
from service.settings import Settings
from service.signing import Signer
from service.store.pairing import Pairing
from service.store.players import Profiles
from service.store.reader import TableReader
from service.store.redis.advice import Hints, Reviews
from service.store.redis.archiving import Archiving
from service.store.redis.bot_tables import BotTables
from service.store.redis.checkpoints import Checkpoints
from service.store.redis.connection import RedisClient
from service.store.redis.feed import Feed
from service.store.redis.heartbeats import Counts, Heartbeats
from service.store.redis.indexes import Indexes
from service.store.redis.keyring import Keyring
from service.store.redis.meters import Meters
from service.store.redis.notes import NoteStreams
from service.store.redis.players import PlayerCopies
from service.store.redis.queues import Queues
from service.store.redis.streams import Streams
from service.store.redis.wakeups import Wakeups
from service.store.tables import Tables

if TYPE_CHECKING:
    from service.store.sql.archive import Archive
    from service.store.sql.store import SqlStore


class Service:
    def __init__(
        self,
        settings: Settings,
        redis_client: RedisClient,
        queue_client: RedisClient,
    ) -> None:
        self.settings = settings
        self.clock = SteadyClock()
        self.now: Callable[[], int] = self.clock.now
        # When this process took up its role.
        self.up_since = 0
        self.heartbeat_pid = 0
        # Redis refused this process's last heartbeat for want of memory.
        self.is_store_full = False
        self.redis_client = redis_client
        self.queue_client = queue_client
        self.streams = Streams(redis_client)
        self.notes = NoteStreams(redis_client)
        self.checkpoints = Checkpoints(redis_client)
        self.archiving = Archiving(redis_client)
        self.pairing = Pairing(settings, self.archiving)
        self.profiles = Profiles(PlayerCopies(redis_client), self.pairing.checked)
        self._read_from(self._archive)
        self.feed = Feed(redis_client)
        self.indexes = Indexes(redis_client)
        self.keyring = Keyring(redis_client)
        self.wakeups = Wakeups(redis_client)
        self.heartbeats = Heartbeats(redis_client)
        self.meters = Meters(redis_client)
        self.bot_tables = BotTables(redis_client)
        self.hints = Hints(redis_client)
        self.reviews = Reviews(redis_client)
        self.queues = Queues(queue_client)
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
        redis_client = RedisClient(
            url,
            settings.shards,
            is_cluster=settings.redis_cluster,
            connections=settings.redis_connections,
            wait_replicas=settings.wait_replicas,
        )
        if queue_url == url and not settings.redis_cluster:
            return cls(settings, redis_client, redis_client)
        queue_client = RedisClient(queue_url, connections=settings.redis_connections)
        return cls(settings, redis_client, queue_client)

    def without_archive(self) -> Self:
        """For the workers of live tables, which must never wait for the database."""
        live = copy(self)
        live._read_from(None)
        return live

    def sql(self) -> "SqlStore":
        return or_raise(self.pairing.checked() or NotOffered.NO_DATABASE())

    def _archive(self) -> "Archive | None":
        return sql.archive if (sql := self.pairing.checked()) else None

    def _read_from(self, archive: Callable[[], "Archive | None"] | None) -> None:
        self.reader = TableReader(self.streams, self.notes, self.checkpoints, archive)
        self.tables = Tables(self.reader, self.checkpoints, self.settings.cached_tables)

    @property
    def signer(self) -> Signer:
        if self._signer is None:
            raise ValueError("TAPETE_SIGNING_KEY is not set")
        return self._signer
