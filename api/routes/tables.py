"""Finding a table, sitting at it and playing."""

from collections.abc import Iterator
from functools import partial

from flask import Blueprint, request
from pydantic import Field

from api import sse
from api.context import get_service, read_caller
from api.endpoint import WEBSOCKET, Endpoint
from api.websocket.connection import Connection
from api.websocket.session import Session
from domain.actions import Action
from domain.model import Model
from domain.table.lobby import Lobby
from domain.table.view import View
from service.commands import seats
from service.commands.requests import NewKey, NewSeat, NewTable, Removal, SeatChange, SeatMove
from service.players.callers import Caller
from service.queries import catalogue, listings, waiting
from service.queries.history import Seq

blueprint = Blueprint("Playing", __name__)
for_seat = partial(Endpoint, token="required", refuses=(409,), rate="actions", is_signed=True)


class TurnGuard(Model):
    turn: Seq | None = Field(default=None, description="Refuse the action on any other turn.")


@blueprint.get("/v1/games")
@Endpoint()
def list_games() -> catalogue.Games:
    """The games, with their seats, presets, options and bot levels, and what a form needs."""
    return catalogue.games(get_service().settings.max_target)


@blueprint.post("/v1/tables")
@Endpoint(status=201, token="optional", refuses=(403, 410, 501), rate="tables")
def create_table(caller: Caller, body: NewTable) -> View:
    """Open a table.

    This answer alone has `host_token` and `invitation`. The table's commitment is published
    before anyone joins. A table of bots alone starts at once. A player who sends its token is the
    host on all its devices, and cannot keep a seat for one who has blocked it.
    """
    return get_service().new_tables.create(caller, body)


@blueprint.get("/v1/tables")
@Endpoint(token="any", refuses=(501,))
def list_tables(caller: Caller, query: listings.ListingQuery) -> listings.Listing:
    """Listed tables, newest first. The operator gets the unlisted ones too, and whom each awaits.

    The list follows the tables by a moment. Go on until `next` is null: a page looks at no more
    than 1,000 tables, so one with several filters may be short or empty.
    """
    return get_service().listings.page(caller, query)


@blueprint.post("/v1/tables/<id>/seats")
@Endpoint(status=201, token="optional", refuses=(403, 409), rate="actions")
def join_table(caller: Caller, id: str, body: NewSeat) -> seats.Seated:
    """Take a seat.

    The game starts when the last is taken. A player sends its own token, and gets its seat back
    if it has one. At a rematch, send your token from the game before; at a private table, the
    invitation.
    """
    return get_service().seats.join(caller, id, body)


@blueprint.get("/v1/tables/<id>")
@Endpoint(token="optional", refuses=(429,))
def get_view(caller: Caller, id: str, query: waiting.ViewQuery) -> View:
    """The table as you may see it.

    With `after` and `wait`, the answer waits for a later event, unless the table has ended.
    """
    return get_service().waiting.view(caller, id, query)


@blueprint.get("/v1/tables/<id>/lobby")
@Endpoint(token="optional")
def get_lobby(caller: Caller, id: str) -> Lobby:
    """What you may do before the start, whom seats are kept for, and the invitation.

    Read it again after each event, and when `presence` changes: once a host who sat down has left,
    or is no longer present, anybody seated may seat a bot or cancel.
    """
    return get_service().lobbies.of(caller, id)


@blueprint.post("/v1/tables/<id>/seats/<int:seat>/move")
@for_seat(refuses=(403, 409), may_omit_body=True)
def move_to_seat(caller: Caller, id: str, seat: int, body: SeatMove) -> seats.Moved:
    """Before the start, move to this free seat, keeping your token and your key.

    It is recorded as a leave and a join, of which both happen or neither. Sign it as a leave.
    """
    return get_service().seats.move(caller, id, seat, body)


@blueprint.post("/v1/tables/<id>/actions")
@for_seat(accepts=Action)
def act(caller: Caller, id: str, query: TurnGuard, body: object) -> View:
    """Make one move. Any entry of the view's `legal` can be posted as it is."""
    return get_service().seats.act(caller, id, body, query.turn)


