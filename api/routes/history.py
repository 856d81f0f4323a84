"""What has happened at a table."""

from flask import Blueprint

from api.context import get_service
from api.endpoint import Endpoint
from domain.table.view import View
from service.players.callers import Caller
from service.queries import history, sheets

blueprint = Blueprint("History", __name__)


@blueprint.get("/v1/tables/<id>/events")
@Endpoint(token="optional", refuses=(403, 409))
def list_events(caller: Caller, id: str, query: history.EventsQuery) -> history.Events:
    """The events, as you may see them."""
    return get_service().history.events(caller, id, query)


@blueprint.get("/v1/tables/<id>/moves")
@Endpoint(token="optional", refuses=(429,))
def list_moves(caller: Caller, id: str, query: history.MovesQuery) -> history.Moves | bytes:
    """The moves, each with the `seq` to replay for the table just after it."""
    return get_service().history.moves(caller, id, query)


@blueprint.get("/v1/tables/<id>/rounds")
@Endpoint(token="optional", refuses=(429,))
def list_rounds(caller: Caller, id: str, query: history.Wording) -> history.Rounds | bytes:
    """The rounds, with every point and its reason."""
    return get_service().history.rounds(caller, id, query)


@blueprint.get("/v1/tables/<id>/rounds/<int:n>/sheet")
@Endpoint(token="optional", refuses=(409, 429))
def score_sheet(caller: Caller, id: str, n: int, query: history.Wording) -> sheets.Sheet | bytes:
    """The score sheet of a round that is over, with each side's figure in each category."""
    return get_service().history.sheet(caller, id, n, query)


@blueprint.get("/v1/tables/<id>/replay/<int:seq>")
@Endpoint(token="optional", refuses=(403, 409))
def replay(caller: Caller, id: str, seq: int, query: history.Perspective) -> View:
    """The view as it was once the command that wrote this event had ended.

    The last view of an ended table has the result that stands after any rulings.
    """
    return get_service().history.replay(caller, id, seq, query.seat)
