"""Finding a table, sitting at it and playing."""

from collections.abc import Iterator

from pydantic import Field

from api import sse
from api.routing import Routes
from domain.actions import Action
from domain.model import Model
from domain.table.view import View
from service.commands import new_table, seats
from service.commands.requests import NewSeat, NewTable
from service.players.policy import Caller
from service.queries import catalogue, listings, waiting
from service.queries.history import Seq
from service.queries.view_json import Encoded
from service.wiring import Service

route = Routes("Playing")


class TurnGuard(Model):
    turn: Seq | None = Field(default=None, description="Refuse the action on any other turn.")


@route("GET", "/v1/games")
def list_games() -> catalogue.Games:
    """The games, with their seats, presets, options and bot levels."""
    return catalogue.games()


@route("POST", "/v1/tables", status=201, rate="tables")
def create_table(service: Service, caller: Caller, body: NewTable) -> View:
    """Open a table.

    Its commitment is published before anyone joins. A table of bots alone starts at once.
    """
    return new_table.create(service, caller, body)


@route("GET", "/v1/tables")
def list_tables(service: Service, query: listings.ListingQuery) -> listings.Listing:
    """Listed tables, newest first.

    The list follows the tables by a moment. Go on until `next` is null: a page looks at no more
    than 1,000 tables, so one with several filters may be short or empty.
    """
    return listings.list_tables(service, query)


@route(
    "POST", "/v1/tables/{id}/seats", status=201, token="optional", refuses=(409,), rate="actions"
)
def join_table(service: Service, caller: Caller, id: str, body: NewSeat) -> seats.Seated:
    """Take a seat.

    The game starts when the last is taken. At a rematch, send your token from the game before.
    """
    return seats.join(service, caller, id, body)


@route("GET", "/v1/tables/{id}", token="optional", refuses=(429,))
def get_view(service: Service, caller: Caller, id: str, query: waiting.ViewQuery) -> Encoded[View]:
    """The table as you may see it.

    With `after` and `wait`, the answer waits for a later event, unless the table has ended.
    """
    return waiting.look(service, caller, id, query)


@route(
    "POST",
    "/v1/tables/{id}/actions",
    token="required",
    refuses=(409,),
    accepts=Action,
    rate="actions",
)
def act(service: Service, caller: Caller, id: str, query: TurnGuard, body: object) -> Encoded[View]:
    """Make one move. Any entry of the view's `legal` can be posted as it is."""
    return seats.act(service, caller, id, body, query.turn)


@route("GET", "/v1/tables/{id}/stream", token="optional", media_type=sse.MEDIA_TYPE, refuses=(429,))
def stream(
    service: Service,
    caller: Caller,
    id: str,
    query: waiting.StreamQuery,
    last_event_id: str | None,
) -> Iterator[bytes]:
    """The table's events as they happen, as server-sent events.

    Each is named by its type and has its `seq` as its id, so `Last-Event-ID` resumes the stream.
    A `view` event opens the stream and ends each batch. The stream ends when the table does.
    """
    query = sse.resumed(query, last_event_id)
    return sse.messages(waiting.follow(service, caller, id, query), from_now=query.after is None)


@route("POST", "/v1/tables/{id}/resignation", token="required", refuses=(409,), rate="actions")
def resign(service: Service, caller: Caller, id: str) -> Encoded[View]:
    """End a game of two sides as a loss for yours."""
    return seats.resign(service, caller, id)


@route(
    "DELETE", "/v1/tables/{id}/seats/{seat}", token="required", refuses=(403, 409), rate="actions"
)
def leave_seat(service: Service, caller: Caller, id: str, seat: int) -> Encoded[View]:
    """Leave for good, which ends your token.

    Before the start the seat is freed; afterwards a `basic` bot takes it over.
    """
    return seats.leave(service, caller, id, seat)


@route(
    "POST",
    "/v1/tables/{id}/seats/{seat}/return",
    token="required",
    refuses=(403, 409),
    rate="actions",
)
def return_to_seat(service: Service, caller: Caller, id: str, seat: int) -> Encoded[View]:
    """Take back the seat that a bot holds since you ran out of time. Any move does the same."""
    return seats.resume(service, caller, id, seat)


@route(
    "POST", "/v1/tables/{id}/rematch", status=201, token="required", refuses=(409,), rate="tables"
)
def ask_for_rematch(service: Service, caller: Caller, id: str) -> View:
    """The one new table that follows an ended one, with the same settings.

    Join it with your old token, which keeps your seat there, and fresh entropy.
    """
    return new_table.rematch(service, caller, id)
