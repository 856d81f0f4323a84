"""The operator's routes, which take the admin token and are closed if there is none."""

from functools import partial

from api.routing import Routes
from domain.table.view import View
from service.audit import admin
from service.audit.disputes import Dispute
from service.players.policy import Caller
from service.wiring import Service

route = Routes("Operator")
operator = partial(route, token="admin", refuses=(403,), rate="audits")


@operator("GET", "/v1/admin/disputes")
def list_open_disputes(service: Service, caller: Caller, query: admin.DocketQuery) -> admin.Docket:
    """The disputes that await a ruling, table by table."""
    return admin.open_disputes(service, caller, query)


@operator("POST", "/v1/admin/tables/{id}/looks", status=201)
def look_at_table(service: Service, caller: Caller, id: str) -> View:
    """See all the cards. The look is recorded, and the players can see that it was."""
    return admin.look(service, caller, id)


@operator("POST", "/v1/admin/tables/{id}/disputes/{dispute}/ruling", status=201, refuses=(403, 409))
def rule_on_dispute(
    service: Service, caller: Caller, id: str, dispute: int, body: admin.NewRuling
) -> Dispute:
    """Uphold or reject a dispute, once, with a note. The game stays as it is."""
    return admin.rule(service, caller, id, dispute, body)


@operator("GET", "/v1/admin/set-aside")
def list_tables_set_aside(service: Service, caller: Caller) -> admin.SetAside:
    """The tables that could not be read."""
    return admin.tables_set_aside(service, caller)
