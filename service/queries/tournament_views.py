"""A tournament, its entries, its standings and its history, as they are shown."""

from collections.abc import Mapping, Sequence

from pydantic import Field

from domain.club.events import Role
from domain.language import Language, Phrase, Translator
from domain.model import Model
from domain.times import Stamp
from domain.tournament.events import AnyEvent
from domain.tournament.state import Entry, EntryStatus, Status, Tally, Tournament
from domain.tournament.terms import TournamentTerms
from service.queries.tournament_matches import MatchView

_NAMELESS = Phrase("Entry {id}", "Inscripción {id}")


class EntryView(Model):
    id: str
    name: str = Field(description="A neutral one once any of its players has been erased.")
    players: tuple[str, ...]
    player_names: tuple[str | None, ...] = Field(description="Null for one who has been erased.")
    unconfirmed: tuple[str, ...] = Field(description="The players who have yet to confirm it.")
    status: EntryStatus = Field(
        description="`left_out`: at the draw it was unconfirmed, or a player was no member."
    )
    reason: str | None = Field(description="Why it withdrew or was disqualified.")


class Standing(Model):
    entry: str
    place: int = Field(description="From 1. No two entries share one.")
    played: int = Field(description="Matches. A bye is none.")
    wins: int
    points_for: int
    points_against: int


class Group(Model):
    number: int
    standings: list[Standing] = Field(description="By the group's own matches.")


class TournamentWithoutMatches(TournamentTerms):
    id: str
    version: int = Field(description="It rises with each change. Send it as `after`.")
    now: Stamp = Field(description="The server's time.")
    club_name: str
    created_at: Stamp
    commitment: str = Field(description="The SHA-256 of the secret behind the draw.")
    status: Status
    reason: str | None = Field(description="Why it was cancelled.")
    start_missed: bool = Field(
        description="It had too few entries at `starts_at`, and is still open."
    )
    entries_needed: int = Field(description="How many confirmed entries it needs to start.")
    rounds: int
    winner: str | None = Field(description="An entry's id, once it is finished.")
    role: Role | None = Field(description="Yours in the club.")
    own_entry: str | None = Field(description="The entry that you play in.")
    invitations: list[str] = Field(description="The entries that wait for you to confirm them.")
    next_match: MatchView | None = Field(description="Your match now, or else your next.")
    entries: list[EntryView] = Field(
        description="Without those that were declined or withdrawn before the draw."
    )
    standings: list[Standing] = Field(
        description="Over all its matches. Whoever went further in the knockout comes first."
    )
    group_standings: list[Group] = Field(description="Only for the format `groups`.")


class TournamentView(TournamentWithoutMatches):
    matches: list[MatchView] = Field(description="By round. A bye in the draw is no match.")


class ToldTournamentEvent(Model):
    version: int = Field(description="The events of one command share one.")
    at: Stamp
    by: str | None = Field(description="A player's id, or null for what it did by itself.")
    by_name: str | None
    type: str
    data: AnyEvent


class TournamentHistory(Model):
    events: list[ToldTournamentEvent]
    version: int = Field(description="The last that is here. Send it as `after` to go on.")
    more: bool


def entry_view(
    state: Tournament, entry: Entry, names: Mapping[str, str], language: Language
) -> EntryView:
    """The names are checked too, since the tournament learns of an erasure a moment later."""
    is_named = entry.id not in state.nameless and all(each in names for each in entry.everyone)
    name = entry.name if is_named else None
    return EntryView(
        id=entry.id,
        name=name or Translator(language).say(_NAMELESS, {"id": entry.id}),
        players=entry.players,
        player_names=tuple(map(names.get, entry.players)),
        unconfirmed=entry.unconfirmed,
        status=entry.status,
        reason=entry.reason if is_named else None,
    )


def standing_lines(ranked: Sequence[str], tallies: Mapping[str, Tally]) -> list[Standing]:
    return [
        Standing(
            entry=entry,
            place=place,
            played=tallies[entry].played,
            wins=len(tallies[entry].beaten),
            points_for=tallies[entry].points_for,
            points_against=tallies[entry].points_against,
        )
        for place, entry in enumerate(ranked, start=1)
    ]
