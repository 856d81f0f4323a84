"""What has happened at a table."""

from api.routing import Routes
from domain.table.view import View
from service import queries
from service.access import Caller
from service.core import Service

route = Routes("History")


@route("GET", "/v1/tables/{id}/events", token="optional", refuses=(403, 409))
def list_events(
    service: Service, caller: Caller, id: str, query: queries.EventsQuery
) -> queries.Events:
    """The events, as you may see them."""
    return queries.events(service, caller, id, query)


@route("GET", "/v1/tables/{id}/moves", token="optional")
def list_moves(
    service: Service, caller: Caller, id: str, query: queries.MovesQuery
) -> queries.Moves:
    """The moves, each with the `seq` to replay for the table just after it."""
    return queries.moves(service, caller, id, query)


@route("GET", "/v1/tables/{id}/rounds", token="optional")
def list_rounds(
    service: Service, caller: Caller, id: str, query: queries.Wording
) -> queries.Rounds:
    """The rounds, with every point and its reason."""
    return queries.rounds(service, caller, id, query)


@route("GET", "/v1/tables/{id}/replay/{seq}", token="optional", refuses=(403, 409))
def replay(service: Service, caller: Caller, id: str, seq: int, query: queries.Perspective) -> View:
    """The view as it was once the command that wrote this event had ended."""
    return queries.replay(service, caller, id, seq, query.seat)
