"""The list of tables: what each is filed under, and paging through them, newest first."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field, TypeAdapter
from pydantic_core import PydanticCustomError

from domain.games import find_game
from domain.model import AsTyped, Model
from domain.table.state import Status
from domain.table.view import Summary
from domain.times import moment
from service.choices import GameName
from service.digests import digest
from service.errors import or_raise
from service.queries.history import at_most
from service.wiring import Service

MOST_SCANNED = 1000
SCAN_STEP = 250
EVERY_TABLE = "all"
LAST_MOMENT = 10**14 - 1


def _milliseconds(typed: str) -> int:
    """An ISO 8601 time or date, or seconds since 1970."""
    text = typed.strip().upper()
    try:
        if text.replace(".", "", 1).isdigit() and len(text) != len("YYYYMMDD"):
            return min(round(float(text) * 1000), LAST_MOMENT)
        # An unescaped + in a query string arrives as a space.
        return max(0, moment(text[:11] + text[11:].replace(" ", "+")))
    except (ValueError, OverflowError):
        raise PydanticCustomError("time", "not a time") from None


def _checked_time(typed: str) -> str:
    _milliseconds(typed)
    return typed


Time = Annotated[str, AfterValidator(_checked_time), Field(examples=["2026-01-31T18:00:00Z"])]


class ListingQuery(Model):
    game: GameName | None = None
    status: Annotated[Status | None, AsTyped] = None
    player: str | None = Field(default=None, description="A whole name, in any letter case.")
    since: Time | None = Field(default=None, description="Created at or after this time.")
    until: Time | None = Field(default=None, description="Created at or before this time.")
    cursor: Annotated[str, Field(pattern=r"^[0-9]{14}-[0-9a-f]{24}$")] | None = Field(
        default=None, description="The `next` of the page before."
    )
    limit: Annotated[int, at_most(200)] = Field(
        default=50, ge=1, description="More than 200 means 200."
    )


class Listing(Model):
    tables: list[Summary]
    next: str | None = Field(
        description="The next page's `cursor`; null on the last. A page may be short, or empty."
    )


_SUMMARY = TypeAdapter(Summary)


def position_of(summary: Summary) -> str:
    return f"{moment(summary.created_at):014d}-{summary.id}"


def facets_of(summary: Summary) -> list[str]:
    players = sorted({_player_facet(seat.name) for seat in summary.seats if seat.name})
    return [EVERY_TABLE, f"game={summary.game}", f"status={summary.status}", *players]


def list_tables(service: Service, query: ListingQuery) -> Listing:
    # The index is read under the rarest facet, and the summaries are sifted for the rest.
    rarest, *rest = _facets_asked(query) or [EVERY_TABLE]
    down_to = f"{_milliseconds(query.since):014d}" if query.since else ""
    below = f"{_milliseconds(query.until):014d}~" if query.until else "~"
    below = min(below, query.cursor or below)
    step = SCAN_STEP if rest else query.limit + 1
    tables: list[Summary] = []
    for _ in range(MOST_SCANNED // SCAN_STEP):
        positions = service.indexes.newest(rarest, below, down_to, step)
        stored = service.indexes.summaries([each.partition("-")[2] for each in positions])
        for summary in map(_SUMMARY.validate_json, filter(None, stored)):
            if not rest or set(rest) <= set(facets_of(summary)):
                if len(tables) == query.limit:
                    return Listing(tables=tables, next=position_of(tables[-1]))
                tables.append(summary)
        if len(positions) < step:
            return Listing(tables=tables, next=None)
        below = positions[-1]
    return Listing(tables=tables, next=below)


def _facets_asked(query: ListingQuery) -> list[str]:
    player = [_player_facet(query.player)] if query.player is not None else []
    status = [f"status={query.status}"] if query.status else []
    game = [f"game={or_raise(find_game(query.game)).name}"] if query.game is not None else []
    return [*player, *game, *status] if query.status == "finished" else [*player, *status, *game]


def _player_facet(name: str) -> str:
    folded = unicodedata.normalize("NFC", " ".join(name.split()).casefold())
    return f"player={digest('player', folded)[:16]}"
