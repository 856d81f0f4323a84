"""Records, audits and disputes."""

from pydantic import Field

from api.routing import Routes
from domain.model import Model
from domain.table.view import Receipt
from service.audit import disputes, stored_tables
from service.audit.posted import audit_posted
from service.audit.records import Document, Record
from service.audit.report import Report
from service.players.policy import Caller
from service.wiring import Service

route = Routes("Audit")


class Bundle(Model):
    record: Record
    receipts: tuple[Receipt, ...] = ()
    key: str | list[str] | None = Field(
        default=None, description="The server's public key as you know it, in hexadecimal."
    )


@route("GET", "/v1/tables/{id}/record", refuses=(409,), answers=Record, rate="audits")
def get_record(service: Service, id: str) -> Document:
    """An ended table's whole history, sealed: all that an audit needs."""
    return stored_tables.record_of(service, id)


@route("GET", "/v1/tables/{id}/audit", rate="audits")
def audit_table(service: Service, caller: Caller, id: str) -> Report:
    """The server's own audit of one of its tables.

    While the game is on, a failed check gives no particulars.
    """
    return stored_tables.audit_table(service, caller, id)


@route(
    "POST",
    "/v1/audits",
    accepts=Record | Bundle,
    most_bytes=lambda settings: settings.max_record_bytes,
    rate="audits",
)
def audit_record(caller: Caller, document: bytes) -> Report:
    """Audit a record from any server, bare or with your receipts and the key that you trust.

    A record that fails is a 200 with `valid` false. One that cannot be read is refused.
    """
    return audit_posted(document, caller.language)


@route(
    "POST", "/v1/tables/{id}/disputes", status=202, token="required", refuses=(409,), rate="audits"
)
def open_dispute(
    service: Service, caller: Caller, id: str, body: disputes.NewDispute
) -> disputes.Dispute:
    """Dispute a round, during or after the game. A worker attaches a finding shortly."""
    return disputes.open_dispute(service, caller, id, body)


@route("GET", "/v1/tables/{id}/disputes", token="optional")
def list_disputes(service: Service, caller: Caller, id: str) -> disputes.Disputes:
    """The table's disputes with their findings and rulings, and the operator's looks."""
    return disputes.list_disputes(service, caller, id)
