"""The operator's routes, which take the admin token and are closed if there is none."""

from functools import partial

from api.routing import Routes
from domain.table.view import View
from service import operating
from service.access import Caller
from service.core import Service
from service.disputes import Dispute

route = Routes("Operator")
admin = partial(route, token="admin", refuses=(403,), rate="audits")


@admin("GET", "/v1/admin/disputes")
def list_open_disputes(
    service: Service, caller: Caller, query: operating.DocketQuery
) -> operating.Docket:
    """The disputes that await a ruling, table by table."""
    return operating.open_disputes(service, caller, query)


@admin("POST", "/v1/admin/tables/{id}/looks", status=201)
def look_at_table(service: Service, caller: Caller, id: str) -> View:
    """See all the cards. The look is recorded, and the players can see that it was."""
    return operating.look(service, caller, id)


@admin("POST", "/v1/admin/tables/{id}/disputes/{dispute}/ruling", status=201, refuses=(403, 409))
def rule_on_dispute(
    service: Service, caller: Caller, id: str, dispute: int, body: operating.NewRuling
) -> Dispute:
    """Uphold or reject a dispute, once, with a note. The game stays as it is."""
    return operating.rule(service, caller, id, dispute, body)


@admin("GET", "/v1/admin/set-aside")
def list_tables_set_aside(service: Service, caller: Caller) -> operating.SetAside:
    """The tables that could not be read."""
    return operating.tables_set_aside(service, caller)
