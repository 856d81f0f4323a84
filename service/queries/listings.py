"""The list of tables: searching both stores, newest first."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field, JsonValue, ValidationError
from pydantic_core import PydanticCustomError

from domain.games import find_game
from domain.model import AsTyped, Model, added
from domain.options import Preset
from domain.table.state import Status, Table
from domain.table.view import Summary
from domain.times import Stamp, moment, stamp
from service.choices import GameName
from service.errors import CorruptTableError, RefusedError, or_raise
from service.names import is_same_name, starts_a_word
from service.players.callers import Caller
from service.players.operator_token import OperatorToken
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.queries import facets
from service.queries.history import at_most
from service.settings import DAY
from service.store.pairing import Pairing
from service.store.redis.indexes import Indexes
from service.store.redis.presence import Presence
from service.store.tables import Tables

MOST_SCANNED = 1000
SCAN_STEP = 250
# A name that more players may have is found by sifting every table.
MOST_PLAYERS_NAMED = 20
LAST_MOMENT = 10**14 - 1


def _milliseconds(typed: str) -> int:
    """Parse an ISO 8601 time or date, or seconds since 1970."""
    text = typed.strip().upper()
    try:
        if text.replace(".", "", 1).isdigit() and len(text) != len("YYYYMMDD"):
            return min(round(float(text) * 1000), LAST_MOMENT)
        # An unescaped + in a query string arrives as a space.
        return max(0, moment(text[:11] + text[11:].replace(" ", "+")))
    except (ValueError, OverflowError):
        raise PydanticCustomError("time", "not a time") from None


def _last_millisecond(typed: str) -> int:
    """A date alone includes the whole of its day."""
    is_date = re.fullmatch(r"\d{4}-?(\d\d-?\d\d|W\d\d-?\d)", typed.strip().upper())
    return _milliseconds(typed) + (DAY * 1000 - 1 if is_date else 0)


def _checked_time(typed: str) -> str:
    _milliseconds(typed)
    return typed


Time = Annotated[str, AfterValidator(_checked_time), Field(examples=["2026-01-31T18:00:00Z"])]
PageLimit = Annotated[int, Field(ge=1, description="More than 200 means 200."), at_most(200)]


class Filters(Model):
    game: GameName | None = None
    status: Annotated[Status | None, AsTyped] = None
    played: bool | None = Field(
        default=None,
        description="Cards were dealt and it has ended, in whatever way: unlike `status=finished`,"
        " this includes a game that was abandoned or annulled in play.",
    )
    rules: Annotated[Preset | None, AsTyped] = None
    seats: int | None = Field(default=None, description="How many seats it has.")
    player: str | None = Field(default=None, description="A whole name, in any letter case.")
    name: str | None = Field(
        default=None, description="The start of any word of a name, whatever its case and accents."
    )
    player_id: str | None = Field(default=None, description="A player who has or had a seat.")
    open: bool | None = Field(
        default=None,
        description="Somebody is there, waiting, and a stranger could sit; with `club`, a member.",
    )
    reference: str | None = Field(default=None, description="Exactly as it was given.")
    club: str | None = Field(
        default=None,
        description="A member gets all of this club's tables, unlisted and private ones too. Anyone"
        " else gets the listed ones of a public club, and otherwise none.",
    )
    tournament: str | None = Field(default=None, description="Likewise, a tournament's tables.")
    since: Time | None = Field(default=None, description="Created at or after this time.")
    until: Time | None = Field(
        default=None, description="Created by this time, or by the end of this date."
    )
    ended_since: Time | None = Field(default=None, description="Ended at or after this time.")
    ended_until: Time | None = Field(
        default=None, description="Ended by this time, or by the end of this date."
    )
    cursor: Annotated[str, Field(pattern=r"^[0-9]{14}-[0-9a-f]{24}$")] | None = Field(
        default=None, description="The `next` of the page before."
    )


class ListingQuery(Filters):
    limit: PageLimit = 50


class ListedTable(Summary):
    to_act: tuple[int, ...] | None = added(
        None, "For the operator, at a live table: the seats that it waits for, to act or to fill."
    )
    waiting_since: Stamp | None = added(None, "Likewise, when that wait began.")
    options: dict[str, JsonValue] | None = added(None, "With `open=true`, the table's options.")
    turn_seconds: float | None = added(None, "Likewise, its clock, if it has one.")


class Listing(Model):
    tables: list[ListedTable]
    next: str | None = Field(
        description="The next page's `cursor`; null on the last. A page may be short, or empty."
    )


@dataclass
class Listings:
    indexes: Indexes
    tables: Tables
    database: Pairing
    presence: Presence
    profiles: Profiles
    policy: Policy
    operator: OperatorToken

    def page(self, caller: Caller, query: ListingQuery) -> Listing:
        page = self.search(caller, query).page(query.limit)
        if not self.operator.is_calling(caller):
            return page
        return Listing(tables=list(map(self._with_wait, page.tables)), next=page.next)

    def _with_wait(self, listed: ListedTable) -> ListedTable:
        """Read the table itself, since the list does not hear of every move."""
        with suppress(CorruptTableError, RefusedError):
            if not listed.has_ended and not (table := self.tables.load(listed.id).table).closing:
                free = tuple(number for number, seat in enumerate(table.seats) if seat.is_free)
                wait = {"to_act": table.to_act or free, "waiting_since": stamp(table.waiting_since)}
                return listed.model_copy(update=wait)
        return listed

    def attended(self, found: list[ListedTable]) -> list[ListedTable]:
        """Keep the tables at which somebody is present, and add what a stranger asks of each."""
        tables = {}
        for listed in found:
            with suppress(CorruptTableError, RefusedError):
                tables[listed.id] = self.tables.load(listed.id).table
        present = dict(zip(tables, self.presence.at_each([*tables.values()]), strict=True))
        kept = (each for each in found if any(present.get(each.id, ())))
        return [each.model_copy(update=_terms_of(tables[each.id])) for each in kept]

    def search(self, caller: Caller, filters: Filters) -> "Search":
        if filters.club is not None or filters.tournament is not None:
            return Search(self, filters, self._club_facets(caller, filters))
        under = self._rarest_facets(filters)
        if self.operator.is_calling(caller):
            under = facets.with_unlisted(*under)
        return Search(self, filters, under)

    def _club_facets(self, caller: Caller, asked: Filters) -> list[str]:
        """No other facet will do, since a cursor names a table that was read and not shown."""
        if asked.tournament is None:
            club, facet = asked.club, facets.of_club(asked.club or "")
        else:
            facet = facets.of_tournament(asked.tournament)
            found = Search(self, Filters(), facets.with_unlisted(facet)).page(1).tables
            club = found[0].club if found else None
        if not club or (reach := self.policy.reach_in(club, caller)) == "none":
            return []
        if asked.open:
            return [facets.open_in_club(club)] if reach == "all" else []
        return facets.with_unlisted(facet) if reach == "all" else [facet]

    def _rarest_facets(self, asked: Filters) -> list[str]:
        """Choose the narrowest facets under which every matching table is filed."""
        if asked.reference is not None:
            return [facets.of_reference(asked.reference)]
        if asked.player_id is not None:
            return [facets.of_player(asked.player_id)]
        if asked.open:
            return [facets.OPEN]
        by_name = facets.of_search(asked.name) if asked.name else None
        if by_name := facets.of_whole_name(asked.player) if asked.player else by_name:
            sql = self.database.checked()
            players = sql.players.filed_under(by_name, MOST_PLAYERS_NAMED + 1) if sql else ()
            if len(players) <= MOST_PLAYERS_NAMED:
                return [by_name, *map(facets.of_player, players)]
        if asked.status and (asked.status != "finished" or asked.game is None):
            return [f"status={asked.status}"]
        if asked.played and asked.game is None:
            return ["status=finished", "status=abandoned"]
        if asked.game is None:
            return [facets.EVERY_TABLE]
        return [f"game={or_raise(find_game(asked.game)).name}"]


class Search:
    """A search reads the index under some facets, and applies the filters to what it finds."""

    def __init__(self, listings: Listings, filters: Filters, under: list[str]) -> None:
        self._listings, self._filters, self._facets = listings, filters, under
        self._game = None if filters.game is None else or_raise(find_game(filters.game)).name
        self._since = _milliseconds(filters.since) if filters.since else 0
        self._ended_since = _milliseconds(filters.ended_since) if filters.ended_since else None
        self._ended_until = _last_millisecond(filters.ended_until) if filters.ended_until else None
        latest = (_last_millisecond(each) for each in (filters.until, filters.ended_until) if each)
        self._below = f"{min([LAST_MOMENT - 1, *latest]) + 1:014d}-"
        self._below = min(self._below, filters.cursor or self._below)

    def page(self, limit: int) -> Listing:
        is_sifted = len(self._filters.model_fields_set - {"limit", "cursor", "since", "until"}) > 1
        tables: list[ListedTable] = []
        scanned, step = 0, SCAN_STEP if is_sifted else limit + 1
        while scanned < MOST_SCANNED:
            found = self._scan(step)
            for summary in found:
                if len(tables) == limit:
                    return Listing(tables=tables, next=facets.position_of(tables[-1]))
                tables.append(summary)
            if not self._below:
                return Listing(tables=tables, next=None)
            scanned, step = scanned + step, SCAN_STEP
        return Listing(tables=tables, next=self._below)

    def every(self) -> Iterator[Summary]:
        while self._below:
            yield from self._scan(SCAN_STEP)
            time.sleep(0.001)  # A long search that finds nothing must let other requests in.

    def _scan(self, count: int) -> list[ListedTable]:
        """Filter the next `count` tables. Redis is read first, since tables move out of it."""
        indexes = self._listings.indexes
        positions = indexes.newest(self._facets, self._below, count)
        in_redis = indexes.summaries([each.partition("-")[2] for each in positions])
        found: dict[str, bytes | str | None] = dict(zip(positions, in_redis, strict=True))
        for position, summary in self._archived(count).items():
            found[position] = found.get(position) or summary
        newest = [each for each in sorted(found, reverse=True) if int(each[:14]) >= self._since]
        self._below = newest[count - 1] if len(newest) >= count else ""
        summaries = filter(None, (_readable(found[each]) for each in newest[:count]))
        kept = list(filter(self._matches, self._listings.profiles.with_names(list(summaries))))
        return self._listings.attended(kept) if self._filters.open else kept

    def _archived(self, count: int) -> dict[str, str]:
        is_live = self._filters.open or self._filters.status in ("waiting", "playing")
        if is_live or not (sql := self._listings.database.checked()):
            return {}
        since = self._since
        if self._ended_since and int(self._below[:14]) < self._ended_since:
            since = max(since, sql.listing.earliest_created(self._ended_since))
        return sql.listing.newest(self._facets, self._below, since, count)

    def _matches(self, table: Summary) -> bool:
        asked, names = self._filters, [seat.name for seat in table.seats if seat.name]
        ended_at = moment(table.ended_at) if table.ended_at else None
        return (
            self._game in (None, table.game)
            and asked.status in (None, table.status)
            and asked.played in (None, table.has_ended and table.round > 0)
            and asked.rules in (None, table.rules)
            and asked.seats in (None, len(table.seats))
            and asked.open in (None, facets.is_open(table, asked.club))
            and asked.club in (None, table.club)
            and asked.tournament in (None, table.tournament)
            and asked.player_id in (None, *(seat.player for seat in table.seats))
            and asked.reference in (None, table.reference)
            and (asked.player is None or any(is_same_name(asked.player, each) for each in names))
            and (asked.name is None or any(starts_a_word(asked.name, each) for each in names))
            and (self._ended_since is None or self._ended_since <= (ended_at or -1))
            and (self._ended_until is None or self._ended_until >= (ended_at or LAST_MOMENT + 1))
        )


def _terms_of(table: Table) -> dict[str, object]:
    seconds = table.charter.turn_ms and table.charter.turn_ms / 1000
    return {"options": table.match.options.model_dump(mode="json"), "turn_seconds": seconds}


def _readable(stored: bytes | str | None) -> ListedTable | None:
    """A damaged summary hides its own table, and no other."""
    try:
        return ListedTable.model_validate_json(stored) if stored else None
    except ValidationError:
        return None
