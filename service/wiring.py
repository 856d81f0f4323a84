"""Putting a process's parts together. Each is given just the others that it uses."""

from copy import copy
from functools import cache
from inspect import signature
from typing import Self, TypeVar, cast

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
from service.commands.chat import Chat
from service.commands.club_upkeep import ClubUpkeep
from service.commands.clubs import ClubDesk
from service.commands.disputes import Arbitration
from service.commands.hosting import Hosting
from service.commands.invitations import Invitations
from service.commands.matching import Matchmaker
from service.commands.moderation import Moderation
from service.commands.new_table import NewTables
from service.commands.players import Accounts
from service.commands.recovery import Recoveries
from service.commands.seats import Seats
from service.commands.seeks import Seeks
from service.commands.shut_out_seats import ShutOutSeats
from service.commands.tournament_runner import TournamentRunner
from service.commands.tournament_tables import MatchTables
from service.commands.tournaments import TournamentDesk
from service.commands.write import TableWriter
from service.ops.health import Monitor
from service.ops.limits import Limits
from service.ops.long_work import LongWork
from service.ops.metrics import Metrics
from service.players.arbiter_policy import ArbiterPolicy
from service.players.club_policy import ClubPolicy
from service.players.club_tables import ClubTables
from service.players.issued_tokens import IssuedTokens
from service.players.lobby_policy import LobbyPolicy
from service.players.operator_token import OperatorToken
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.players.recogniser import Recogniser
from service.projections.archiving import Archiver
from service.projections.ratings import Ratings
from service.projections.rebuild import Rebuilder
from service.projections.tables import TableProjection
from service.projections.webhook_pause import WebhookPause
from service.queries.asides import Asides
from service.queries.chat import ChatReader
from service.queries.clubs import ClubReader
from service.queries.gauges import Gauges
from service.queries.history import History
from service.queries.listings import Listings
from service.queries.lobby import Lobbies
from service.queries.own_stream import OwnStream
from service.queries.own_tables import PlayerTables
from service.queries.players import Players
from service.queries.previews import Previews
from service.queries.results import ResultsFeed
from service.queries.standings_sheet import StandingsSheets
from service.queries.statistics import PlayerStatistics
from service.queries.tournaments import TournamentReader
from service.queries.views import Views
from service.queries.waiting import Waiting
from service.settings import Settings
from service.store.chat_log import ChatLog
from service.store.clubs import Clubs
from service.store.notes import Notes
from service.store.pairing import Pairing
from service.store.redis.advice import HintStore, ReviewStore
from service.store.redis.append_only_files import AppendOnlyFiles
from service.store.redis.archiving import Archiving
from service.store.redis.bot_tables import BotTables
from service.store.redis.changes import Changes
from service.store.redis.chat import ChatStore
from service.store.redis.checkpoints import Checkpoints
from service.store.redis.connection import clients_for
from service.store.redis.heartbeats import Counts, Heartbeats
from service.store.redis.indexes import Indexes
from service.store.redis.invitations import InvitationStore
from service.store.redis.keyring import Keyring
from service.store.redis.meters import Meters
from service.store.redis.players import PlayerCopies
from service.store.redis.presence import Presence
from service.store.redis.pruning import Pruning
from service.store.redis.queues import Queues
from service.store.redis.rebuild_lease import RebuildLease
from service.store.redis.seeks import SeekStore
from service.store.redis.streams import Streams
from service.store.redis.wakeups import Wakeups
from service.store.tables import TableCheckpoints, Tables
from service.store.tiered_log import TieredLog
from service.store.tournaments import Tournaments
from service.transfer.exporting import Exporter
from service.transfer.importing import Importer

T = TypeVar("T")


@cache
def _required_by(kind: type) -> list[str]:
    return [each.name for each in signature(kind).parameters.values() if each.default is each.empty]


