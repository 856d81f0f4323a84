"""Reading a tournament, waiting for it to change, its history, and a club's list."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated, Any, NamedTuple

from cachetools import LRUCache
from pydantic import Field
from pydantic_core import to_json

from domain.model import Model
from domain.times import stamp
from domain.tournament import standings
from domain.tournament.erasure import redacted
from domain.tournament.refusals import NotInTournament
from domain.tournament.state import Match, Tournament
from domain.tournament.summary import TournamentSummary, summary
from service.clock import SteadyClock, yielding
from service.errors import CorruptStreamError, NotFound, RefusedError, or_raise
from service.ops.limits import Limits
from service.players.callers import Caller
from service.players.club_policy import ClubAccess, ClubPolicy
from service.players.profiles import Profiles
from service.queries import tournament_views as views
from service.queries.history import at_most
from service.queries.tournament_matches import MatchView, match_view
from service.queries.waiting import LONGEST_WAIT_SECONDS, Wait
from service.settings import Settings
from service.store.log import Head
from service.store.redis.wakeups import Wakeups
from service.store.tournaments import StoredTournament, TournamentCommit, Tournaments, topic

CACHED_ROUND_BYTES = 64_000_000
CACHED_SUMMARIES = 4096

Version = Annotated[int, Field(ge=0, lt=2**31 - 1)]


class TournamentQuery(Model):
    after: Version | None = Field(default=None, description="Wait for a later `version`.")
    wait: Wait = 0
    matches: bool = Field(default=True, description="False leaves `matches` empty.")
    round: int | None = Field(default=None, description="Only this round's matches.")
    group: int | None = Field(default=None, description="Only this group's; 0 for the knockout's.")
    entry: str | None = Field(default=None, description="Only this entry's.")


class TournamentHistoryQuery(Model):
    after: Version = Field(default=0, description="Start after this `version`.")
    limit: Annotated[int, at_most(2000)] = Field(
        default=2000, ge=1, description="How many versions. More than 2000 means 2000."
    )


class _EncodedRound(NamedTuple):
    # All that its matches' views follow from.
    source: tuple[object, ...]
    json: bytes


@dataclass
class TournamentReader:
    settings: Settings
    clock: SteadyClock
    tournaments: Tournaments
    profiles: Profiles
    club_policy: ClubPolicy
    limits: Limits
    wakeups: Wakeups
    _rounds: LRUCache[tuple[str, int], _EncodedRound] = field(
        default_factory=lambda: LRUCache(CACHED_ROUND_BYTES, lambda each: len(each.json))
    )
    _summaries: LRUCache[str, tuple[Head | None, TournamentSummary]] = field(
        default_factory=lambda: LRUCache(CACHED_SUMMARIES)
    )
    _lock: threading.Lock = field(default_factory=lambda: threading.Lock())

    def find(self, id: str, player: str | None) -> tuple[StoredTournament, ClubAccess]:
        """To outsiders, a tournament of a club that is not public does not exist."""
        missing = NotFound.NO_SUCH_TOURNAMENT(id=id)
        if (stored := self.tournaments.load(id)) is None:
            raise RefusedError(missing)
        return stored, self.club_policy.access(stored.tournament.terms.club, player, missing)

    def get(self, caller: Caller, id: str, query: TournamentQuery | None = None) -> bytes:
        """Give a `TournamentView` as JSON, without making unchanged rounds again."""
        query = query or TournamentQuery()
        stored, access = self._awaited(caller, id, query)
        matches = b",".join(filter(None, self._encoded_matches(stored.tournament, query)))
        return b'%b,"matches":[%b]}' % (to_json(self.view(caller, stored, access))[:-1], matches)

    def view(
        self, caller: Caller, stored: StoredTournament, access: ClubAccess
    ) -> views.TournamentWithoutMatches:
        state, me = stored.tournament, access.player
        entries = [
            e for e in state.entries.values() if e.id in state.tallies or _is_shown(e.status)
        ]
        names = self.profiles.names(player for entry in entries for player in entry.everyone)
        own = next((e.id for e in [state.entry_of(me)] if e and me in e.players), None)
        following = _next_match(state, own) if own else None
        terms: dict[str, Any] = dict(
            state.terms, table=state.terms.table.in_club(access.club.public)
        )
        return views.TournamentWithoutMatches(
            **terms,
            id=state.id,
            version=stored.version,
            now=stamp(self.clock.now()),
            club_name=access.club.name,
            created_at=stored.created_at,
            commitment=state.commitment,
            status=state.status,
            reason=None if state.nameless else state.reason,
            start_missed=bool(state.status == "open" and state.terms.starts_at)
            and not state.starts_at,
            entries_needed=state.terms.fewest_entries,
            rounds=len(state.rounds),
            winner=standings.champion(state) if state.status == "finished" else None,
            role=access.role,
            own_entry=own,
            invitations=[e.id for e in entries if e.is_in and me in e.unconfirmed],
            next_match=match_view(state, following) if following else None,
            entries=[views.entry_view(state, e, names, caller.language) for e in entries],
            standings=views.standing_lines(standings.overall(state), state.tallies),
            group_standings=[
                views.Group(
                    number=number,
                    standings=views.standing_lines(
                        standings.of_group(state, group), state.group_tallies
                    ),
                )
                for number, group in enumerate(state.groups, start=1)
                if state.terms.format == "groups"
            ],
        )

    def entry(self, caller: Caller, state: Tournament, id: str) -> views.EntryView:
        names = self.profiles.names((entry := state.entries[id]).everyone)
        return views.entry_view(state, entry, names, caller.language)

    def match(self, caller: Caller, id: str, match: str) -> MatchView:
        state = self.find(id, self.club_policy.reader(caller))[0].tournament
        found = state.find_match(match) or NotInTournament.NO_SUCH_MATCH(id=match)
        return match_view(state, or_raise(found))

    def history(
        self, caller: Caller, id: str, query: TournamentHistoryQuery
    ) -> views.TournamentHistory:
        stored, _ = self.find(id, self.club_policy.reader(caller))
        count = max(0, min(query.limit, stored.version - query.after))
        entries = yielding(islice(self.tournaments.entries(id, query.after + 1), count))
        commits = {e.version: TournamentCommit.model_validate_json(e.json) for e in entries}
        self.limits.charge_for_events(caller.address, sum(len(c.events) for c in commits.values()))
        names = self.profiles.names(commit.by for commit in commits.values())
        events = [
            views.ToldTournamentEvent(
                version=version,
                at=commit.at,
                by=commit.by,
                by_name=names.get(commit.by or ""),
                type=event.type,
                data=redacted(stored.tournament, event),
            )
            for version, commit in yielding(commits.items())
            for event in commit.events
        ]
        last = query.after + count
        return views.TournamentHistory(events=events, version=last, more=last < stored.version)

    def of_club(self, club_id: str) -> list[TournamentSummary]:
        """List them newest first. One that has not changed is not loaded again."""
        found = []
        for id in self.tournaments.of_club(club_id):
            with suppress(CorruptStreamError):  # Its own routes report it.
                found.append(self._summary(id))
        return sorted(found, key=lambda each: each.created_at, reverse=True)

    def _summary(self, id: str) -> TournamentSummary:
        head = self.tournaments.head(id)
        with self._lock:
            known = self._summaries.get(id)
        if known and known[0] == head:
            return known[1]
        if (stored := self.tournaments.load(id)) is None:
            raise CorruptStreamError(self.tournaments.kind.name, id, "it has no entries")
        made = summary(stored.tournament, stored.created_at)
        with self._lock:
            self._summaries[id] = head, made
        return made

    def _awaited(
        self, caller: Caller, id: str, query: TournamentQuery
    ) -> tuple[StoredTournament, ClubAccess]:
        """The caller's rights are checked again after each wait."""
        if query.after is None or not query.wait:
            return self.find(id, self.club_policy.reader(caller))
        give_up = time.monotonic() + min(query.wait, LONGEST_WAIT_SECONDS)
        with self.limits.held_open(caller.address), self.wakeups.watching(topic(id)) as waiter:
            while True:
                stored, access = self.find(id, self.club_policy.reader(caller))
                if stored.version != query.after or (left := give_up - time.monotonic()) <= 0:
                    return stored, access
                waiter.wait(min(left, self.settings.heartbeat_seconds))

    def _encoded_matches(self, state: Tournament, query: TournamentQuery) -> Iterator[bytes]:
        for number, round in yielding(enumerate(state.rounds if query.matches else (), start=1)):
            if query.round not in (None, number):
                continue
            if number <= state.group_rounds and query.group is None and query.entry is None:
                yield self._encoded_round(state, number)
                continue
            for match in round:
                if query.group in (None, match.group or 0) and _is_of(state, match, query.entry):
                    yield to_json(match_view(state, match))

    def _encoded_round(self, state: Tournament, number: int) -> bytes:
        """A tuple compares its items by identity first, so an unchanged round costs no more."""
        round = state.rounds[number - 1]
        source = round, state.held, state.nameless, bool(state.seeds), state.status == "cancelled"
        with self._lock:
            known = self._rounds.get((state.id, number))
        if known and known.source == source:
            return known.json
        json = b",".join(to_json(match_view(state, match)) for match in round)
        with self._lock:
            self._rounds[state.id, number] = _EncodedRound(source, json)
        return json


def _is_shown(status: str) -> bool:
    return status not in ("declined", "withdrawn")


def _is_of(state: Tournament, match: Match, entry: str | None) -> bool:
    return entry is None or entry in (match.entries or map(state.entry_from, match.sources))


def _next_match(state: Tournament, entry: str) -> Match | None:
    if state.status != "playing" or not state.entries[entry].is_in:
        return None
    if (game := state.playing.get(entry)) and not game.is_given_up:
        return state.match(game.match)
    own = [state.match(state.fixtures[entry, rival]) for rival in state.rivals_left.get(entry, ())]
    own += [each for each in state.knockout() if not each.outcome and _is_of(state, each, entry)]
    return min(own, key=lambda match: match.round, default=None)
