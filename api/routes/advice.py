"""What the expert would do: hints during a game, and reviews after it."""

from flask import Blueprint

from api.context import get_service
from api.endpoint import Endpoint
from service.advice import hints, reviews
from service.players.callers import Caller

blueprint = Blueprint("Advice", __name__)


@blueprint.get("/v1/tables/<id>/hint")
@Endpoint(token="required", refuses=(403, 409), rate="actions")
def get_hint(caller: Caller, id: str) -> hints.Hint:
    """What `expert` would do in your seat, and why. Only where no other person plays."""
    return get_service().hints.hint(caller, id)


@blueprint.post("/v1/tables/<id>/review")
@Endpoint(status=202, token="optional", refuses=(409, 429))
def ask_for_review(caller: Caller, id: str) -> reviews.Review:
    """Ask for an ended table's review. It is made once, however many ask."""
    return get_service().reviews.ask(caller, id)


@blueprint.get("/v1/tables/<id>/review")
@Endpoint(token="optional", refuses=(409, 429))
def get_review(caller: Caller, id: str, query: reviews.ReviewQuery) -> reviews.Review:
    """People's moves, or one `seat`'s, each judged by what its seat could know."""
    return get_service().reviews.read(caller, id, query)
