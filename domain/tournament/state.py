"""A tournament as its events leave it.

A round robin has up to 32,640 matches, so no result costs in proportion to them: an event
copies one round, and the standings' sums are kept as results come.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from domain.tournament.draw import Source
from domain.tournament.events import CorrectionNoted, GameRecorded, MatchDecided
from domain.tournament.terms import TournamentTerms

Status = Literal["open", "playing", "finished", "cancelled"]
EntryStatus = Literal["pending", "confirmed", "declined", "withdrawn", "disqualified", "left_out"]


@dataclass(frozen=True)
class Entry:
    id: str
    name: str | None
    players: tuple[str, ...]
    unconfirmed: tuple[str, ...]
    entropy: str
    status: EntryStatus
    reason: str | None = None
    # Those who have been replaced, and those of them who were in it after the draw.
    replaced: tuple[str, ...] = ()
    veterans: tuple[str, ...] = ()

    @property
    def is_in(self) -> bool:
        return self.status in ("pending", "confirmed")

    @property
    def everyone(self) -> tuple[str, ...]:
        return (*self.players, *self.replaced)


@dataclass(frozen=True)
class Game:
    match: str
    number: int
    sides: tuple[str, str]
    players: tuple[str, ...]
    table: str | None = None
    check_in_until: int = 0
    has_started: bool = False
    # It counts for nothing however it ends, and its table is to be closed.
    is_given_up: bool = False
    result: GameRecorded | None = None


@dataclass(frozen=True)
class Match:
    id: str
    round: int
    number: int
    # A match has either a group, counted from 1, or sources.
    group: int | None = None
    sources: tuple[Source, ...] = ()
    # Empty until it is paired. None stands for a side that nobody reached.
    entries: tuple[str | None, ...] = ()
    games: tuple[Game, ...] = ()
    outcome: MatchDecided | None = None
    correction: CorrectionNoted | None = None

    @property
    def winner(self) -> str | None:
        return self.outcome.winner if self.outcome else None


@dataclass(frozen=True)
class Tally:
    beaten: tuple[str, ...] = ()
    played: int = 0
    points_for: int = 0
    points_against: int = 0


@dataclass(frozen=True)
class Tournament:
    id: str
    terms: TournamentTerms
    commitment: str
    starts_at: int | None
    status: Status = "open"
    # Why it was cancelled.
    reason: str | None = None
    entries: Mapping[str, Entry] = field(default_factory=dict)
    erased: frozenset[str] = frozenset()
    # The entries that an erased player was ever in.
    nameless: frozenset[str] = frozenset()
    # The rest follows the draw.
    order: tuple[str, ...] = ()
    groups: tuple[tuple[str, ...], ...] = ()
    rounds: tuple[tuple[Match, ...], ...] = ()
    group_rounds: int = 0
    # From two entries of a group, either way round, to their match.
    fixtures: Mapping[tuple[str, str], str] = field(default_factory=dict)
    # By entry, those of its group against which its match is undecided.
    rivals_left: Mapping[str, frozenset[str]] = field(default_factory=dict)
    # Empty until the knockout begins.
    seeds: tuple[str | None, ...] = ()
    # By entry, its game that has no result yet. So no entry can have two.
    playing: Mapping[str, Game] = field(default_factory=dict)
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    group_tallies: Mapping[str, Tally] = field(default_factory=dict)
    held: tuple[str, ...] = ()

    def match(self, id: str) -> Match:
        round, number = id.split("-")
        return self.rounds[int(round) - 1][int(number) - 1]

    def find_match(self, id: str) -> Match | None:
        try:
            found = self.match(id)
        except (ValueError, IndexError):
            return None
        return found if found.id == id else None

    def matches(self) -> Iterator[Match]:
        return (match for round in self.rounds for match in round)

    def knockout(self) -> list[Match]:
        return [match for round in self.rounds[self.group_rounds :] for match in round]

    def live_games(self) -> list[Game]:
        return [game for entry, game in self.playing.items() if entry == game.sides[0]]

    def entry_from(self, source: Source) -> str | None:
        if isinstance(source, str):
            return self.match(source).winner
        return self.seeds[source] if self.seeds else None

    def next_match(self, source: Source) -> Match | None:
        return next((match for match in self.knockout() if source in match.sources), None)

    def has_gone_past(self, match: Match) -> bool:
        if match.group:
            return bool(self.seeds)
        following = self.next_match(match.id)
        return bool(following and following.entries)

    def entry_of(self, player: str | None) -> Entry | None:
        """Find the entry that binds a player. Being named in one binds nobody until it agrees."""
        for entry in self.entries.values():
            named = (*entry.players, *entry.veterans)
            has_agreed = player in named and player not in entry.unconfirmed
            if has_agreed and (entry.is_in or entry.id in self.tallies):
                return entry
        return None

    def has_played(self, player: str) -> bool:
        return self.entry_of(player) is not None
