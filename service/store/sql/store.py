"""The parts of the database, put together."""

from service.store.sql.archive import Archive
from service.store.sql.chat import ArchivedChat
from service.store.sql.database import Database
from service.store.sql.filed_log import FiledLog
from service.store.sql.listing import Listing
from service.store.sql.players import Players
from service.store.sql.rating_history import RatingHistory
from service.store.sql.ratings import Ratings
from service.store.sql.results import Results
from service.store.sql.scrubbing import Scrubbing
from service.store.sql.statistics import Statistics
from service.store.sql.tournament_tables import TournamentTables


class SqlStore:
    def __init__(self, url: str) -> None:
        self.database = Database(url)
        self.archive = Archive(self.database)
        self.streams = FiledLog(self.database)
        self.chat = ArchivedChat(self.database)
        self.listing = Listing(self.database)
        self.results = Results(self.database)
        self.tournament_tables = TournamentTables(self.database)
        self.players = Players(self.database)
        self.ratings = Ratings(self.database)
        self.rating_history = RatingHistory(self.database)
        self.statistics = Statistics(self.database)
        self.scrubbing = Scrubbing(self.database)
