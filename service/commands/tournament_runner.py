"""Taking a tournament as far as it can go.

A game is called in the tournament's log before its table is opened, under a key that names the
game, and a result is recorded under its table and revision. So any process may do any step, twice,
or die between two.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from domain.times import stamp
from domain.tournament.commands import Advance, Command, Context, Forget, TableResult
from domain.tournament.decide import decide
from service import logs
from service.clock import SteadyClock, yielding
from service.commands.tournament_tables import MatchTables
from service.errors import CorruptStreamError, or_raise
from service.players.profiles import Profiles
from service.store.clubs import Clubs
from service.store.redis.wakeups import Wakeups
from service.store.tournaments import Stored, StoredTournament, TournamentCommit, Tournaments, topic


@dataclass
class TournamentRunner:
    clock: SteadyClock
    tournaments: Tournaments
    clubs: Clubs
    profiles: Profiles
    wakeups: Wakeups
    match_tables: MatchTables

    def advance(
        self, id: str, logged: Sequence[TableResult] = (), *, rereads: bool = False
    ) -> None:
        """`logged` brings corrections, and `rereads` seeks them all. Live results are looked up."""
        if (stored := self.tournaments.load(id)) is None:
            return
        state = stored.tournament
        live = [game for game in state.live_games() if game.table]
        started, lost = self.match_tables.look_after(state, live)
        held = [game for match in state.held for game in state.match(match).games]
        if rereads:
            logged = [*self.match_tables.corrections(state), *logged]
        # A table's own result comes first, since it may have been deleted after it ended.
        results = [*self.match_tables.results(live + held), *logged, *lost]
        state = self._tell(id, Advance(started=started, results=results)).tournament
        called = yielding(game for game in state.live_games() if not game.table)
        if opened := {(g.match, g.number): self.match_tables.open(state, g) for g in called}:
            self._tell(id, Advance(opened=opened))

    def forget_player(self, player: str) -> None:
        """Follow a player's erasure. It is safe to repeat, and damage holds up no other."""
        for id in self.tournaments.naming(player):
            try:
                self.forget(id, player)
            except CorruptStreamError as damage:
                logs.warning("A history is damaged", error=str(damage))

    def forget(self, id: str, player: str) -> None:
        self._tell(id, Forget(player))
        self.tournaments.scrub(id)

    def commit(
        self,
        stored: StoredTournament,
        command: Command,
        by: str | None = None,
        *,
        is_organiser: bool = False,
    ) -> TournamentCommit | None:
        """Decide a command, and write nothing. Return None if it changes nothing."""
        members_among = partial(self._members_among, stored.tournament.terms.club)
        now = self.clock.now()
        context = Context(now, stored.secret, members_among, self.match_tables.disputed_among)
        context = replace(context, by=by, is_organiser=is_organiser)
        events = or_raise(decide(stored.tournament, command, context))
        return TournamentCommit(at=stamp(now), by=by, events=tuple(events)) if events else None

    def announce(self, stored: StoredTournament) -> None:
        self.wakeups.announce(topic(stored.tournament.id), stored.version)

    def _tell(self, id: str, command: Command) -> StoredTournament:
        commits: list[TournamentCommit | None] = []

        def decision(stored: Stored) -> TournamentCommit | None:
            commits.append(self.commit(stored, command) if stored else None)
            return commits[-1]

        stored = self.tournaments.add(id, decision)
        if commits[-1]:
            self.announce(stored)
        return stored

    def _members_among(self, club_id: str, players: Collection[str]) -> Collection[str]:
        club = self.clubs.load(club_id)
        profiles = self.profiles.of(each for each in players if club and club.has_member(each))
        return {id for id, profile in profiles.items() if profile.name and not profile.banned}
