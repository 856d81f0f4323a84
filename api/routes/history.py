"""What has happened at a table."""

from api.routing import Routes
from domain.table.view import View
from service.players.policy import Caller
from service.queries import history
from service.wiring import Service

route = Routes("History")


@route("GET", "/v1/tables/{id}/events", token="optional", refuses=(403, 409))
def list_events(
    service: Service, caller: Caller, id: str, query: history.EventsQuery
) -> history.Events:
    """The events, as you may see them."""
    return history.events(service, caller, id, query)


@route("GET", "/v1/tables/{id}/moves", token="optional")
def list_moves(
    service: Service, caller: Caller, id: str, query: history.MovesQuery
) -> history.Moves:
    """The moves, each with the `seq` to replay for the table just after it."""
    return history.moves(service, caller, id, query)


@route("GET", "/v1/tables/{id}/rounds", token="optional")
def list_rounds(
    service: Service, caller: Caller, id: str, query: history.Wording
) -> history.Rounds:
    """The rounds, with every point and its reason."""
    return history.rounds(service, caller, id, query)


@route("GET", "/v1/tables/{id}/replay/{seq}", token="optional", refuses=(403, 409))
def replay(service: Service, caller: Caller, id: str, seq: int, query: history.Perspective) -> View:
    """The view as it was once the command that wrote this event had ended."""
    return history.replay(service, caller, id, seq, query.seat)
