"""Records, audits and disputes."""

from typing import Literal

from flask import Blueprint
from pydantic import ConfigDict, Field

from api.context import get_service
from api.endpoint import Endpoint
from domain.disputes.receipts import AnyReceipt, DisputesReceipt
from domain.model import Model
from domain.table.receipts import Notice
from service.audit import cases, disputes
from service.audit.records import Document, Record
from service.audit.report import Report
from service.players.callers import Caller
from service.queries import waiting

blueprint = Blueprint("Audit", __name__)


class PostedCase(Model):
    """A case file, just as it was served."""

    model_config = ConfigDict(extra="allow")

    format: Literal["tapete-case"]
    record: Record


class Bundle(Model):
    record: Record
    receipts: tuple[AnyReceipt, ...] = ()
    notices: tuple[Notice, ...] = ()
    key: str | list[str] | None = Field(
        default=None, description="The server's public key as you know it, in hexadecimal."
    )


@blueprint.get("/v1/tables/<id>/record")
@Endpoint(token="any", refuses=(409,), answers=Record, rate="audits")
def get_record(caller: Caller, id: str) -> Document | bytes:
    """An ended table's whole history, sealed: all that an audit needs."""
    return get_service().records.record_of(caller, id)


@blueprint.get("/v1/tables/<id>/case")
@Endpoint(token="any", refuses=(409,), answers=cases.Case, rate="audits")
def get_case(caller: Caller, id: str) -> Document | bytes:
    """An ended table's record, with its seats' signatures, its disputes and looks, all signed."""
    return get_service().cases.case_of(caller, id)


@blueprint.get("/v1/tables/<id>/audit")
@Endpoint(token="any", rate="audits")
def audit_table(caller: Caller, id: str) -> Report | bytes:
    """The server's own audit of one of its tables.

    While the game is on, a failed check gives no particulars.
    """
    return get_service().records.audit_table(caller, id)


@blueprint.post("/v1/audits")
@Endpoint(
    accepts=Record | Bundle | PostedCase,
    most_bytes=lambda settings: settings.max_record_bytes,
    rate="audits",
)
def audit_record(caller: Caller, document: bytes) -> Report | bytes:
    """Audit a record or a case file, bare or with your receipts, notices and the key you trust.

    A record that fails is a 200 with `valid` false. One that cannot be read is refused.
    """
    return get_service().records.audit_posted(caller, document)


@blueprint.post("/v1/tables/<id>/disputes")
@Endpoint(status=202, token="required", refuses=(409,), rate="audits")
def open_dispute(caller: Caller, id: str, body: disputes.NewDispute) -> disputes.Dispute:
    """Dispute a round, during or after the game. A worker attaches a finding shortly.

    Hand in your `receipts` and `notices` as evidence. With `pause`, the clock stops.
    """
    return get_service().disputes.open(caller, id, body)


@blueprint.get("/v1/tables/<id>/disputes")
@Endpoint(token="optional", refuses=(429,))
def list_disputes(caller: Caller, id: str) -> disputes.DisputeList | bytes:
    """The table's disputes with their findings and rulings, and the operator's looks."""
    return get_service().disputes.list(caller, id)


@blueprint.get("/v1/tables/<id>/disputes/news")
@Endpoint(token="optional", refuses=(429,))
def dispute_news(caller: Caller, id: str, query: waiting.NewsQuery) -> waiting.News:
    """Each dispute, finding, look and ruling in brief, in order, as the stream sends them.

    With `wait`, the answer waits until there is one after `after`.
    """
    return get_service().waiting.dispute_news(caller, id, query)


@blueprint.get("/v1/tables/<id>/disputes/receipt")
@Endpoint(token="optional")
def get_disputes_receipt(caller: Caller, id: str) -> DisputesReceipt:
    """A signed receipt for every dispute, finding, ruling and look so far.

    Keep it, and hand it to an audit: a case file that drops or alters any of them then fails.
    """
    return get_service().disputes.receipt(caller, id)
