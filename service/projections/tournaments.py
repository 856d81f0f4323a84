"""What moves tournaments on: the results log, and the passing of time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from domain.tournament.commands import TableResult
from service import logs
from service.clock import SteadyClock
from service.commands.tournament_runner import TournamentRunner
from service.commands.tournament_tables import MatchTables
from service.errors import OUTAGES, REDIS_ERRORS, DatabaseError
from service.projections.projection import Projection, Schedule
from service.queries.results import read_result
from service.store.pairing import Pairing
from service.store.tournaments import RUNNING, SCHEDULED, Tournaments

if TYPE_CHECKING:
    from service.store.sql.results import LoggedResult

NAME = "tournament-results"


@dataclass
class TournamentFollower:
    clock: SteadyClock
    database: Pairing
    tournaments: Tournaments
    match_tables: MatchTables
    tournament_runner: TournamentRunner
    read_from: int = 0
    # When the database last answered.
    _reached_at: int = 0
    # Those whose corrections have been looked for, which an import or a fault may have let pass.
    _checked: set[str] = field(default_factory=set)
    # Those whose last try failed, which is logged only once.
    _failing: set[str] = field(default_factory=set)

    def results(self) -> Projection["LoggedResult", None]:
        return Projection(NAME, self, self.record, 0.2)

    def schedule(self) -> Projection[str, None]:
        return Projection("tournaments", Schedule(self.due), self.look_after, 0.5)

    def unread(self) -> Sequence["LoggedResult"]:
        sql = self.database.required()
        self.read_from = sql.results.position_of(NAME)
        return sql.tournament_tables.results_after(self.read_from)

    def record(self, logged: Sequence["LoggedResult"]) -> None:
        results: dict[str, list[TableResult]] = defaultdict(list)
        # Most results are of no tournament, and are not worth parsing.
        for result in (read_result(each) for each in logged if '"match":' in each.json):
            if result and result.tournament:
                results[result.tournament].append(self.match_tables.table_result(result))
        for id, own in results.items():
            self._advance(id, own)

    def advance(self, logged: Sequence["LoggedResult"], done: None) -> None:
        reached = logged[-1].position, lambda _: None
        self.database.required().results.move_position(NAME, self.read_from, reached)

    def due(self) -> list[str]:
        try:
            running = self.tournaments.filed_under(RUNNING)
        except DatabaseError:
            self.match_tables.note_outage(self._reached_at or self.clock.now())
            raise
        self._reached_at = self.clock.now()
        return [*running, *filter(self._may_start, self.tournaments.filed_under(SCHEDULED))]

    def look_after(self, ids: Sequence[str]) -> None:
        """In a Cluster, a node that is down holds up only the tournaments with tables there."""
        outage = None
        for id in ids:
            try:
                self._advance(id)
            except REDIS_ERRORS as error:
                outage = error
        if outage:
            raise outage

    def _may_start(self, id: str) -> bool:
        known = self.tournaments.cached(id)
        starts_at = known.state.tournament.starts_at if known and known.state else None
        return (starts_at or 0) <= self.clock.now()

    def _advance(self, id: str, results: Sequence[TableResult] = ()) -> None:
        """A fault in one tournament is reported and holds up no other. An outage is raised."""
        try:
            self.tournament_runner.advance(id, results, rereads=id not in self._checked)
            self._checked.add(id)
            self._failing.discard(id)
        except OUTAGES:
            raise
        except Exception as error:
            if id not in self._failing:
                logs.fault("A tournament could not go on", error, tournament=id)
            self._failing.add(id)
            self._checked.discard(id)