class Service:
    """Only a process's entry points hold this: the routes, the jobs and the command line."""

    def __init__(self, settings: Settings) -> None:
        redis, queue = clients_for(settings)
        self.settings, self.redis_client, self.clock = settings, redis, SteadyClock()
        self.streams, self.checkpoints = Streams(redis), Checkpoints(redis)
        self.indexes, self.changes = Indexes(redis), Changes(redis, redis.shards)
        self.wakeups, self.queues = Wakeups(redis), Queues(queue)
        self.heartbeats, self.counts = Heartbeats(redis), Counts()
        self.meters, self.bot_tables = Meters(redis), BotTables(redis)
        self.hint_store, self.review_store = HintStore(redis), ReviewStore(redis)
        self.archiving, self.keyring = Archiving(redis), Keyring(redis, settings.signing_key)
        self.pruning, self.rebuild_lease = Pruning(redis), self.make(RebuildLease)
        self.append_only_files = AppendOnlyFiles(redis)
        self.presence, self.seek_store = self.make(Presence), self.make(SeekStore)
        self.chat_store, self.invitation_store = self.make(ChatStore), self.make(InvitationStore)
        self.database = Pairing(settings, self.archiving)
        self.profiles = Profiles(PlayerCopies(redis), self.streams, self.database)
        self.clubs, self.tournaments = self.make(Clubs), self.make(Tournaments)
        self.limits, self.ratings = self.make(Limits), self.make(Ratings)
        self.operator, self.webhook_pause = self.make(OperatorToken), self.make(WebhookPause)
        self.monitor = self.make(Monitor)
        self.long_work = LongWork(settings, self.limits)
        self._wire(TieredLog(self.streams, self.database.archive))
        self.metrics = self.make(Metrics, gauges=self.make(Gauges))

    def make(self, kind: type[T], **others: object) -> T:
        """Make a part, giving each of its required parameters the part that has the same name."""
        parts = vars(self) | others
        return kind(**{name: parts[name] for name in _required_by(cast(type, kind))})

    def without_archive(self) -> Self:
        """Make a copy for the workers of live tables, which must never wait for the database."""
        live = copy(self)
        live._wire(TieredLog(self.streams, None))
        return live

    def close(self) -> None:
        for part in (self.wakeups, self.database, self.redis_client, self.queues.client):
            part.close()

    def _wire(self, log: TieredLog) -> None:
        """Make every part that reads a table, each after those that it uses."""
        make, stores = self.make, (log, self.settings.cached_tables)
        self.log, self.notes = log, Notes(*stores)
        self.tables = Tables(*stores, TableCheckpoints(self.checkpoints, log))
        self.issued_tokens, self.chat_log = make(IssuedTokens), make(ChatLog)
        self.club_tables, self.recogniser = make(ClubTables), make(Recogniser)
        self.policy, self.lobby_policy = make(Policy), make(LobbyPolicy)
        self.club_policy, self.arbiter_policy = make(ClubPolicy), make(ArbiterPolicy)
        self.views, self.writer = make(Views), make(TableWriter)
        # Queries.
        self.chat_reader = make(ChatReader)
        self.asides = make(Asides)
        self.history, self.waiting, self.listings = make(History), make(Waiting), make(Listings)
        self.players, self.results = make(Players), make(ResultsFeed)
        self.statistics, self.player_tables = make(PlayerStatistics), make(PlayerTables)
        self.own_stream, self.lobbies = make(OwnStream), make(Lobbies)
        self.tournament_reader, self.previews = make(TournamentReader), make(Previews)
        self.club_reader, self.standings_sheets = make(ClubReader), make(StandingsSheets)
        # Commands.
        self.club_desk = make(ClubDesk)
        self.invitations = make(Invitations)
        self.seats, self.accounts, self.new_tables = make(Seats), make(Accounts), make(NewTables)
        self.hosting, self.arbitration = make(Hosting), make(Arbitration)
        self.shut_out_seats, self.chat = make(ShutOutSeats), make(Chat)
        self.recoveries, self.moderation = make(Recoveries), make(Moderation)
        self.matchmaker = make(Matchmaker)
        self.seeks = make(Seeks)
        self.match_tables = make(MatchTables)
        self.tournament_runner = make(TournamentRunner)
        self.tournament_desk = make(TournamentDesk)
        self.club_upkeep = make(ClubUpkeep)
        # Projections.
        self.derived, self.archiver = make(TableProjection), make(Archiver)
        self.rebuilder = make(Rebuilder)
        # Audits, advice and transfer.
        self.records, self.disputes, self.looks = make(Records), make(DisputeDesk), make(Looks)
        self.findings, self.cases, self.admin = make(Findings), make(Cases), make(Admin)
        self.bulk_records, self.hints, self.reviews = make(BulkRecords), make(Hints), make(Reviews)
        self.exporter, self.importer = make(Exporter), make(Importer)
