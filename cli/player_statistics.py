"""The statistics of each player in many records. See docs/auditor/luck.md."""

import sqlite3
from typing import NamedTuple

from domain.table.figures import Figures, figures_by_seat
from domain.table.state import Seat
from service.audit.records import Document, commits_in
from service.audit.report import Report
from service.queries.statistics import Statistics


class Who(NamedTuple):
    """One of these is set. A record has a player's id, but not its name."""

    player: str | None = None
    guest: str | None = None
    bot: str | None = None

    @classmethod
    def at(cls, seat: Seat) -> "Who":
        if seat.player:
            return cls(player=seat.player)
        return cls(bot=seat.bot) if seat.is_original_bot else cls(guest=seat.name)


class StatisticsByPlayer:
    def __init__(self) -> None:
        self.repeats = 0
        self._totals: dict[Who, Figures] = {}
        # With no name, SQLite spills to a temporary file, so memory does not grow with the games.
        self._seen = sqlite3.connect("")
        self._seen.execute("CREATE TABLE seen (id TEXT PRIMARY KEY) WITHOUT ROWID")

    def add(self, record: Document, report: Report) -> None:
        """Count a record if it holds, and its table has not been counted."""
        if not (report.valid and report.outcome):
            return
        noted = self._seen.execute("INSERT OR IGNORE INTO seen VALUES (?)", [record["table"]])
        if not noted.rowcount:
            self.repeats += 1
            return
        commits = (each.commit for each in commits_in(record))
        for seat, _, figures in figures_by_seat(commits, report.outcome.winners):
            if figures.deals:
                who = Who.at(seat)
                self._totals[who] = self._totals.get(who, Figures()).plus(figures)

    def luckiest_first(self) -> list[tuple[Who, Statistics]]:
        rows = [(who, Statistics.of(total)) for who, total in self._totals.items()]
        return sorted(rows, key=lambda row: -(row[1].luck.percentile or 0))

    def as_json(self) -> list[dict[str, object]]:
        return [who._asdict() | each.model_dump() for who, each in self.luckiest_first()]

    def close(self) -> None:
        self._seen.close()
