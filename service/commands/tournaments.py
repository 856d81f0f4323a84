"""Creating a tournament, entering it, and what its organisers decide."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from domain.chance import commitment_to
from domain.games import find_game
from domain.language import Refusal
from domain.options import conflicting
from domain.times import moment, stamp
from domain.tournament import commands
from domain.tournament.events import TournamentCreated
from domain.tournament.refusals import BadForTournament, TournamentRefused
from domain.tournament.state import Tournament
from domain.tournament.terms import TableTerms, TournamentTerms
from service.clock import SteadyClock
from service.commands import tournament_requests as requests
from service.commands.matching import TURN_SECONDS
from service.commands.new_table import NewTables
from service.commands.players import own_key, require_short_name
from service.commands.tournament_runner import TournamentRunner
from service.commands.tournament_tables import MatchTables
from service.digests import digest
from service.errors import OUTAGES, Forbidden, Invalid, RefusedError, or_raise
from service.players.callers import Caller
from service.players.club_policy import ClubPolicy
from service.players.policy import Policy
from service.queries.tournament_matches import MatchView
from service.queries.tournament_views import EntryView
from service.queries.tournaments import TournamentReader
from service.settings import Settings
from service.store.redis.keyring import Keyring
from service.store.tournaments import (
    UNFINISHED,
    Stored,
    StoredTournament,
    TournamentCommit,
    Tournaments,
)

MOST_UNFINISHED_A_CLUB = 100

# The digests of an idempotency key, and of the request that came with it.
Key = tuple[str, str] | None


@dataclass
class TournamentDesk:
    settings: Settings
    clock: SteadyClock
    keyring: Keyring
    tournaments: Tournaments
    policy: Policy
    club_policy: ClubPolicy
    new_tables: NewTables
    match_tables: MatchTables
    tournament_runner: TournamentRunner
    tournament_reader: TournamentReader

    def create(self, caller: Caller, request: requests.NewTournament) -> bytes:
        access = self.club_policy.access(request.club, self.policy.require_player(caller).id)
        me, terms, key = access.require_organiser(), self._terms(request), _key(caller, request)
        id = self.keyring.secret_for(own_key(caller), "tournament")[:20]

        def decision(stored: Stored) -> TournamentCommit | None:
            if stored:
                _is_repeat(stored, key)
                return None
            self._require_room_and_time(terms)
            secret, at = secrets.token_bytes(32), stamp(self.clock.now())
            event = TournamentCreated(tournament=id, terms=terms, commitment=commitment_to(secret))
            return TournamentCommit(at=at, by=me, events=(event,), secret=secret.hex(), key=key)

        self.tournaments.add(id, decision)
        return self.tournament_reader.get(caller, id)

    def enter(self, caller: Caller, id: str, request: requests.NewEntry) -> EntryView:
        require_short_name(self.settings, request.name)
        command = commands.Enter(**dict(request))
        stored = self._execute(caller, id, command, is_for_members=True)
        key = _key(caller, command)
        number = stored.keys[key[0]][1] if key else len(stored.tournament.entries)
        return self.tournament_reader.entry(caller, stored.tournament, str(number))

    def confirm(self, caller: Caller, id: str, entry: str) -> EntryView:
        return self._change(caller, id, commands.Confirm(entry))

    def decline(self, caller: Caller, id: str, entry: str) -> EntryView:
        return self._change(caller, id, commands.Remove(entry, "declined"))

    def withdraw(
        self, caller: Caller, id: str, entry: str, request: requests.Withdrawal
    ) -> EntryView:
        return self._change(caller, id, commands.Remove(entry, "withdrawn", request.reason))

    def disqualify(
        self, caller: Caller, id: str, entry: str, request: requests.Explanation
    ) -> EntryView:
        stored = self._execute(caller, id, commands.Remove(entry, "disqualified", request.reason))
        return self.tournament_reader.entry(caller, stored.tournament, entry)

    def replace(
        self, caller: Caller, id: str, entry: str, request: requests.Replacement
    ) -> EntryView:
        def free_the_entry(state: Tournament) -> None:
            if self.match_tables.was_seen_by(request.substitute, state.live_games()):
                raise RefusedError(Forbidden.HAS_LOOKED())
            game = state.playing.get(entry)
            # The table decides between this and its last join, which may not be recorded yet.
            if game and game.table and not game.is_given_up and game.table not in cancelled:
                if not self.match_tables.cancel(game.table):
                    raise RefusedError(TournamentRefused.GAME_UNDER_WAY())
                cancelled.add(game.table)

        cancelled: set[str] = set()
        command = commands.Replace(entry, **dict(request))
        stored = self._execute(caller, id, command, before_writing=free_the_entry)
        return self.tournament_reader.entry(caller, stored.tournament, entry)

    def start(self, caller: Caller, id: str) -> bytes:
        self._execute(caller, id, commands.Start())
        return self.tournament_reader.get(caller, id)

    def cancel(self, caller: Caller, id: str, request: requests.Explanation) -> bytes:
        self._execute(caller, id, commands.Cancel(request.reason))
        return self.tournament_reader.get(caller, id)

    def set_result(
        self, caller: Caller, id: str, match: str, request: requests.MatchResult
    ) -> MatchView:
        self._execute(caller, id, commands.SetResult(match, **dict(request)))
        return self.tournament_reader.match(caller, id, match)

    def _change(
        self, caller: Caller, id: str, command: commands.Confirm | commands.Remove
    ) -> EntryView:
        stored = self._execute(caller, id, command, is_for_members=True)
        return self.tournament_reader.entry(caller, stored.tournament, command.entry)

    def _execute(
        self,
        caller: Caller,
        id: str,
        command: commands.Command,
        *,
        is_for_members: bool = False,
        before_writing: Callable[[Tournament], None] = lambda _: None,
    ) -> StoredTournament:
        _, access = self.tournament_reader.find(id, self.policy.require_player(caller).id)
        me = access.require_member() if is_for_members else access.require_organiser()
        key, runner = _key(caller, command), self.tournament_runner

        def decision(stored: Stored) -> TournamentCommit | None:
            if not stored or _is_repeat(stored, key):
                return None
            if commit := runner.commit(stored, command, me, is_organiser=access.is_organiser):
                before_writing(stored.tournament)
            return commit and commit.model_copy(update={"key": key})

        stored = self.tournaments.add(id, decision)
        # The command is stored, so the follower goes on from it, and reports whatever fails.
        with suppress(RefusedError, *OUTAGES):
            runner.announce(stored)
            if stored.tournament.order:
                runner.advance(id)
        return stored

    def _terms(self, request: requests.NewTournament) -> TournamentTerms:
        require_short_name(self.settings, request.name)
        table = request.table
        or_raise(_conflict(request))
        self.new_tables.check(table)
        game = or_raise(find_game(table.game))
        options = or_raise(game.resolve(table.rules, table.seats, table.options))
        if (sides := options.count_sides(table.seats)) != 2:
            raise RefusedError(BadForTournament.NEEDS_TWO_SIDES(sides=sides))
        clock = table.turn_seconds or TURN_SECONDS
        pinned = {"game": game.name, "options": options.model_dump(), "turn_seconds": clock}
        terms = TournamentTerms(
            **request.model_dump(exclude={"table"}),
            table=TableTerms.model_validate(dict(table) | pinned, extra="ignore"),
            entry_size=table.seats // 2,
            target=getattr(options, "target", None),
        )
        or_raise(terms.conflict())
        return terms

    def _require_room_and_time(self, terms: TournamentTerms) -> None:
        if terms.starts_at and moment(terms.starts_at) <= self.clock.now():
            passed = "the time to start has passed", "la hora de empezar ya ha pasado"
            raise RefusedError(conflicting(*passed))
        own = set(self.tournaments.of_club(terms.club))
        if (
            len(own.intersection(self.tournaments.filed_under(UNFINISHED)))
            >= MOST_UNFINISHED_A_CLUB
        ):
            raise RefusedError(TournamentRefused.TOO_MANY_TOURNAMENTS(limit=MOST_UNFINISHED_A_CLUB))


def _conflict(request: requests.NewTournament) -> Refusal | None:
    if request.table.bots or request.table.reserved:
        return conflicting(
            "a tournament's seats are for its entries, so none is a bot's or reserved",
            "los asientos de un torneo son de los inscritos, así que no hay bots ni reservas",
        )
    if request.table.club not in (None, request.club):
        return conflicting(
            "a tournament's tables belong to its own club", "las mesas de un torneo son de su club"
        )
    return None


def _key(caller: Caller, asked: object) -> Key:
    """The request is digested with the token, so that no erased name can be guessed from it."""
    key = own_key(caller)
    return (digest("key", key), digest(key, repr(asked))) if key else None


def _is_repeat(stored: StoredTournament, key: Key) -> bool:
    if key is None or key[0] not in stored.keys:
        return False
    if stored.keys[key[0]][0] != key[1]:
        raise RefusedError(Invalid.KEY_REUSED())
    return True
