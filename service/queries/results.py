"""A table's results, and the feed of them all."""

import hashlib
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, ValidationError

from domain.disputes.effects import corrections
from domain.disputes.state import Docket
from domain.model import Model, added
from domain.options import Preset
from domain.table.state import Table, TableEnding
from domain.table.view import FORFEITED, SeatView, summary
from domain.times import Stamp
from service import logs
from service.ops.limits import Limits
from service.players.callers import Caller
from service.players.operator_token import OperatorToken
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.queries import facets
from service.queries.history import at_most
from service.queries.waiting import LONGEST_WAIT_SECONDS, Wait
from service.settings import Settings
from service.store.pairing import Pairing
from service.store.redis.wakeups import Wakeups

if TYPE_CHECKING:
    from service.store.sql.results import LoggedResult

# Requests wait for results under this name, as they do for a table under its id.
TOPIC = "results"


class Result(Model):
    table: str
    game: str
    rules: Preset
    seats: tuple[SeatView, ...]
    scores: tuple[int, ...] = Field(description="By side.")
    winners: tuple[int, ...] = Field(description="Sides.")
    forfeited: tuple[int, ...] = added((), FORFEITED)
    ending: TableEnding
    created_at: Stamp
    ended_at: Stamp
    reference: str | None
    rated: bool
    club: str | None = None
    tournament: str | None = None
    match: str | None = added(None, "The match of that tournament, of which it is one game.")
    corrects: bool = Field(default=False, description="It replaces the table's earlier result.")
    revision: int = Field(default=0, description="0, and one more for each correction.")

    def to_log(self) -> str:
        """Leave out what follows from the row's place in the log."""
        return self.model_dump_json(exclude={"corrects", "revision"})


class ResultsQuery(Model):
    after: Annotated[str, Field(pattern=r"^([0-9]{1,18}|[0-9a-f]{24}-[0-9a-f]{16})$")] = Field(
        default="0", description="The `cursor` of the answer before."
    )
    limit: Annotated[int, at_most(1000)] = Field(
        default=100, ge=1, description="More than 1000 means 1000."
    )
    wait: Wait = 0
    club: str | None = Field(
        default=None,
        description="A member gets all of this club's results. Anyone else gets those of a public"
        " club's listed tables, and otherwise none.",
    )


class Results(Model):
    results: list[Result]
    cursor: str = Field(description="Send it as `after` to get what follows.")


def results_of(table: Table, docket: Docket) -> list[Result]:
    """List the table's first result, and then one for each ruling that changed it."""
    first = Result.model_validate({"table": table.id, **dict(summary(table))}, extra="ignore")
    changes = corrections(table, docket)
    return [first, *(first.model_copy(update=each) for each in changes)]


@dataclass
class ResultsFeed:
    settings: Settings
    database: Pairing
    profiles: Profiles
    policy: Policy
    operator: OperatorToken
    limits: Limits
    wakeups: Wakeups

    def read(self, caller: Caller, query: ResultsQuery) -> Results:
        if not query.wait:
            return self._page(caller, query)
        give_up = time.monotonic() + min(query.wait, LONGEST_WAIT_SECONDS)
        with self.limits.held_open(caller.address), self.wakeups.watching(TOPIC) as waiter:
            while not (page := self._page(caller, query)).results:
                if (left := give_up - time.monotonic()) <= 0:
                    break
                waiter.wait(min(left, self.settings.heartbeat_seconds))
            return page

    def _page(self, caller: Caller, query: ResultsQuery) -> Results:
        sees_all = self.operator.is_calling(caller)
        sql, cursor = self.database.required(), query.after
        position = self._position_at(cursor)
        if query.club is None:
            found = sql.results.after(position, query.limit, unlisted_too=sees_all)
        else:
            facet = facets.of_club(query.club)
            under = {"all": facets.with_unlisted(facet), "listed": [facet], "none": []}
            reach = self.policy.reach_in(query.club, caller)
            found = sql.listing.results_after(under[reach], position, query.limit)
        if found:
            last = found[-1]
            cursor = _named_cursor(last) if last.is_counted and not sees_all else str(last.position)
        results = list(filter(None, map(read_result, found)))
        return Results(results=self.profiles.with_names(results), cursor=cursor)

    def _position_at(self, cursor: str) -> int:
        """A name that a restore has lost means the start, so that nothing is skipped."""
        if cursor.isdigit():
            return int(cursor)
        logged = self.database.required().results.of_table(cursor.partition("-")[0])
        return next((each.position for each in logged if _named_cursor(each) == cursor), 0)


def read_result(logged: "LoggedResult") -> Result | None:
    """A damaged row is reported, and holds up no other."""
    try:
        result = Result.model_validate_json(logged.json)
    except ValidationError:
        logs.warning("A result is damaged", table=logged.table_id, position=logged.position)
        return None
    return result.model_copy(update={"revision": logged.revision, "corrects": logged.revision > 0})


def _named_cursor(logged: "LoggedResult") -> str:
    """Name a row without its position. Only someone who has seen the result can make the name."""
    result = read_result(logged)
    seen = f"{logged.revision} {result and (result.created_at, result.ended_at)}"
    return f"{logged.table_id}-{hashlib.sha256(seen.encode()).hexdigest()[:16]}"
