"""Who is at a table, and what is new at a player's own."""

from collections.abc import Iterator

from flask import Blueprint

from api import sse
from api.context import get_service
from api.endpoint import Endpoint
from service.players.callers import Caller
from service.queries import asides, own_tables

blueprint = Blueprint("Meeting", __name__)


@blueprint.get("/v1/me/tables")
@Endpoint(token="player", refuses=(403, 501, 503))
def list_my_tables(caller: Caller, query: own_tables.OwnTablesQuery) -> own_tables.OwnTables:
    """All your tables, and those that keep you a seat: live ones first, then newest first."""
    return get_service().player_tables.page(caller, query)


@blueprint.get("/v1/me/stream")
@Endpoint(token="player", media_type=sse.MEDIA_TYPE, refuses=(403, 429, 501, 503))
def stream_my_tables(caller: Caller) -> Iterator[bytes]:
    """News of your tables, as server-sent events named `table`, each a row of `/v1/me/tables`.

    One comes when you are given a seat, a game starts or ends, it is your turn, or a bot takes
    or gives back your seat. It starts from now, so read the list once it has opened.
    """
    return sse.own_tables(get_service().own_stream.follow(caller))


@blueprint.get("/v1/tables/<id>/presence")
@Endpoint(token="optional")
def get_presence(caller: Caller, id: str) -> asides.Present:
    """Who is there. The table's stream has a `presence` event whenever this changes."""
    return get_service().asides.present(caller, id)
