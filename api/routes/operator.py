"""The operator's routes, which take the admin token. A club's arbiters share the first four."""

from functools import partial

from flask import Blueprint

from api.context import get_service
from api.endpoint import Endpoint
from domain.table.view import View
from service.audit import admin, looks
from service.audit.disputes import Dispute
from service.commands import moderation, players
from service.players.callers import Caller

blueprint = Blueprint("Operator", __name__)
for_operator = partial(Endpoint, token="admin", refuses=(403,), rate="audits")
for_arbiter = partial(for_operator, token="arbiter")


@blueprint.get("/v1/admin/disputes")
@for_arbiter()
def list_open_disputes(caller: Caller, query: admin.DocketQuery) -> admin.Docket:
    """The disputes that await a ruling, table by table.

    A club's organiser or arbiter gets those at its clubs' tables, with a player's token. It may
    also look, rule and close there, unless it plays at that table or in its tournament.
    """
    return get_service().admin.open_disputes(caller, query)


@blueprint.post("/v1/admin/tables/<id>/looks")
@for_arbiter(status=201, refuses=(403, 409), may_omit_body=True)
def look_at_table(caller: Caller, id: str, body: looks.NewLook) -> View | looks.RoundLook | bytes:
    """See all the cards, as they lie now or in one `round`.

    The look is recorded, and the players can see who took it. An arbiter who has looked may not
    then sit there.
    """
    return get_service().looks.look(caller, id, body)


@blueprint.post("/v1/admin/tables/<id>/disputes/<int:dispute>/ruling")
@for_arbiter(status=201, refuses=(403, 409))
def rule_on_dispute(caller: Caller, id: str, dispute: int, body: admin.NewRuling) -> Dispute:
    """Uphold or reject a dispute, once, with a note.

    A `remedy` ends a live game, and corrects the result of one that has ended.
    """
    return get_service().admin.rule(caller, id, dispute, body)


@blueprint.post("/v1/admin/tables/<id>/closing")
@for_arbiter(refuses=(403, 409))
def close_table(caller: Caller, id: str) -> View:
    """Abandon a live table. Its history stays, sealed."""
    return get_service().admin.close_table(caller, id)


@blueprint.delete("/v1/admin/tables/<id>")
@for_operator(status=204, refuses=(403, 501))
def delete_table(caller: Caller, id: str) -> None:
    """End the table if it is live, and remove its history for good. It then answers 410.

    A private table answers 404 instead, to everyone but the operator.
    """
    get_service().admin.delete_table(caller, id)


@blueprint.post("/v1/admin/players/<id>/tokens")
@for_operator(status=201, refuses=(403, 409, 501))
def issue_token(caller: Caller, id: str) -> players.NewToken:
    """A token for a player who has lost all of theirs."""
    return get_service().accounts.issue_token(caller, id)


@blueprint.delete("/v1/admin/players/<id>/recovery-code")
@for_operator(status=204, refuses=(403, 501))
def end_recovery_code(caller: Caller, id: str) -> None:
    """End a recovery code that was lost or stolen, so that its player can ask for another."""
    get_service().recoveries.end_code(caller, id)


@blueprint.get("/v1/admin/players/<id>/ban")
@for_operator(refuses=(403, 501))
def get_ban(caller: Caller, id: str) -> moderation.Ban:
    """Whether a player is banned."""
    return get_service().moderation.ban_of(caller, id)


@blueprint.put("/v1/admin/players/<id>/ban")
@for_operator(status=204, refuses=(403, 501))
def ban_player(caller: Caller, id: str) -> None:
    """Ban a player. Its tokens and its recovery code get 403.

    Within a moment bots hold its seats in play, and its seats at waiting tables are freed.
    """
    get_service().moderation.set_ban(caller, id, banned=True)


@blueprint.delete("/v1/admin/players/<id>/ban")
@for_operator(status=204, refuses=(403, 501))
def lift_ban(caller: Caller, id: str) -> None:
    """Lift a ban. The player's tokens work again, and it may return to the seats that bots hold."""
    get_service().moderation.set_ban(caller, id, banned=False)


@blueprint.get("/v1/admin/set-aside")
@for_operator()
def list_tables_set_aside(caller: Caller) -> admin.SetAside:
    """The tables that could not be read."""
    return get_service().admin.tables_set_aside(caller)
