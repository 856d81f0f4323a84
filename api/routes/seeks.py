"""Finding a game with whoever else wants one."""

from flask import Blueprint

from api.context import get_service
from api.endpoint import Endpoint
from service.commands.seeks import NewSeek, SeekQuery, SeekView
from service.players.callers import Caller

blueprint = Blueprint("Seeks", __name__)


@blueprint.post("/v1/seeks")
@Endpoint(status=201, token="optional", refuses=(403, 501), rate="tables")
def create_seek(caller: Caller, body: NewSeek) -> SeekView:
    """Ask for a game with anyone who wants the same.

    A player sends its token, and then never meets itself, or anyone across a block. The table is
    private, has the preset's options, and gives 60 seconds a turn.
    """
    return get_service().seeks.create(caller, body)


@blueprint.get("/v1/seeks/<id>")
@Endpoint(token="any", refuses=(429,))
def get_seek(caller: Caller, id: str, query: SeekQuery) -> SeekView:
    """How a seek stands. It expires if you do not ask for 30 seconds.

    With `wait`, the answer waits while it is `waiting`. Once it is `matched`, join `table` with
    `invitation` within 20 seconds. If that table closes before it starts, ask again: the seek is
    back at the head of the queue, unless you were the one missing.
    """
    return get_service().seeks.get(caller, id, query)


@blueprint.delete("/v1/seeks/<id>")
@Endpoint(status=204, refuses=(409,), rate="actions")
def withdraw_seek(id: str) -> None:
    """Withdraw a seek, which is then `expired`.

    If it is matched, its table is cancelled and the others go back to the queue. If its game has
    started, it is too late.
    """
    get_service().seeks.withdraw(id)
