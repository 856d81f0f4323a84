"""A player's own tables, and those that keep it a seat."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from pydantic import Field

from domain.model import Model
from domain.table.state import Table
from domain.table.view import Summary, summary
from service.errors import CorruptTableError, RefusedError
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.queries import facets
from service.queries.listings import Filters, Listings, PageLimit, Search
from service.store.profile import Profile
from service.store.redis.indexes import Indexes
from service.store.tables import Tables

_NEXT = "The `next` of the page before."
_PARTS = ("live", "invited", "ended")


class OwnTablesQuery(Model):
    limit: PageLimit = 50
    cursor: Annotated[str, Field(pattern=r"^(live|invited|ended)(\.[0-9]{14}-[0-9a-f]{24})?$")] = (
        Field(default="live", description=_NEXT)
    )


class OwnTable(Summary):
    seat: int = Field(description="The caller's, or the one that is kept for it.")
    to_act: tuple[int, ...] = Field(description="The seats that the game waits for.")
    your_turn: bool
    away: bool = Field(description="A bot holds the seat until the caller returns.")
    turn: int | None = Field(description="As in the view. Null once the table has ended.")
    rematch_of: str | None = Field(description="Until it ends, the table that it follows.")


class OwnTables(Model):
    tables: list[OwnTable]
    next: str | None


@dataclass
class PlayerTables:
    indexes: Indexes
    tables: Tables
    profiles: Profiles
    policy: Policy
    listings: Listings

    def page(self, caller: Caller, query: OwnTablesQuery) -> OwnTables:
        player = self.policy.require_player(caller)
        found = list(islice(self._own(player.id, query.cursor), query.limit + 1))
        page = found[: query.limit]
        tables = (self._with_turn(player, listed) for _, listed in page)
        return OwnTables(
            tables=self.profiles.with_names(list(filter(None, tables))),
            next=page[-1][0] if len(found) > query.limit else None,
        )

    def _own(self, player: str, cursor: str) -> Iterator[tuple[str, Summary]]:
        """Yield each table with its cursor: live games, then invitations, then the rest."""
        part, _, position = cursor.partition(".")
        for name in _PARTS[_PARTS.index(part) :]:
            start = Filters(cursor=position if position and name == part else None)
            for each in Search(self.listings, start, [facets.own_tables(player, name)]).every():
                yield f"{name}.{facets.position_of(each)}", each

    def live_ids(self, player: str, count: int) -> list[str]:
        """List up to `count` games, and as many invitations, which so never push a game out."""
        under = (facets.own_tables(player, name) for name in _PARTS[:2])
        parts = (self.indexes.newest([facet], "~", count) for facet in under)
        return list(dict.fromkeys(each.partition("-")[2] for part in parts for each in part))

    def row(self, player: str, table: Table) -> OwnTable | None:
        """Return None if the table is not, or is no longer, one of the player's."""
        return _row(player, summary(table), table)

    def _with_turn(self, player: Profile, listed: Summary) -> OwnTable | None:
        if not listed.ended_at:  # The list does not hear of every move.
            with suppress(CorruptTableError, RefusedError):
                stored = self.tables.load(listed.id)
                row = self.row(player.id, stored.table)
                is_blocked = stored.secrets.opener in player.blocks
                return None if row and row.seats[row.seat].kept and is_blocked else row
        return _row(player.id, listed, None)


def _row(player: str, listed: Summary, table: Table | None) -> OwnTable | None:
    seat = next((each for each in listed.seats if player in (each.player, each.reserved)), None)
    if seat is None:
        return None
    to_act = table.to_act if table else ()
    return OwnTable(
        **{name: getattr(listed, name) for name in Summary.model_fields},
        seat=seat.seat,
        to_act=to_act,
        your_turn=seat.seat in to_act and not seat.left,
        away=bool(table and not table.closing and table.seats[seat.seat].is_away),
        turn=table.turn if table and not table.closing else None,
        rematch_of=table.charter.rematch_of if table else None,
    )
