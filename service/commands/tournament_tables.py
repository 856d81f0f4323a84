"""All that a tournament does to its tables, and all that it learns of them."""

from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from domain.disputes.state import Docket
from domain.table.commands import Abandon
from domain.table.view import Summary
from domain.times import moment
from domain.tournament.commands import TableResult
from domain.tournament.state import Game, Tournament
from service.clock import SteadyClock, yielding
from service.commands.new_table import NewTables
from service.commands.requests import NewTable
from service.commands.write import ABANDON, TableWriter
from service.errors import CommandRefusedError, CorruptTableError, RefusedError, TableDeletedError
from service.queries.results import Result, read_result
from service.store.clubs import Clubs
from service.store.entries import EVENTS
from service.store.notes import NOTES, Notes
from service.store.pairing import Pairing
from service.store.redis.heartbeats import MOST_OUTAGES, Heartbeats
from service.store.redis.indexes import Indexes
from service.store.tables import Tables
from service.store.tiered_log import TieredLog

# The revision of the result that stands in for a lost table's. Any real one replaces it.
LOST = -1


@dataclass
class MatchTables:
    clock: SteadyClock
    database: Pairing
    log: TieredLog
    tables: Tables
    notes: Notes
    indexes: Indexes
    heartbeats: Heartbeats
    clubs: Clubs
    new_tables: NewTables
    writer: TableWriter
    # From when to when this process could not reach the database, without which nobody can sit.
    _outages: deque[tuple[int, int]] = field(default_factory=lambda: deque(maxlen=MOST_OUTAGES))

    def open(self, state: Tournament, game: Game) -> str:
        """Every process, at every try, comes to the same table for one game."""
        terms, club = state.terms, self.clubs.load(state.terms.club)
        request = NewTable(**dict(terms.table.in_club(bool(club and club.public))))
        key = f"{state.id} {game.match} {game.number}"
        try:
            return self.new_tables.open_for_match(
                key, request, game.players, terms.club, state.id, game.match
            )
        except TableDeletedError as deleted:
            return deleted.table_id

    def look_after(
        self, state: Tournament, games: Sequence[Game]
    ) -> tuple[set[str], list[TableResult]]:
        """Close the tables that are due to be. Return those that have started, and the lost."""
        ids = [game.table or "" for game in games]
        started, lost = set(), []
        for game, id, listed in yielding(zip(games, ids, self.indexes.summaries(ids), strict=True)):
            if listed and not game.has_started and Summary.model_validate_json(listed).round:
                started.add(id)
            elif not self._attend(state, game, is_listed=bool(listed)):
                lost.append(TableResult(game.match, id, LOST, "abandoned", self.clock.now()))
        return started, lost

    def cancel(self, table_id: str) -> bool:
        """Cancel a table if it is still waiting, which only the table can decide."""
        return self._abandon(table_id, Abandon("cancelled"))

    def results(self, games: Sequence[Game]) -> list[TableResult]:
        ids = [game.table for game in games if game.table]
        logged = self.database.required().tournament_tables.last_results(ids)
        return [self.table_result(each) for each in map(read_result, logged.values()) if each]

    def table_result(self, result: Result) -> TableResult:
        one, other = result.scores
        absent = frozenset(seat.side for seat in result.seats if not seat.player)
        return TableResult(
            match=result.match or "",
            table=result.table,
            revision=result.revision,
            ending="cancelled" if absent and self._was_closed(result.table) else result.ending,
            ended_at=moment(result.ended_at),
            winners=result.winners,
            scores=(one, other),
            absent=absent,
        )

    def corrections(self, state: Tournament) -> list[TableResult]:
        games = {g.table: g for match in state.matches() for g in match.games if g.table}
        corrected = self.database.required().tournament_tables.corrected([*games])
        return self.results([games[id] for id in corrected])

    def disputed_among(self, games: Sequence[Game]) -> Collection[str]:
        """A ruling reaches the results log after its note, so notes and results are compared."""
        recorded = {game.table: game for game in games if game.table}
        sql, ids = self.database.required().tournament_tables, [*recorded]
        # Redis is asked first, since a table is in the database before it leaves Redis.
        noted = {id for id in yielding(ids) if self.log.redis.exists(NOTES, id)}
        noted |= sql.with_notes(ids)
        disputed = {id for id in noted if self._is_disputed(id, recorded[id])}
        # A deleted table has no notes left.
        for id, revision in sql.corrected(ids).items():
            if (result := recorded[id].result) and result.revision < revision:
                disputed.add(id)
        return disputed

    def was_seen_by(self, player: str, games: Sequence[Game]) -> bool:
        return any(self.notes.load(game.table).was_seen_by(player) for game in games if game.table)

    def note_outage(self, began: int) -> None:
        if self._outages and self._outages[-1][0] == began:
            self._outages.pop()
        self._outages.append((began, self.clock.now()))

    def _attend(self, state: Tournament, game: Game, *, is_listed: bool) -> bool:
        """Return False if the table is gone, or cannot be read."""
        id = game.table or ""
        try:
            if not is_listed and not self.log.exists(EVENTS, id):
                return False
            if game.is_given_up:
                if not self.cancel(id):
                    self._abandon(id, ABANDON)
            elif not game.has_started and self._is_check_in_over(state, game):
                self._abandon(id, Abandon("never_started"))
        except (TableDeletedError, CorruptTableError):
            return False
        return True

    def _abandon(self, table_id: str, command: Abandon) -> bool:
        with suppress(CommandRefusedError):  # It has just started, or has been closed.
            self.writer.by_table(table_id, command)
            return True
        return False

    def _is_check_in_over(self, state: Tournament, game: Game) -> bool:
        """Time counts against an entry only once the service is known to have been there for it."""
        if self.clock.now() < game.check_in_until:
            return False
        start = game.check_in_until - round(state.terms.check_in_seconds * 1000)
        lost = sum(max(0, ended - max(began, start)) for began, ended in tuple(self._outages))
        lost += self.heartbeats.downtime_since(start)
        api = self.heartbeats.heartbeat("api")
        return bool(api and api.last >= game.check_in_until + lost)

    def _was_closed(self, table_id: str) -> bool:
        """An operator or an import may close a table whose check-in an outage has prolonged."""
        with suppress(RefusedError, CorruptTableError):
            return self.tables.load(table_id).table.closing == "by_operator"
        return False

    def _is_disputed(self, table_id: str, game: Game) -> bool:
        try:
            docket = self.notes.load(table_id)
        except CorruptTableError:  # An organiser can still set the result.
            return True
        return bool(docket.awaiting_ruling) or not _has_last_remedy(game, docket)


def _has_last_remedy(game: Game, docket: Docket) -> bool:
    remedies = [ruling.remedy for ruling in docket.rulings.values() if ruling.remedy]
    if not remedies or (recorded := game.result) is None:
        return True
    if (side := remedies[-1].side) is None:
        return recorded.ending == "annulled"
    return (recorded.ending, recorded.winner) == ("awarded", game.sides[side])
