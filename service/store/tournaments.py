"""Tournaments' streams. An entry holds one command's events, so none is half written."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from domain.canonical import canonical
from domain.model import Model, added
from domain.times import Stamp
from domain.tournament.erasure import redacted
from domain.tournament.events import AnyEvent
from domain.tournament.evolve import evolve
from domain.tournament.state import Tournament
from service.store.database_streams import TOURNAMENT, DatabaseStreams
from service.store.log import Head, JsonEntry

# The facets of those that are not over, that await their hour, and that have tables to look after.
UNFINISHED, SCHEDULED, RUNNING = "unfinished", "scheduled", "running"


def topic(id: str) -> str:
    """Name the topic that is announced when a tournament changes."""
    return f"tournament:{id}"


class TournamentCommit(Model):
    at: Stamp
    by: str | None
    events: tuple[AnyEvent, ...]
    # No route shows these: the draw's secret, and the digests of a request and its key.
    secret: str | None = added(None)
    key: tuple[str, str] | None = added(None)

    def to_log(self) -> bytes:
        return canonical(self.model_dump(mode="json"))


@dataclass(frozen=True)
class StoredTournament:
    tournament: Tournament
    version: int
    created_at: Stamp
    secret: bytes = field(repr=False)
    # By idempotency key: the digest of what it asked, and how many entries there then were.
    keys: Mapping[str, tuple[str, int]]


Stored = StoredTournament | None


class Tournaments(DatabaseStreams[Stored]):
    """`load` gives None for a tournament that does not exist."""

    kind = TOURNAMENT

    def empty(self, id: str) -> None:
        return None

    def fold(self, before: Stored, entry: JsonEntry) -> StoredTournament:
        commit = TournamentCommit.model_validate_json(entry.json)
        state = evolve(before.tournament if before else None, commit.events[0])
        for event in commit.events[1:]:
            state = evolve(state, event)
        keys = before.keys if before else {}
        if commit.key:
            keys = {**keys, commit.key[0]: (commit.key[1], len(state.entries))}
        if before:
            return StoredTournament(state, entry.version, before.created_at, before.secret, keys)
        secret = bytes.fromhex(commit.secret or "")
        return StoredTournament(state, entry.version, commit.at, secret, keys)

    def facets(self, state: Stored) -> Collection[str]:
        if state is None:
            return ()
        now = state.tournament
        applies = {
            UNFINISHED: now.status in ("open", "playing"),
            SCHEDULED: now.status == "open" and now.starts_at is not None,
            RUNNING: now.status == "playing" or bool(now.playing),
        }
        players = (f"player:{each}" for entry in now.entries.values() for each in entry.everyone)
        return {f"club:{now.terms.club}", *players, *filter(applies.get, applies)}

    def redacted(self, state: Stored, entry: bytes) -> bytes:
        if not (state and state.tournament.nameless):
            return entry
        commit = TournamentCommit.model_validate_json(entry)
        events = tuple(redacted(state.tournament, event) for event in commit.events)
        if events == commit.events:
            return entry
        return commit.model_copy(update={"events": events}).to_log()

    def of_club(self, club_id: str) -> Collection[str]:
        return self.filed_under(f"club:{club_id}")

    def naming(self, player: str) -> Collection[str]:
        return self.filed_under(f"player:{player}")

    def head(self, id: str) -> Head | None:
        last = self._log.last(self.kind, id)
        return last.head if last else None

    def add(self, id: str, decide: Callable[[Stored], Model | None]) -> StoredTournament:
        """`decide` gives a `TournamentCommit`, and must create a tournament that is not there."""
        stored = super().add(id, decide)
        assert stored
        return stored