@blueprint.get("/v1/tables/<id>/stream")
@Endpoint(token="optional", media_type=sse.MEDIA_TYPE, refuses=(429,))
def stream(caller: Caller, id: str, query: waiting.StreamQuery) -> Iterator[bytes] | None:
    """The table's events as they happen, as server-sent events.

    Each is named by its type and has its `seq` as its id, so `Last-Event-ID` resumes the stream.
    A `view` event opens the stream and ends each batch. The stream ends when the table does.
    A `dispute` event is an item of `disputes/news`. A stream that resumes is sent them all again.
    """
    query = sse.resumed(query, request.headers.get("Last-Event-ID"))
    batches = get_service().waiting.follow(caller, id, query)
    return sse.messages(batches, from_now=query.after is None)


# Werkzeug matches a request that asks for a WebSocket only to a rule that says so.
@blueprint.get("/v1/tables/<id>/socket", websocket=True)
@blueprint.get("/v1/tables/<id>/socket")
@Endpoint(status=101, media_type=WEBSOCKET, refuses=(403, 426, 429, 501))
def open_socket(id: str) -> bytes:
    """A WebSocket that follows the table and takes a seat's commands.

    Send a `Hello`, and then each `Command`. The server sends each `Update`, a `Done` or a `Refused`
    for each command, and `RulingNews` and `DisputeNews` as the stream does. It closes with 1000
    just after the table ends. After a `Refused` that ends it, it closes with 1008, or with 1013 if
    you should try again. A message over the limit on bodies closes it with 1009.
    """
    service, caller = get_service(), read_caller(is_strict=False)
    with service.waiting.holding(caller.address, id) as waiter:
        connection = Connection.accept(request, service.settings)
        try:
            Session(service, connection, caller, id, waiter).run()
        finally:
            connection.hang_up()
    return b""


@blueprint.post("/v1/tables/<id>/tickets")
@Endpoint(status=201, token="optional", rate="actions")
def issue_ticket(caller: Caller, id: str) -> waiting.NewTicket:
    """A ticket with which `EventSource`, which sends no header, reads your stream.

    It can do nothing else. Its stream answers 204 once the reader has all of an ended table.
    """
    return get_service().waiting.issue_ticket(caller, id)


@blueprint.put("/v1/tables/<id>/seats/<int:seat>")
@Endpoint(token="host", refuses=(403, 409, 501), rate="actions")
def change_seat(caller: Caller, id: str, seat: int, body: SeatChange) -> View:
    """Before the start, give a free or kept seat to a bot, keep it for a player, or release it."""
    return get_service().hosting.change_seat(caller, id, seat, body)


@blueprint.delete("/v1/tables/<id>")
@Endpoint(token="host", refuses=(403, 409), rate="actions")
def cancel_table(caller: Caller, id: str) -> View:
    """Cancel a table that has not started."""
    return get_service().hosting.cancel(caller, id)


@blueprint.post("/v1/tables/<id>/resignation")
@for_seat()
def resign(caller: Caller, id: str) -> View:
    """End a game of two sides as a loss for yours."""
    return get_service().seats.resign(caller, id)


@blueprint.delete("/v1/tables/<id>/seats/<int:seat>")
@for_seat(refuses=(403, 409))
def leave_seat(caller: Caller, id: str, seat: int, query: Removal) -> View:
    """Leave for good, which ends your token.

    Before the start the seat is freed; afterwards a `basic` bot takes it over. Before the start,
    whoever a seat is kept for may decline it, and the host may remove anybody. A removed player
    cannot sit there again unless a seat is reserved for it, nor can a guest with its token.
    """
    return get_service().hosting.vacate_seat(caller, id, seat, query)


@blueprint.post("/v1/tables/<id>/seats/<int:seat>/return")
@for_seat(refuses=(403, 409))
def return_to_seat(caller: Caller, id: str, seat: int) -> View:
    """Take back the seat that a bot holds while you are away. Any move does the same."""
    return get_service().seats.resume(caller, id, seat)


@blueprint.post("/v1/tables/<id>/keys")
@for_seat()
def register_key(caller: Caller, id: str, body: NewKey) -> View:
    """Sign your seat's commands with this key from now on. The record shows the change.

    Sign this request with the old key, if you still have it.
    """
    return get_service().seats.register_key(caller, id, body.key)


@blueprint.post("/v1/tables/<id>/rematch")
@Endpoint(status=201, token="required", refuses=(403, 409), rate="tables")
def ask_for_rematch(caller: Caller, id: str) -> View:
    """The one new table that follows an ended one, with the same settings.

    Join it with your old token, which keeps your seat there, and fresh entropy. All who do so are
    its hosts, and whoever asks first gets `host_token`. If it is abandoned, ask again for another.
    """
    return get_service().new_tables.rematch(caller, id)
